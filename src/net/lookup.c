/* getaddrinfo cannot be interrupted, so it runs in a thread that nobody joins. The thread owns all
 * that it touches, and sends its answer down a socket, an address a line. */
#include "net/lookup.h"

#include "base/buf.h"
#include "base/system.h"
#include "net/route.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <poll.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    READ_SIZE = 4096
};

typedef struct {
    Arena *arena;
    const char *name;
    int socket;
} Question;

Str lookup_name(Arena *arena, const Settings *settings, Str url)
{
    Route route;
    Error ignored;
    if (!url_normalize(arena, url, &url, NULL, &ignored) ||
        !route_plan(arena, settings, url, true, &route, &ignored) || route.mirror ||
        route.proxy.len)
        return S("");
    Str host = route.parts.host;
    struct in_addr parsed;
    bool is_address =
        str_first(host) == '[' || inet_pton(AF_INET, str_c(arena, host), &parsed) == 1;
    /* ::1 and 127.0.0.1 are one machine, and libcurl finds the one that listens. */
    bool is_localhost = str_equal(host, S("localhost")) || str_ends(host, S(".localhost"));
    return is_address || is_localhost ? S("") : host;
}

static Str resolve(Arena *arena, const char *name)
{
    struct addrinfo *found = NULL;
    if (getaddrinfo(name, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found) != 0)
        return S("");
    Buf lines = buf_new(arena);
    for (const struct addrinfo *entry = found; entry; entry = entry->ai_next) {
        char text[INET6_ADDRSTRLEN];
        if (!getnameinfo(entry->ai_addr, entry->ai_addrlen, text, sizeof text, NULL, 0,
                         NI_NUMERICHOST))
            buf_format(&lines, entry->ai_family == AF_INET6 ? "[%s]\n" : "%s\n", text);
    }
    freeaddrinfo(found);
    return buf_str(&lines);
}

static void question_free(Question *question)
{
    close(question->socket);
    arena_free(question->arena);
}

static void *answer(void *context)
{
    Question *question = context;
    Str lines = resolve(question->arena, question->name);
    (void)send(question->socket, lines.ptr, lines.len, MSG_NOSIGNAL);
    question_free(question);
    return NULL;
}

/* Takes over `socket`, which is closed after the answer, or at once if none can come. */
static void ask(Str name, int socket)
{
    Arena *arena = arena_new();
    Question *question = NEW(arena, Question);
    *question = (Question){arena, str_c(arena, str_copy(arena, name)), socket};
    pthread_t thread;
    if (pthread_create(&thread, NULL, answer, question) == 0)
        pthread_detach(thread);
    else
        question_free(question);
}

static Str receive(Arena *arena, int socket, const Task *task)
{
    Buf lines = buf_new(arena);
    Error ignored;
    while (task_check(task, &ignored)) {
        if (poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, TASK_POLL_MS) <= 0)
            continue;
        char bytes[READ_SIZE];
        ssize_t count = read(socket, bytes, sizeof bytes);
        if (count <= 0)
            return buf_str(&lines);
        buf_add(&lines, (Str){bytes, (size_t)count});
    }
    return S("");
}

Strs lookup_addresses(Arena *arena, Str name, const Task *task)
{
    Strs addresses = {0};
    int ends[2];
    if (!system_socket_pair(ends))
        return addresses;
    ask(name, ends[1]);
    Str lines = receive(arena, ends[0], task);
    close(ends[0]);
    while (lines.len)
        VEC_PUSH(arena, &addresses, str_cut(&lines, '\n'));
    return addresses;
}

/* What only a caller in C can ask of a request: extra headers, trust, a body, cancellation. The
 * rest is in tests/e2e/test_download.py. */
#include "net/http.h"
#include "support.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define ANSWER_END "Connection: close\r\nContent-Length: 0\r\n\r\n"
#define ANSWER_OK "HTTP/1.1 200 OK\r\n" ANSWER_END

enum {
    MAX_REQUESTS = 2,
    REQUEST_SIZE = 2048,
};

/* A loopback server that gives its answers in turn, one a connection, and keeps the requests. */
typedef struct {
    int listener;
    pthread_t thread;
    Str host, url;
    const char *answers[MAX_REQUESTS];
    Task *task_to_cancel; /* in place of answering */
    char requests[MAX_REQUESTS][REQUEST_SIZE];
} Server;

static void read_head(int connection, char *request)
{
    for (size_t len = 0; !strstr(request, "\r\n\r\n");) {
        ssize_t count = recv(connection, request + len, REQUEST_SIZE - 1 - len, 0);
        if (count <= 0)
            return;
        len += (size_t)count;
    }
}

static void *serve(void *context)
{
    Server *server = context;
    for (size_t i = 0; i < MAX_REQUESTS && server->answers[i]; i++) {
        int connection = accept(server->listener, NULL, NULL);
        read_head(connection, server->requests[i]);
        if (server->task_to_cancel)
            task_cancel(server->task_to_cancel);
        else
            (void)send(connection, server->answers[i], strlen(server->answers[i]), 0);
        for (char byte = 0; recv(connection, &byte, 1, 0) > 0;)
            continue; /* until the client hangs up */
        close(connection);
    }
    return NULL;
}

static void start(Arena *arena, Server *server)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    server->listener = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(server->listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(server->listener, MAX_REQUESTS), 0);
    assert_int_equal(getsockname(server->listener, (struct sockaddr *)&address, &size), 0);
    server->host = str_format(arena, "127.0.0.1:%d", ntohs(address.sin_port));
    server->url = str_format(arena, "http://%s/", server->host.ptr);
    assert_int_equal(pthread_create(&server->thread, NULL, serve, server), 0);
}

static void stop(Server *server)
{
    shutdown(server->listener, SHUT_RDWR);
    pthread_join(server->thread, NULL);
    close(server->listener);
}

static const char *redirect(Arena *arena, int status, const char *location)
{
    return str_format(arena, "HTTP/1.1 %d X\r\nLocation: %s\r\n" ANSWER_END, status, location).ptr;
}

static ErrorKind send_request(Arena *arena, HttpRequest request, Str allowed_host)
{
    Settings settings = {.allow_hosts = {&allowed_host, 1, 1}};
    Http *http = http_new(&settings, (HostMemory){0});
    HttpResponse response;
    Error err;
    bool answered = http_send(arena, http, &request, &response, &err);
    http_free(http);
    return answered ? ERROR_NONE : err.kind;
}

static void keys_stay_with_their_origin(void **state)
{
    Server other = {.answers = {ANSWER_OK}};
    start(*state, &other);
    Server first = {.answers = {redirect(*state, 302, "/b"), redirect(*state, 302, other.url.ptr)}};
    start(*state, &first);
    Str key = S("X-Key: secret");
    HttpRequest request = {
        .url = first.url, .headers = {&key, 1, 1}, .accept = S("text/x"), .trusted = true};
    assert_int_equal(send_request(*state, request, other.host), ERROR_NONE);
    stop(&first);
    stop(&other);
    assert_contains(str_from(first.requests[1]), "X-Key: secret");
    assert_contains(str_from(other.requests[0]), "Accept: text/x");
    assert_null(strstr(other.requests[0], "secret"));
}

static void trust_stays_with_its_origin(void **state)
{
    Server other = {.answers = {ANSWER_OK}};
    start(*state, &other);
    Server first = {.answers = {redirect(*state, 302, other.url.ptr)}};
    start(*state, &first);
    HttpRequest request = {.url = first.url, .trusted = true};
    assert_int_equal(send_request(*state, request, S("")), ERROR_REFUSED);
    stop(&first);
    stop(&other);
    assert_contains(str_from(first.requests[0]), "GET / ");
    assert_string_equal(other.requests[0], "");
}

static void a_post_stays_one_only_after_307_or_308(void **state)
{
    for (int status = 303; status <= 307; status += 4) {
        Server server = {.answers = {redirect(*state, status, "/b"), ANSWER_OK}};
        start(*state, &server);
        HttpRequest request = {.url = server.url, .body = S("{}"), .body_type = S("text/x")};
        assert_int_equal(send_request(*state, request, server.host), ERROR_NONE);
        stop(&server);
        assert_contains(str_from(server.requests[0]), "Content-Type: text/x");
        assert_contains(str_from(server.requests[1]), status == 307 ? "POST /b " : "GET /b ");
    }
}

static void a_value_cannot_add_a_header(void **state)
{
    Server server = {.answers = {ANSWER_OK}};
    start(*state, &server);
    HttpRequest request = {.url = server.url, .etag = S("\"a\"\r\nX-More: b")};
    assert_int_equal(send_request(*state, request, server.host), ERROR_NONE);
    stop(&server);
    assert_contains(str_from(server.requests[0]), "If-None-Match: \"a\" X-More: b\r\n");
}

static void cancelling_ends_a_waiting_request(void **state)
{
    Task task = {0};
    Server server = {.answers = {ANSWER_OK}, .task_to_cancel = &task};
    start(*state, &server);
    HttpRequest request = {.url = server.url, .task = &task};
    assert_int_equal(send_request(*state, request, server.host), ERROR_CANCELLED);
    stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keys_stay_with_their_origin),
        TEST(trust_stays_with_its_origin),
        TEST(a_post_stays_one_only_after_307_or_308),
        TEST(a_value_cannot_add_a_header),
        TEST(cancelling_ends_a_waiting_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The HTTP server's clocks, which the program sets too slow for an end-to-end test. */
#include "base/buf.h"
#include "server/server.h"
#include "support.h"
#include "text/url.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <unistd.h>

/* It reads from a site that never answers, and so outlasts the idle time. */
#define SLOW_CALL                                                                   \
    "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":" \
    "\"ctx_url_read\",\"arguments\":{\"url\":\"http://%s/\",\"timeout_secs\":3}}}"

enum {
    PATIENCE_SECS = 40,
    READ_SIZE = 4096,
};

static sem_t ready;
static int server_port;

static void note_port(void *listener, Str url)
{
    (void)listener;
    Arena *arena = arena_new();
    UrlParts parts;
    (void)url_split(arena, url, &parts);
    server_port = parts.port;
    arena_free(arena);
    sem_post(&ready);
}

static void *serve(void *toolbox)
{
    McpHttpOptions http = {.address = S("0"), .idle_secs = 1, .on_ready = note_port};
    Error err;
    if (!mcp_serve_http(toolbox, (McpOptions){0}, &http, &err))
        sem_post(&ready);
    return NULL;
}

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static int listen_silently(Arena *arena, Str *host)
{
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    int site = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(site, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(site, 1), 0);
    assert_int_equal(getsockname(site, (struct sockaddr *)&address, &size), 0);
    *host = str_format(arena, "127.0.0.1:%d", ntohs(address.sin_port));
    return site;
}

static int connect_and_send(Str bytes)
{
    struct sockaddr_in address = loopback(server_port);
    struct timeval patience = {PATIENCE_SECS};
    int client = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
    assert_int_equal(connect(client, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(send(client, bytes.ptr, bytes.len, 0), bytes.len);
    return client;
}

/* Fails unless the server closes the connection. */
static Str read_to_end(Arena *arena, int client)
{
    Buf all = buf_new(arena);
    char piece[READ_SIZE];
    ssize_t count = 0;
    while ((count = recv(client, piece, sizeof piece, 0)) > 0)
        buf_add(&all, (Str){piece, (size_t)count});
    assert_int_equal(count, 0);
    close(client);
    return buf_str(&all);
}

static Str post(Arena *arena, const char *accept, Str body)
{
    return str_format(arena,
                      "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                      "Accept: %s\r\nContent-Length: %zu\r\n\r\n%s",
                      accept, body.len, body.ptr);
}

static void check_clients(Arena *arena, Str call)
{
    Str plain = post(arena, "application/json", call);
    int silent = connect_and_send(S(""));
    int cut_in_headers = connect_and_send(S("POST /mcp HTTP/1.1\r\n"));
    int cut_in_body = connect_and_send(str_slice(plain, 0, plain.len - 1));
    int waiting = connect_and_send(plain);
    int streaming = connect_and_send(post(arena, "text/event-stream", call));

    assert_str(read_to_end(arena, silent), "");
    assert_str(read_to_end(arena, cut_in_headers), "");
    assert_str(read_to_end(arena, cut_in_body), "");
    assert_contains(read_to_end(arena, waiting), "timed out after 3 s");
    Str stream = read_to_end(arena, streaming);
    assert_contains(stream, "timed out after 3 s");
    assert_contains(str_skip(stream, str_find(stream, S(": working")) + 1), ": working");
}

static void silent_clients_are_dropped_and_slow_calls_are_not(void **state)
{
    Str host;
    int site = listen_silently(*state, &host);
    Settings settings = {.allow_hosts = {&host, 1, 1}};
    Toolbox *toolbox = toolbox_new(&settings, (ToolboxOptions){CALLER_MCP, .no_store = true});
    pthread_t thread;
    sem_init(&ready, 0, 0);
    assert_int_equal(pthread_create(&thread, NULL, serve, toolbox), 0);
    sem_wait(&ready);
    assert_int_not_equal(server_port, 0);

    check_clients(*state, str_format(*state, SLOW_CALL, host.ptr));

    assert_int_equal(raise(SIGTERM), 0);
    pthread_join(thread, NULL);
    toolbox_free(toolbox);
    close(site);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(silent_clients_are_dropped_and_slow_calls_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A listening address is judged by what it resolves to. The names in a request are judged as they
 * are written and never resolved, since a name that leads here is just what DNS rebinding makes. */
#include "server/access.h"

#include "base/codec.h"
#include "base/system.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <openssl/crypto.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Str host; /* without brackets */
    Str port;
} Authority;

static bool is_port(Str text)
{
    int64_t port = 0;
    return ascii_is_digit(str_first(text)) && str_to_int(text, &port) && port <= UINT16_MAX;
}

/* Splits HOST[:PORT], of which either part may be empty. */
static bool split_authority(Str text, Authority *authority)
{
    if (str_take_prefix(&text, S("["))) {
        bool is_closed = str_contains(text, S("]"));
        authority->host = str_cut(&text, ']');
        if (!is_closed || (text.len && !str_take_prefix(&text, S(":"))))
            return false;
    } else {
        authority->host = str_cut(&text, ':');
    }
    authority->port = text;
    return text.len == 0 || is_port(text);
}

static bool is_loopback_name(const char *name)
{
    struct in_addr v4;
    struct in6_addr v6;
    if (inet_pton(AF_INET, name, &v4) == 1)
        return ntohl(v4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    if (inet_pton(AF_INET6, name, &v6) == 1)
        return memcmp(&v6, &in6addr_loopback, sizeof v6) == 0;
    return str_equal_nocase(str_from(name), S("localhost"));
}

bool access_is_local_host(Arena *arena, Str host)
{
    Authority authority;
    return split_authority(host, &authority) && is_loopback_name(str_c(arena, authority.host));
}

bool access_is_local_origin(Arena *arena, Str origin)
{
    return (str_take_prefix(&origin, S("http://")) || str_take_prefix(&origin, S("https://"))) &&
           access_is_local_host(arena, origin);
}

bool access_is_secret(Arena *arena, Str given, Str secret)
{
    Str wanted = codec_sha256(arena, secret); /* digests are equally long */
    return CRYPTO_memcmp(codec_sha256(arena, given).ptr, wanted.ptr, wanted.len) == 0;
}

bool access_bears_token(Arena *arena, Str authorization, Str token)
{
    return str_take_prefix(&authorization, S("Bearer ")) &&
           access_is_secret(arena, str_trim(authorization), token);
}

/* Listening */

static void free_addresses(void *addresses)
{
    freeaddrinfo(addresses);
}

/* Of a name's addresses it prefers IPv4, which every client tries. */
static bool resolve(Arena *arena, Str text, const struct addrinfo **address, Error *err)
{
    Authority authority = {.port = text};
    if (!is_port(text) && !(split_authority(text, &authority) && authority.port.len))
        return FAIL(err, ERROR_USAGE,
                    "\"%.*s\" is no address to listen on. Write a port up to 65535, as in 8484, "
                    "127.0.0.1:8484 or [::1]:8484.",
                    STR_ARG(text));
    const char *host = authority.host.len ? str_c(arena, authority.host) : "127.0.0.1";
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    int code = getaddrinfo(host, str_c(arena, authority.port), &hints, &found);
    if (code != 0)
        return FAIL(err, ERROR_USAGE, "Cannot listen on \"%s\": %s. Try 127.0.0.1.", host,
                    gai_strerror(code));
    arena_defer(arena, free_addresses, found);
    *address = found;
    for (const struct addrinfo *other = found; other; other = other->ai_next)
        if (other->ai_family == AF_INET && (*address)->ai_family != AF_INET)
            *address = other;
    return true;
}

/* -1, with errno set, on failure. */
static int open_socket(const struct addrinfo *address)
{
    int fd = system_socket(address->ai_family, SOCK_STREAM, 0);
    int on = 1;
    if (fd < 0 ||
        (fcntl(fd, F_SETFL, O_NONBLOCK) == 0 &&
         setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
         bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0))
        return fd;
    int code = errno;
    close(fd);
    errno = code;
    return -1;
}

static Str endpoint_url(Arena *arena, int fd, const char *host)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char port[NI_MAXSERV] = "";
    if (getsockname(fd, (struct sockaddr *)&bound, &size) == 0)
        getnameinfo((struct sockaddr *)&bound, size, NULL, 0, port, sizeof port, NI_NUMERICSERV);
    return strchr(host, ':') ? str_format(arena, "http://[%s]:%s", host, port)
                             : str_format(arena, "http://%s:%s", host, port);
}

bool access_listen(Arena *arena, const McpHttpOptions *options, Listener *listener, Error *err)
{
    const struct addrinfo *address = NULL;
    if (!resolve(arena, options->address, &address, err))
        return false;
    char host[NI_MAXHOST] = "";
    getnameinfo(address->ai_addr, address->ai_addrlen, host, sizeof host, NULL, 0, NI_NUMERICHOST);
    listener->is_loopback = is_loopback_name(host);
    if (!listener->is_loopback && !options->token.len && !options->no_auth)
        return FAIL(err, ERROR_USAGE,
                    "Other machines can reach %s. Set LECTERN_TOKEN to a secret that clients must "
                    "show, or pass --no-auth in a container whose port is published on loopback "
                    "only.",
                    host);
    listener->socket = open_socket(address);
    if (listener->socket < 0)
        return FAIL(err, ERROR_SYSTEM, "Cannot listen on %.*s: %s. Try another address or port.",
                    STR_ARG(options->address), error_describe_errno(arena, errno));
    listener->url = endpoint_url(arena, listener->socket, host);
    return true;
}

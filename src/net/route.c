/* The proxy is chosen here and not left to libcurl, because the guard must know whether the socket
 * it is asked about leads to the server or to the proxy. */
#include "net/route.h"

#include "net/guard.h"

#include <arpa/inet.h>

enum {
    IPV4_BITS = 32
};

/* If `url` lies under `from`, the same URL under `to`; else empty. */
static Str rebase(Arena *arena, Str url, Str from, Str to)
{
    Str prefix = str_trim_end(url_resolve(arena, from, S("")), "/");
    if (!prefix.len || !str_take_prefix(&url, prefix) || str_first(url) != '/')
        return S("");
    Str moved = str_format(arena, "%.*s%.*s", STR_ARG(to), STR_ARG(url));
    return url_resolve(arena, moved, S(""));
}

/* A variable by its lower-case name, or else by its upper-case one. */
static Str either_variable(const char *lower, const char *upper)
{
    Str value = settings_variable(lower);
    return value.len ? value : settings_variable(upper);
}

static bool read_ipv4(Arena *arena, Str text, uint32_t *address)
{
    struct in_addr parsed = {0};
    bool valid = inet_pton(AF_INET, str_c(arena, text), &parsed) == 1;
    *address = ntohl(parsed.s_addr);
    return valid;
}

/* Whether `host` is an address in a block such as 10.0.0.0/8. */
static bool is_in_block(Arena *arena, Str host, Str block)
{
    uint32_t address = 0, first = 0;
    int64_t bits = 0;
    return read_ipv4(arena, str_cut(&block, '/'), &first) && str_to_int(block, &bits) && bits > 0 &&
           bits <= IPV4_BITS && read_ipv4(arena, host, &address) &&
           (address ^ first) >> (IPV4_BITS - bits) == 0;
}

/* A proxy has its own idea of "this machine", so loopback is always reached directly. */
static bool bypasses_proxy(Arena *arena, const UrlParts *parts)
{
    Str listed = either_variable("no_proxy", "NO_PROXY");
    Str list = str_format(arena, "localhost,127.0.0.0/8,::1,%.*s", STR_ARG(listed));
    while (list.len) {
        Str entry = str_trim(str_cut(&list, ','));
        if (str_equal(entry, S("*")) ||
            url_host_is_within(parts->host, str_trim_any(entry, "*.")) ||
            is_in_block(arena, parts->host, entry) ||
            guard_allows(arena, &(Strs){&entry, 1, 1}, parts->host, parts->port))
            return true;
    }
    return false;
}

static Str choose_proxy(Arena *arena, const UrlParts *parts)
{
    Str proxy = str_equal(parts->scheme, S("https")) ? either_variable("https_proxy", "HTTPS_PROXY")
                                                     : either_variable("http_proxy", "HTTP_PROXY");
    if (!proxy.len)
        proxy = either_variable("all_proxy", "ALL_PROXY");
    return proxy.len && !bypasses_proxy(arena, parts) ? proxy : S("");
}

bool route_plan(Arena *arena, const Settings *settings, Str url, bool trusted, Route *route,
                Error *err)
{
    *route = (Route){.url = url, .target = url};
    VEC_EACH (const Mirror, mirror, &settings->mirrors) {
        if (rebase(arena, url, mirror->origin, mirror->origin).len) {
            route->target = rebase(arena, url, mirror->origin, mirror->replacement);
            route->mirror = mirror;
            break;
        }
    }
    if (!url_split(arena, route->target, &route->parts))
        return FAIL(err, ERROR_USAGE, "LECTERN_MIRRORS gives no valid URL for this one. Check it.");
    route->name =
        str_skip(url_origin(arena, route->target), route->parts.scheme.len + S("://").len);
    route->proxy = choose_proxy(arena, &route->parts);
    route->guarded =
        !trusted && !route->mirror &&
        !guard_allows(arena, &settings->allow_hosts, route->parts.host, route->parts.port);
    return true;
}

Str route_redirect(Arena *arena, const Route *route, Str location)
{
    location = str_slice(location, 0, str_find(location, S("#")));
    if (route->mirror) {
        Str target = url_resolve(arena, route->target, location);
        Str url = rebase(arena, target, route->mirror->replacement, route->mirror->origin);
        if (url.len)
            return url;
    }
    return url_resolve(arena, route->url, location);
}

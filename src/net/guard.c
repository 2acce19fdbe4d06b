/* Addresses are judged as bytes, after libcurl has parsed and resolved them, so no spelling can
 * hide one. The ranges are those of IANA's special-purpose address registries. */
#include "net/guard.h"

#include <netinet/in.h>
#include <string.h>

typedef struct {
    uint8_t prefix[sizeof(struct in6_addr)];
    unsigned bits;
} Range;

typedef struct {
    Range range;
    const char *kind; /* NULL for public */
} Rule;

/* In both tables the first rule that fits decides, and the last fits everything. */
static const Rule IPV4_RULES[] = {
    {{{0}, 8}, "unspecified"},
    {{{10}, 8}, "private"},
    {{{100, 64}, 10}, "carrier-grade NAT"},
    {{{127}, 8}, "loopback"},
    {{{169, 254}, 16}, "link-local"},
    {{{172, 16}, 12}, "private"},
    {{{192, 0, 0}, 24}, "reserved"},
    {{{192, 0, 2}, 24}, "reserved"},
    {{{192, 88, 99}, 24}, "reserved"},
    {{{192, 168}, 16}, "private"},
    {{{198, 18}, 15}, "reserved"},
    {{{198, 51, 100}, 24}, "reserved"},
    {{{203, 0, 113}, 24}, "reserved"},
    {{{224}, 4}, "multicast"},
    {{{240}, 4}, "reserved"},
    {{{0}, 0}, NULL},
};

static const Rule IPV6_RULES[] = {
    {{{0}, 128}, "unspecified"},
    {{{[15] = 1}, 128}, "loopback"},
    {{{0xfc}, 7}, "private"},
    {{{0xfe, 0x80}, 10}, "link-local"},
    {{{0xff}, 8}, "multicast"},
    {{{0x20, 0x01}, 23}, "reserved"}, /* Teredo among others */
    {{{0x20, 0x01, 0x0d, 0xb8}, 32}, "reserved"},
    {{{0x3f, 0xff}, 20}, "reserved"},
    {{{0x20}, 3}, NULL},
    {{{0}, 0}, "reserved"},
};

/* IPv6 ranges whose next four bytes are the IPv4 address that is really reached. */
static const Range IPV4_CARRIERS[] = {
    {{[10] = 0xff, [11] = 0xff}, 96}, /* mapped */
    {{0x00, 0x64, 0xff, 0x9b}, 96},   /* NAT64 */
    {{0x20, 0x02}, 16},               /* 6to4 */
};

static const char *const LOCAL_DOMAINS[] = {
    "arpa", "corp",  "home",        "internal",  "intranet",
    "lan",  "local", "localdomain", "localhost", "svc",
};

static bool range_holds(const Range *range, const uint8_t *address)
{
    unsigned bytes = range->bits / 8;
    unsigned bits = range->bits % 8;
    return memcmp(address, range->prefix, bytes) == 0 &&
           (bits == 0 || (address[bytes] ^ range->prefix[bytes]) >> (8 - bits) == 0);
}

static const char *apply(const Rule *rule, const uint8_t *address)
{
    while (!range_holds(&rule->range, address))
        rule++;
    return rule->kind;
}

static const char *classify_ipv6(const uint8_t *address)
{
    for (size_t i = 0; i < COUNT_OF(IPV4_CARRIERS); i++)
        if (range_holds(&IPV4_CARRIERS[i], address))
            return apply(IPV4_RULES, address + IPV4_CARRIERS[i].bits / 8);
    return apply(IPV6_RULES, address);
}

const char *guard_classify(const struct sockaddr *address)
{
    const uint8_t *bytes = (const uint8_t *)address;
    if (address->sa_family == AF_INET)
        return apply(IPV4_RULES, bytes + offsetof(struct sockaddr_in, sin_addr));
    if (address->sa_family == AF_INET6)
        return classify_ipv6(bytes + offsetof(struct sockaddr_in6, sin6_addr));
    return "local";
}

bool guard_is_local_name(Str host)
{
    host = str_trim_end(host, ".");
    size_t dot = str_find_last(host, '.');
    if (dot == STR_NOT_FOUND)
        return true;
    /* No public domain starts with a digit; a proxy might read such a name as an address. */
    Str domain = str_skip(host, dot + 1);
    return ascii_is_digit(str_first(domain)) ||
           str_lookup(domain, LOCAL_DOMAINS, COUNT_OF(LOCAL_DOMAINS)) >= 0;
}

bool guard_allows(Arena *arena, const Strs *allowed, Str host, int port)
{
    Str with_port = str_format(arena, "%.*s:%d", STR_ARG(host), port);
    VEC_EACH (const Str, entry, allowed)
        if (str_equal_nocase(*entry, with_port) ||
            str_equal_nocase(str_trim_any(*entry, "[]"), str_trim_any(host, "[]")))
            return true;
    return false;
}

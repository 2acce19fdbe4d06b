/* The guard as a pure function: nothing here opens a socket. */
#include "net/guard.h"
#include "support.h"

#include <arpa/inet.h>

/* "address: kind", so that a failure names the address. */
static Str classify(Arena *arena, const char *text)
{
    struct sockaddr_in v4 = {.sin_family = AF_INET};
    struct sockaddr_in6 v6 = {.sin6_family = AF_INET6};
    bool is_v4 = inet_pton(AF_INET, text, &v4.sin_addr) == 1;
    assert_true(is_v4 || inet_pton(AF_INET6, text, &v6.sin6_addr) == 1);
    const char *kind = guard_classify(is_v4 ? (struct sockaddr *)&v4 : (struct sockaddr *)&v6);
    return str_format(arena, "%s: %s", text, kind ? kind : "public");
}

static void assert_all(Arena *arena, const char *kind, Str addresses)
{
    while (addresses.len) {
        const char *address = str_c(arena, str_cut(&addresses, ' '));
        assert_str(classify(arena, address), str_format(arena, "%s: %s", address, kind).ptr);
    }
}

static void refuses_special_ranges_from_end_to_end(void **state)
{
    assert_all(*state, "unspecified", S("0.0.0.0 0.255.255.255 ::"));
    assert_all(*state, "loopback", S("127.0.0.0 127.255.255.255 ::1"));
    assert_all(*state, "private",
               S("10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.0 192.168.255.255 "
                 "fc00:: fdff::1"));
    assert_all(*state, "carrier-grade NAT", S("100.64.0.0 100.127.255.255"));
    assert_all(*state, "link-local", S("169.254.0.0 169.254.255.255 fe80::1 febf::1"));
    assert_all(*state, "multicast", S("224.0.0.0 239.255.255.255 ff02::1"));
    assert_all(*state, "reserved",
               S("192.0.0.8 192.0.2.1 198.19.255.255 203.0.113.9 240.0.0.0 255.255.255.255 "
                 "2001::1 2001:db8::1 fec0::1 100::1 64:ff9b:1::1"));
}

static void passes_the_neighbours_of_those_ranges(void **state)
{
    assert_all(*state, "public",
               S("1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 "
                 "128.0.0.0 169.253.255.255 169.255.0.0 172.15.255.255 172.32.0.0 192.167.255.255 "
                 "192.169.0.0 198.20.0.0 223.255.255.255 2001:200::1 2001:db9::1 2a00::1"));
}

static void judges_ipv4_inside_ipv6_as_ipv4(void **state)
{
    assert_all(*state, "loopback", S("::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::"));
    assert_all(*state, "private", S("::ffff:10.1.2.3 64:ff9b::192.168.0.1 2002:ac10:1::1"));
    assert_all(*state, "reserved", S("::127.0.0.1 ::ffff:0:127.0.0.1"));
    assert_all(*state, "public", S("::ffff:11.0.0.1 64:ff9b::11.0.0.1 2002:b00:1::"));
}

static void refuses_other_families(void **state)
{
    (void)state;
    assert_non_null(guard_classify(&(struct sockaddr){.sa_family = AF_UNIX}));
}

static void knows_local_names(void **state)
{
    (void)state;
    assert_true(guard_is_local_name(S("wiki")));
    assert_true(guard_is_local_name(S("wiki.")));
    assert_true(guard_is_local_name(S("printer.local")));
    assert_true(guard_is_local_name(S("db.team.internal.")));
    assert_true(guard_is_local_name(S("10.0.0.1.")));
    assert_false(guard_is_local_name(S("example.org")));
    assert_false(guard_is_local_name(S("local.example.org.")));
}

static void allows_only_listed_hosts_and_ports(void **state)
{
    Str entries[] = {S("Wiki.Example"), S("127.0.0.1:8123"), S("[::1]:80"), S("fd00::2")};
    Strs allowed = {entries, COUNT_OF(entries), COUNT_OF(entries)};
    assert_true(guard_allows(*state, &allowed, S("wiki.example"), 8443));
    assert_true(guard_allows(*state, &allowed, S("127.0.0.1"), 8123));
    assert_true(guard_allows(*state, &allowed, S("[::1]"), 80));
    assert_true(guard_allows(*state, &allowed, S("[fd00::2]"), 443));
    assert_false(guard_allows(*state, &allowed, S("127.0.0.1"), 812));
    assert_false(guard_allows(*state, &allowed, S("[::1]"), 81));
    assert_false(guard_allows(*state, &allowed, S("old.wiki.example"), 80));
    assert_false(guard_allows(*state, &allowed, S("wiki.example.org"), 80));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(refuses_special_ranges_from_end_to_end),
        TEST(passes_the_neighbours_of_those_ranges),
        TEST(judges_ipv4_inside_ipv6_as_ipv4),
        TEST(refuses_other_families),
        TEST(knows_local_names),
        TEST(allows_only_listed_hosts_and_ports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

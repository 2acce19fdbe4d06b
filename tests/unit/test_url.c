#include "base/buf.h"
#include "support.h"
#include "text/url.h"

static void normalizes_to_one_spelling(void **state)
{
    static const char *const CASES[][2] = {
        {" HTTPS://Example.ORG:443 ", "https://example.org/"},
        {"http://example.org:80/a/./b/../C?x=1#part", "http://example.org/a/C?x=1"},
        {"http://example.org:443/?", "http://example.org:443/"},
        {"http://example.org/my café.pdf?q=a b", "http://example.org/my%20caf%C3%A9.pdf?q=a%20b"},
        {"http://example.org/a%2Fb%20c", "http://example.org/a%2Fb%20c"},
        {"http://Ada:Key@example.org/", "http://Ada:Key@example.org/"},
        {"http://[2001:DB8::1]:8080/", "http://[2001:db8::1]:8080/"},
        {"http://2130706433/", "http://127.0.0.1/"},
        {"http://0177.0x0.1/", "http://127.0.0.1/"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Str url;
        Error err;
        assert_true(url_normalize(*state, str_from(CASES[i][0]), &url, NULL, &err));
        assert_str(url, CASES[i][1]);
    }
}

static void cuts_off_and_decodes_the_fragment(void **state)
{
    Str url, fragment;
    Error err;
    assert_true(
        url_normalize(*state, S("http://a.example/p#Related%20work"), &url, &fragment, &err));
    assert_str(url, "http://a.example/p");
    assert_str(fragment, "Related work");
}

static void rejects_what_is_no_http_url(void **state)
{
    const Str cases[] = {
        S(""),
        S("example.org/a"),
        S("ftp://example.org/"),
        S("file:///paper.pdf"),
        S("http://"),
        S("http://a b/"),
        S("http://a.example:99999/"),
        S("http://a.example%2F@/"),
        S("http://a.example%2Fb/"),
        S("http://a%C2%9B.example/"),
        S("http://a.example/\0b"),
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str url;
        Error err;
        assert_false(url_normalize(*state, cases[i], &url, NULL, &err));
        assert_int_equal(err.kind, ERROR_USAGE);
    }
}

static void resolves_links(void **state)
{
    static const char *const CASES[][2] = {
        {"", "https://u:p@a.example/b/c?q"},
        {"#top", "https://u:p@a.example/b/c?q#top"},
        {"?r", "https://u:p@a.example/b/c?r"},
        {"d e", "https://u:p@a.example/b/d%20e"},
        {"./d/\n  ", "https://u:p@a.example/b/d/"},
        {"../../../d", "https://u:p@a.example/d"},
        {"/d?x=/../y", "https://u:p@a.example/d?x=/../y"},
        {"//z.example/d", "https://z.example/d"},
        {"HTTP://z.example", "http://z.example/"},
        {"mailto:ada@a.example", ""},
        {"java\tscript:go()", ""},
    };
    Str base = S("https://u:p@a.example/b/c?q#old");
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_str(url_resolve(*state, base, str_from(CASES[i][0])), CASES[i][1]);
    assert_str(url_resolve(*state, S(""), S("d")), "");
    assert_str(url_resolve(*state, S(""), S("http://z.example/d")), "http://z.example/d");
}

static void takes_a_url_apart(void **state)
{
    Str url = S("https://ada:key@A.example:8443/b?c=d");
    UrlParts parts;
    assert_true(url_split(*state, url, &parts));
    assert_str(parts.host, "a.example");
    assert_int_equal(parts.port, 8443);
    assert_str(parts.path, "/b");
    assert_str(parts.query, "c=d");
    assert_str(url_origin(*state, url), "https://a.example:8443");
    assert_str(url_without_credentials(*state, url), "https://a.example:8443/b?c=d");
}

static void encodes_and_decodes(void **state)
{
    assert_str(url_encode(*state, S("10.1/a#b c%é"), "/"), "10.1/a%23b%20c%25%C3%A9");
    assert_str(url_decode(*state, S("%c3%A9+100% %zz%4")), "é+100% %zz%4");
    assert_str(url_decode(*state, S("%41")), "A");
}

static void normalizing_twice_changes_nothing(void **state)
{
    static const char *const PIECES[] = {"a", "B", ".", "/", "..", "%",  "2f", "?", "#",
                                         "@", ":", "8", " ", "é",  "\\", "[",  "]"};
    uint64_t seed = 1;
    size_t valid = 0;
    for (int round = 0; round < 5000; round++) {
        Buf text = buf_new(*state);
        buf_add(&text, S("http://h"));
        for (size_t count = support_random(&seed, 10); count; count--)
            buf_add(&text, str_from(PIECES[support_random(&seed, COUNT_OF(PIECES))]));
        Str once, twice;
        Error err;
        if (!url_normalize(*state, buf_str(&text), &once, NULL, &err))
            continue;
        valid++;
        assert_true(url_normalize(*state, once, &twice, NULL, &err));
        assert_str(twice, str_c(*state, once));
    }
    assert_true(valid > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(normalizes_to_one_spelling),
        TEST(cuts_off_and_decodes_the_fragment),
        TEST(rejects_what_is_no_http_url),
        TEST(resolves_links),
        TEST(takes_a_url_apart),
        TEST(encodes_and_decodes),
        TEST(normalizing_twice_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

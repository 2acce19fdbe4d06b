#include "support.h"

#include "base/buf.h"
#include "base/limits.h"
#include "text/xml.h"

static Str nested(Arena *arena, int depth)
{
    Buf xml = buf_new(arena);
    for (int i = 0; i < 2 * depth; i++)
        buf_add(&xml, i < depth ? S("<a>") : S("</a>"));
    return buf_str(&xml);
}

static void nesting_is_limited(void **state)
{
    Error err;
    assert_non_null(xml_parse(*state, nested(*state, LIMIT_NESTING), &err));
    assert_null(xml_parse(*state, nested(*state, LIMIT_NESTING + 1), &err));
    assert_int_equal(err.kind, ERROR_LIMIT);
}

/* `count` copies of `before`, a number and `after`, between `start` and `end`. */
typedef struct {
    const char *start, *before, *after, *end;
    int count;
    const char *limit; /* NULL if it is within them all */
} Crowd;

static void what_libxml2_is_slow_at_is_limited(void **state)
{
    static const Crowd CROWDS[] = {
        {"<a", " n", "='=>'", "/>", 256},
        {"<a", " n", "='=>'", "/>", 257, "256 attributes"},
        {"<a>", "&lt;b n='", "'>", "</a>", 1000},
        {"<a><![CDATA[", " n", "='1'", "]]></a>", 1000},
        {"<!DOCTYPE a [", "<!ATTLIST a n", " (x|y) #IMPLIED>", "]><a/>", 1000},
        {"<!DOCTYPE a [", "<!ATTLIST a n", " (x|y) 'x'>", "]><a/>", 17, "16 default"},
        {"", "<a xmlns:a='", "' xmlns:b='b' xmlns:c='c'>", "", 400, "1024 namespaces"},
        {"<a>", "<b xmlns:b='", "'/>", "</a>", 2000},
        {"<a>", "<b xml:id='paragraph-number-", "'/>", "</a>", 101000},
        {"<a>", "<b", "/>", "</a>", 101000, "100000 different names"},
    };
    for (const Crowd *crowd = CROWDS; crowd < CROWDS + COUNT_OF(CROWDS); crowd++) {
        Buf xml = buf_new(*state);
        buf_add(&xml, str_from(crowd->start));
        for (int i = 0; i < crowd->count; i++)
            buf_format(&xml, "%s%d%s", crowd->before, i, crowd->after);
        buf_add(&xml, str_from(crowd->end));
        Error err = {0};
        assert_int_equal(xml_parse(*state, buf_str(&xml), &err) == NULL, crowd->limit != NULL);
        if (crowd->limit)
            assert_contains(str_from(err.message), crowd->limit);
    }
}

static void entities_do_not_multiply(void **state)
{
    Error err;
    Str xml = S("<!DOCTYPE a [<!ENTITY x 'sea'><!ENTITY y '&x;&x;'>]><a n='&x;'>&x;&amp;&y;</a>");
    const xmlNode *root = xml_parse(*state, xml, &err);
    assert_str(xml_text(*state, root), "sea&\xEF\xBF\xBD");
    assert_str(xml_attribute(root, "n"), "sea");
}

static void only_whole_names_of_html_are_mended(void **state)
{
    Error err;
    Str xml = S("<a>&eacute;&eacute; &ncaron; &NotEqualTilde; &AMP;&semi; &notes; &a-b; &#-1;</a>");
    assert_str(xml_text(*state, xml_recover(*state, xml, &(Strs){0}, &err)),
               "éé ň \u2242\u0338 &; &notes; &a-b; &#-1;");
}

static void broken_xml_is_bad_input(void **state)
{
    static const char *const BROKEN[] = {"", "text", "<a>", "<a></b>", "<a>\xff</a>"};
    for (size_t i = 0; i < COUNT_OF(BROKEN); i++) {
        Error err = {0};
        assert_null(xml_parse(*state, str_from(BROKEN[i]), &err));
        assert_int_equal(err.kind, ERROR_BAD_INPUT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(nesting_is_limited),       TEST(what_libxml2_is_slow_at_is_limited),
        TEST(entities_do_not_multiply), TEST(only_whole_names_of_html_are_mended),
        TEST(broken_xml_is_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

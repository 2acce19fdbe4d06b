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

static void entities_do_not_multiply(void **state)
{
    Error err;
    Str xml = S("<!DOCTYPE a [<!ENTITY x 'sea'><!ENTITY y '&x;&x;'>]><a n='&x;'>&x;&amp;&y;</a>");
    const xmlNode *root = xml_parse(*state, xml, &err);
    assert_str(xml_text(*state, root), "sea&\xEF\xBF\xBD");
    assert_str(xml_attribute(root, "n"), "sea");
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
        TEST(nesting_is_limited),
        TEST(entities_do_not_multiply),
        TEST(broken_xml_is_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

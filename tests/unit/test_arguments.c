#include "support.h"

#include "tools/arguments.h"

#define SCHEMA                                                                                   \
    "{\"properties\": {\"n\": {\"type\": \"integer\", \"minimum\": 1, \"maximum\": 8, "          \
    "\"default\": 3},"                                                                           \
    "\"words\": {\"type\": \"array\", \"maxItems\": 2, \"items\": {\"type\": \"string\"}},"      \
    "\"jobs\": {\"type\": \"array\", \"items\": {\"type\": \"object\", \"required\": [\"url\"]," \
    "\"properties\": {\"url\": {\"type\": \"string\"}}}}}}"

/* The checked arguments as JSON, or the error. */
static Str check(Arena *arena, const char *given)
{
    Error err;
    json_t *checked = arguments_check(arena, json_parse(arena, S(SCHEMA)),
                                      json_parse(arena, str_from(given)), &(Strs){0}, &err);
    return checked ? json_print(arena, checked) : str_copy(arena, str_from(err.message));
}

static void numbers_are_coerced_and_clamped(void **state)
{
    assert_str(check(*state, "{}"), "{\"n\":3}");
    assert_str(check(*state, "{\"n\": \" 5 \"}"), "{\"n\":5}");
    assert_str(check(*state, "{\"n\": 1e30}"), "{\"n\":8}");
    assert_str(check(*state, "{\"n\": 0.0}"), "{\"n\":1}");
    assert_contains(check(*state, "{\"n\": 2.5}"), "n must be a whole number");
}

static void an_array_may_be_a_string_or_one_item(void **state)
{
    assert_contains(check(*state, "{\"words\": \"[\\\"a\\\", 2]\"}"), "[\"a\",\"2\"]");
    assert_contains(check(*state, "{\"words\": \"[a] b\"}"), "[\"[a] b\"]");
    assert_contains(check(*state, "{\"jobs\": [\"u\"]}"), "[{\"url\":\"u\"}]");
    assert_contains(check(*state, "{\"words\": [1, 2, 3]}"), "over the limit of 2");
    assert_contains(check(*state, "{\"jobs\": [\"u\", {\"uri\": 1}]}"), "In jobs[1]: Unknown");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(numbers_are_coerced_and_clamped),
        TEST(an_array_may_be_a_string_or_one_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support.h"

#include "base/codec.h"
#include "base/error.h"
#include "base/map.h"
#include "base/regex.h"
#include "base/spare.h"
#include "base/utf8.h"

static void vectors_keep_their_items_while_others_grow(void **state)
{
    VEC(size_t) evens = {0}, odds = {0};
    for (size_t i = 0; i < 20000; i++) {
        VEC_PUSH(*state, &evens, 2 * i);
        VEC_PUSH(*state, &odds, 2 * i + 1);
    }
    for (size_t i = 0; i < evens.count; i++)
        assert_int_equal(evens.items[i] + odds.items[i], 4 * i + 1);
}

static void the_sanitizer_guards_spare_room(void **state)
{
#if ADDRESSES_ARE_CHECKED
    VEC(int) numbers = {0};
    Buf text = buf_new(*state);
    for (int i = 0; i < 5; i++) {
        VEC_PUSH(*state, &numbers, i);
        buf_add_char(&text, 'x');
    }
    assert_true(numbers.count < numbers.capacity && text.len + 1 < text.capacity);
    assert_false(__asan_address_is_poisoned(VEC_LAST(&numbers)));
    assert_true(__asan_address_is_poisoned(numbers.items + numbers.count));
    assert_false(__asan_address_is_poisoned(text.ptr + text.len));
    assert_true(__asan_address_is_poisoned(text.ptr + text.len + 1));
#else
    (void)state;
    skip();
#endif
}

static void maps_count_many_keys(void **state)
{
    Map counts = {0};
    for (int i = 0; i < 3000; i++)
        ++*map_slot(*state, &counts, str_format(*state, "key%d", i % 1000));
    assert_int_equal(counts.count, 1000);
    assert_int_equal(*map_find(&counts, S("key999")), 3);
    assert_null(map_find(&counts, S("key1000")));
}

static void cutting_splits_a_list(void **state)
{
    (void)state;
    Str rest = S("a,,b");
    assert_str(str_cut(&rest, ','), "a");
    assert_str(str_cut(&rest, ','), "");
    assert_str(str_cut(&rest, ','), "b");
    assert_int_equal(rest.len, 0);
}

static void huge_numbers_are_clamped(void **state)
{
    (void)state;
    int64_t value = 0;
    assert_true(str_to_int(S("99999999999999999999999"), &value));
    assert_true(value == INT64_MAX);
    assert_false(str_to_int(S("12x"), &value));
    assert_false(str_to_int(S("-"), &value));
}

static void folding_drops_case_accents_and_ligatures(void **state)
{
    assert_str(utf8_fold(*state, S(" Über-ﬁtting! ")), "uber fitting");
    assert_str(utf8_squash(*state, S("Métodos 3.1 方法")), "metodos31方法");
}

static void sanitizing_removes_terminal_escapes_and_bad_bytes(void **state)
{
    assert_str(utf8_sanitize(*state, S("a\x1b[2J\xff\r\nb\rc")), "a\uFFFD[2J\uFFFD\nb\nc");
    assert_str(utf8_collapse_spaces(*state, S("\n a\u00A0\t b ")), "a b");
}

static void patterns_give_groups_and_survive_bad_bytes(void **state)
{
    Match match = {0};
    assert_true(regex_find(*state, "(\\p{Lu}\\w+) (\\d{4})", S("\xff by Émile 1999"), &match));
    assert_str(match.groups[1], "Émile");
    assert_str(regex_replace(*state, "\\d+", S("1 and 22."), S("#")), "# and #.");
}

static void a_long_error_is_cut_between_characters(void **state)
{
    Buf text = buf_new(*state);
    for (int i = 0; i < ERROR_MESSAGE_SIZE; i++)
        buf_add(&text, S("é"));
    Error err;
    error_set(&err, ERROR_USAGE, "%s", text.ptr);
    assert_true(utf8_is_valid(str_from(err.message)));
    error_set(&err, ERROR_USAGE, "inner");
    error_set(&err, ERROR_USAGE, "outer: %s", err.message);
    assert_string_equal(err.message, "outer: inner");
}

static void base64_is_read_as_people_send_it(void **state)
{
    Str bytes = {0};
    assert_true(codec_base64_decode(*state, S("JVBE\r\nRi0"), &bytes));
    assert_str(bytes, "%PDF-");
    assert_true(codec_base64_decode(*state, S("-_8="), &bytes));
    assert_str(bytes, "\xfb\xff");
    assert_false(codec_base64_decode(*state, S("a*b"), &bytes));
    assert_contains(codec_sha256(*state, S("abc")), "ba7816bf8f01cfea414140de5dae2223");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(vectors_keep_their_items_while_others_grow),
        TEST(the_sanitizer_guards_spare_room),
        TEST(maps_count_many_keys),
        TEST(cutting_splits_a_list),
        TEST(huge_numbers_are_clamped),
        TEST(folding_drops_case_accents_and_ligatures),
        TEST(sanitizing_removes_terminal_escapes_and_bad_bytes),
        TEST(patterns_give_groups_and_survive_bad_bytes),
        TEST(a_long_error_is_cut_between_characters),
        TEST(base64_is_read_as_people_send_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

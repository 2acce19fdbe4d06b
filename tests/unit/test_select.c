#include "support.h"

#include "doc/headings.h"
#include "doc/names.h"
#include "doc/select.h"

static void add(Arena *arena, Document *doc, int depth, const char *number, const char *title)
{
    doc_add_section(arena, doc, (Section){str_from(number), str_from(title), depth});
}

static size_t only_section(Arena *arena, const Document *doc, Str wanted)
{
    Selection selection = {0};
    Error err;
    if (!doc_select(arena, doc, wanted, &selection, &err))
        fail_msg("%s", err.message);
    assert_int_equal(selection.parts.count, 1);
    return selection.parts.items ? selection.parts.items[0].section : SIZE_MAX;
}

static void every_name_selects_its_own_section(void **state)
{
    static const char *const TITLES[] = {"Setup", "setup", "Setup #2", "A > B",   "C++",   "C",
                                         "2",     ">>>",   "a; b",     "Table 1", "Page 3"};
    static const char *const NUMBERS[] = {"", "", "", "2", "A"};
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        Document *doc = doc_new(*state, KIND_PAPER);
        for (int i = 0; i < 12; i++) {
            int depth = 1 + (int)support_random(&seed, 3);
            const char *number = NUMBERS[support_random(&seed, COUNT_OF(NUMBERS))];
            add(*state, doc, depth, number, TITLES[support_random(&seed, COUNT_OF(TITLES))]);
        }
        const Str *names = doc_section_names(*state, doc);
        for (size_t i = 0; i < doc->sections.count; i++)
            assert_int_equal(only_section(*state, doc, names[i]), i);
    }
}

static void letters_under_roman_numerals_are_found_by_both(void **state)
{
    Document *doc = doc_new(*state, KIND_PAPER);
    add(*state, doc, 1, "II", "Theory");
    add(*state, doc, 2, "A", "Setup");
    add(*state, doc, 1, "III", "Practice");
    add(*state, doc, 2, "A", "Setup");
    assert_int_equal(only_section(*state, doc, S("iii-a")), 3);
    assert_str(doc_section_names(*state, doc)[1], "II Theory > A Setup");
}

static void a_role_comes_from_the_heading_or_its_parent(void **state)
{
    Document *doc = doc_new(*state, KIND_PAPER);
    add(*state, doc, 1, "", "Related Work");
    add(*state, doc, 2, "", "Kernel methods");
    add(*state, doc, 1, "", "Resultados e discussão");
    add(*state, doc, 2, "", "Limitations of the study");
    add(*state, doc, 1, "", "Why apples fall");
    role_assign_all(*state, doc);
    const Role expected[] = {ROLE_RELATED, ROLE_RELATED, ROLE_RESULTS, ROLE_LIMITATIONS, ROLE_NONE};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(doc->sections.items[i].role, expected[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_name_selects_its_own_section),
        TEST(letters_under_roman_numerals_are_found_by_both),
        TEST(a_role_comes_from_the_heading_or_its_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

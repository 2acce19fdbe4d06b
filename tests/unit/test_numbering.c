#include "support.h"

#include "text/numbering.h"

static Numbering number_of(const char *heading)
{
    return numbering_split(str_from(heading), NULL);
}

static void numbers_are_split_from_titles(void **state)
{
    (void)state;
    static const struct {
        const char *heading, *printed, *title;
        NumberingKind kind;
        int depth, last_part;
    } cases[] = {
        {"3.1. Data", "3.1", "Data", NUMBERING_ARABIC, 2, 1},
        {"3.12 Data", "3.12", "Data", NUMBERING_ARABIC, 2, 12},
        {"3.1.", "3.1", "", NUMBERING_ARABIC, 2, 1},
        {"1.Introduction", "1", "Introduction", NUMBERING_ARABIC, 1, 1},
        {"2 | METHODS", "2", "METHODS", NUMBERING_ARABIC, 1, 2},
        {"2.1 3D shapes", "2.1", "3D shapes", NUMBERING_ARABIC, 2, 1},
        {"2) Setup", "2)", "Setup", NUMBERING_ARABIC, 1, 2},
        {"IV. RESULTS", "IV", "RESULTS", NUMBERING_ROMAN, 1, 4},
        {"IV-B Noise", "IV-B", "Noise", NUMBERING_ROMAN, 2, 2},
        {"C. Proofs", "C", "Proofs", NUMBERING_LETTER, 1, 3},
        {"A.2 Proofs", "A.2", "Proofs", NUMBERING_LETTER, 2, 2},
        {"A2 Proofs", "A2", "Proofs", NUMBERING_LETTER, 2, 2},
        {"Appendix B: Proofs", "B", "Proofs", NUMBERING_LETTER, 1, 2},
        {"S2 Controls", "S2", "Controls", NUMBERING_SUPPLEMENT, 1, 2},
        {"(b) Stimuli", "(b)", "Stimuli", NUMBERING_SMALL_LETTER, 1, 2},
        {"(iii) Faces", "(iii)", "Faces", NUMBERING_SMALL_ROMAN, 1, 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str title = {0};
        Numbering number = numbering_split(str_from(cases[i].heading), &title);
        assert_str(number.printed, cases[i].printed);
        assert_str(title, cases[i].title);
        assert_int_equal(number.kind, cases[i].kind);
        assert_int_equal(number.depth, cases[i].depth);
        assert_int_equal(number.parts[number.depth - 1], cases[i].last_part);
    }
}

static void other_openings_are_left_alone(void **state)
{
    (void)state;
    static const char *const headings[] = {
        "",        "Introduction", "3D shapes",   "2024 in review", "0.125 mm", "U.S. policy",
        "a study", "e.g. this",    "(a and b) c", "Appendix",       "X-rays",   "Virus counts",
    };
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        Str title = {0};
        assert_int_equal(numbering_split(str_from(headings[i]), &title).kind, NUMBERING_NONE);
        assert_str(title, headings[i]);
    }
}

static void a_lone_numeral_can_be_a_letter(void **state)
{
    (void)state;
    assert_int_equal(numbering_as_letter(number_of("I. Limits")).parts[0], 9);
    assert_int_equal(numbering_as_letter(number_of("(i)")).kind, NUMBERING_SMALL_LETTER);
    assert_int_equal(numbering_as_letter(number_of("II. Limits")).kind, NUMBERING_ROMAN);
}

static void missing_headings_are_counted(void **state)
{
    (void)state;
    static const struct {
        const char *previous, *next;
        int skipped;
    } cases[] = {
        {"", "1", 0},     {"", "0", 0},        {"", "2.1", 2},  {"3.2", "3.3", 0},
        {"3.2", "4", 0},  {"3.2", "3.2.1", 0}, {"3.2", "5", 1}, {"3.2", "4.1", 1},
        {"3.2", "3", -1}, {"3.2", "3.2", -1},  {"3", "D", -1},  {"3.9", "3.10", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Numbering previous = number_of(cases[i].previous), next = number_of(cases[i].next);
        assert_int_equal(numbering_skipped(&previous, &next), cases[i].skipped);
    }
}

static void a_number_contains_only_its_descendants(void **state)
{
    (void)state;
    Numbering three = number_of("3"), child = number_of("3.1.2"), other = number_of("C.1");
    assert_true(numbering_contains(&three, &child));
    assert_false(numbering_contains(&child, &three));
    assert_false(numbering_contains(&three, &three));
    assert_false(numbering_contains(&three, &other));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(numbers_are_split_from_titles),          TEST(other_openings_are_left_alone),
        TEST(a_lone_numeral_can_be_a_letter),         TEST(missing_headings_are_counted),
        TEST(a_number_contains_only_its_descendants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

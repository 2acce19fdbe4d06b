/* Whether two bibliography entries are one work. */
#include "support.h"

#include "refs/match.h"
#include "refs/parse/parse.h"

#define MOSS "Moss growth on the north side of stones"

typedef struct {
    const char *a, *b;
} Pair;

static const Pair SAME[] = {
    {"A. Marsh. " MOSS ". Lichen, 2019.",
     "Marsh, Ada (2020). MOSS GROWTH ON THE NORTH-SIDE OF STONES."},
    {"A. Marsh. " MOSS ". arXiv:1901.00001, 2019.", "A. Marsh. " MOSS ". 2022. doi:10.1000/moss"},
    {"A. Marsh. " MOSS ". 2019. doi:10.1101/123456", "A. Marsh. " MOSS ". 2020. doi:10.1000/moss"},
    {"A. Marsh and B. Reed. " MOSS ". arXiv:1901.00001, 2019.",
     "A. Marsh and B. Reed. Shade decides where plants settle. arXiv:1901.00001, 2020."},
    {"A. Müller. Tides & sand. Coasts, 2001.", "A. Muller. Tides and sand. Coasts, 2001."},
    {"A. Marsh, Phys. Rev. B 47, 777 (1995).",
     "A. Marsh. " MOSS ". Phys. Rev. B, 47:777-780, 1995."},
};

static const Pair DIFFERENT[] = {
    {"A. Marsh. " MOSS ", Part I. Lichen, 2019.", "A. Marsh. " MOSS ", Part II. Lichen, 2019."},
    {"A. Marsh. Probing GPT-2 for tides. Coasts, 2020.",
     "A. Marsh. Probing GPT-3 for tides. Coasts, 2020."},
    {"A. Marsh. " MOSS ". Lichen, 2019.", "A. Marsh. Erratum: " MOSS ". Lichen, 2019."},
    {"A. Marsh. " MOSS ". Lichen, 2019.", "B. Reed. Comment on " MOSS ". Lichen, 2019."},
    {"A. Marsh. " MOSS ". Lichen, 2019.", "A. Marsh. " MOSS " and trees. Lichen, 2019."},
    {"A. Marsh. Deep tides. Coasts, 2015.", "B. Reed. Deep tides. Oceans, 2015."},
    {"A. Marsh. " MOSS ". Lichen, 1990.", "B. Reed. " MOSS ". Botany, 2019."},
    {"A. Marsh. " MOSS ". 2019. doi:10.1000/moss",
     "B. Reed. Tides in narrow bays. 2019. doi:10.1000/moss"},
    {"A. Marsh and C. Fen. " MOSS ". 2019. doi:10.1000/moss",
     "A. Marsh and B. Reed. Tides in narrow bays. 2019. doi:10.1000/moss"},
    {"A. Marsh. " MOSS ", Part I. 2019. doi:10.1000/moss",
     "A. Marsh. " MOSS ", Part II. 2019. doi:10.1000/moss"},
    {"A. Marsh, Phys. Rev. B 47, 777 (1995).", "A. Marsh, Phys. Rev. B 47, 901 (1995)."},
};

static bool share_a_key(Arena *arena, const Work *a, const Work *b)
{
    Strs ours = match_keys(arena, a);
    Strs theirs = match_keys(arena, b);
    VEC_EACH (const Str, our, &ours)
        VEC_EACH (const Str, their, &theirs)
            if (str_equal(*our, *their))
                return true;
    return false;
}

static void check_pairs(Arena *arena, const Pair *pairs, size_t count, bool same)
{
    for (size_t i = 0; i < count; i++) {
        Work a = reference_parse(arena, str_from(pairs[i].a));
        Work b = reference_parse(arena, str_from(pairs[i].b));
        if (match_works(arena, &a, &b) != same || match_works(arena, &b, &a) != same ||
            (same && !share_a_key(arena, &a, &b)))
            fail_msg("%s\n%s", pairs[i].a, pairs[i].b);
    }
}

static void one_work_is_known_in_any_style_or_version(void **state)
{
    check_pairs(*state, SAME, COUNT_OF(SAME), true);
}

static void similar_works_are_kept_apart(void **state)
{
    check_pairs(*state, DIFFERENT, COUNT_OF(DIFFERENT), false);
}

static void titles_match_despite_their_typesetting(void **state)
{
    assert_true(match_titles(*state, S("The Pre-training of Classiﬁers."),
                             S("pretraining of classifiers")));
    assert_false(match_titles(*state, S("Learning C"), S("Learning C++")));
    assert_false(match_titles(*state, S(""), S("?")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(one_work_is_known_in_any_style_or_version),
        TEST(similar_works_are_kept_apart),
        TEST(titles_match_despite_their_typesetting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

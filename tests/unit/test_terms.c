/* What the terms of a text are. */
#include "support.h"

#include "base/utf8.h"
#include "text/terms.h"

/* The stems, with a compound in brackets and a stop word after a minus sign. */
static Str spell(Arena *arena, const char *text)
{
    Buf out = buf_new(arena);
    TermScanner scanner = terms_scan(vocabulary_new(arena), str_from(text));
    for (Term term; terms_next(&scanner, &term);) {
        Str shown = str_format(arena, "%s%.*s", term.is_stop ? "-" : "", STR_ARG(term.stem));
        buf_add_part(&out, S(" "), term.is_compound ? str_format(arena, "(%s)", shown.ptr) : shown);
    }
    return buf_str(&out);
}

static void texts_give_their_terms(void **state)
{
    static const char *const CASES[][2] = {
        {"Naïve classiﬁers", "naiv classifi"},
        {"nai\u0308ve hy\u00ADphen", "naiv hyphen"},
        {"The model’s loss isn't", "-the model loss -isnt"},
        {"who told the WHO", "-who told -the who"},
        {"max_tokens maxTokens", "max (maxtoken) token max (maxtoken) token"},
        {"GPT-4 pre-training arXiv", "gpt (gpt4) 4 pre (pretrain) train arxiv"},
        {"C++11, C# and C.", "c++ 11 c# -and c"},
        {"3.14, 1,000 and 1,2.", "3.14 1000 -and 1 2"},
        {"自然语言。用BERT", "自然 然语 语言 用 bert"},
        {"l'homme -- _ …", "l homm"},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_str(spell(*state, CASES[i][0]), CASES[i][1]);
}

static void terms_lie_inside_any_text_and_do_not_depend_on_what_came_before(void **state)
{
    static const char *const PIECES[] = {"a",  "Run", "ning", "1",      ".",   ",", "-",
                                         "_",  "+",   "#",    "'",      "s",   " ", "é",
                                         "语", "’",   "ก",    "\u0301", "\xFF"};
    Arena *arena = *state;
    Vocabulary *used = vocabulary_new(arena);
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        Buf text = buf_new(arena);
        for (int i = 0; i < 20; i++)
            buf_add(&text, str_from(PIECES[support_random(&seed, COUNT_OF(PIECES))]));
        TermScanner scanner = terms_scan(used, buf_str(&text));
        TermScanner fresh = terms_scan(vocabulary_new(arena), buf_str(&text));
        size_t start = 0;
        for (Term term, again; terms_next(&scanner, &term); start = term.start) {
            assert_true(start <= term.start && term.start < term.end && term.end <= text.len);
            assert_true(term.stem.len > 0 && utf8_is_valid(term.stem));
            assert_true(terms_next(&fresh, &again) && str_equal(term.stem, again.stem));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(texts_give_their_terms),
        TEST(terms_lie_inside_any_text_and_do_not_depend_on_what_came_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

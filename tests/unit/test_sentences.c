#include "support.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "text/sentences.h"

/* A bar marks each place where a sentence must end, and the only such places. */
static const char *const CASES[] = {
    "It works. |Does it? |Yes! |Good.",
    "Doe et al. (2019) and Roe et al. BERT models agree with Poe et al. [3] on it.",
    "It is due to Doe et al. |We extend it.",
    "See Fig. 3, Eq. (2), Figs. S1 and Sec. IV on pp. 4-5. |The answer is no. |Nobody knew.",
    "Some, e.g. BERT, i.e. The Model, won vs. GPT. |It took 5 ms. |Others lost.",
    "It rose by 3.5 points to 91.2. |12 runs failed.",
    "J. R. Doe and A. Roe met Dr. Poe of the U.S. Navy. |They took vitamin D. |It helped.",
    "They sell in ST. LOUIS and in CA. |Sales grew by R. |Consider that.",
    "It went on... and on . . . and on… |Then it stopped.",
    "She said \"Stop.\" |(He did.) |“Why?” he asked.",
    "It binds.^{12} |It folds.^3 |It moves.[4][5] |It rests.¹² |mRNA decays.",
    "1. Open example.org or main.c first. |E. coli grows.",
    "今天下雨。|我们不去了！|「行く。」と言った。|好",
    "هل هذا صحيح؟ |نعم. |यह सही है। |ठीक है।",
};

static void ends_where_a_reader_would(void **state)
{
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Buf plain = buf_new(*state);
        for (Str rest = str_from(CASES[i]); rest.len;)
            buf_add(&plain, str_cut(&rest, '|'));
        Str text = buf_str(&plain);
        Buf marked = buf_new(*state);
        for (size_t at = 0, end; at < text.len; at = end) {
            end = sentence_end(text, at);
            buf_add_part(&marked, S("|"), str_slice(text, at, end));
        }
        assert_str(buf_str(&marked), CASES[i]);
    }
}

static void tells_a_closed_sentence(void **state)
{
    (void)state;
    assert_true(sentence_is_closed(S("It binds.”^{12} ")));
    assert_true(sentence_is_closed(S("下雨。")));
    assert_false(sentence_is_closed(S("It rose by 3.5")));
    assert_false(sentence_is_closed(S("")));
}

static void always_moves_on_by_whole_characters(void **state)
{
    static const char *const PIECES[] = {".", " ", "A", "al", "^{", "}", "[", "]", "。", "”", "é"};
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        Buf buf = buf_new(*state);
        for (int i = 0; i < 20; i++)
            buf_add(&buf, str_from(PIECES[support_random(&seed, COUNT_OF(PIECES))]));
        for (size_t at = 0, end; at < buf.len; at = end) {
            end = sentence_end(buf_str(&buf), at);
            assert_in_range(end, at + 1, buf.len);
            assert_true(utf8_is_valid(str_slice(buf_str(&buf), at, end)));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(ends_where_a_reader_would),
        TEST(tells_a_closed_sentence),
        TEST(always_moves_on_by_whole_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

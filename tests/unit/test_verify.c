#include "support.h"

#include "base/buf.h"
#include "distill/verify.h"

typedef struct {
    const char *text, *quotation;
} Pair;

static const Pair EXACT[] = {
    {"The ﬁne-tuned model’s “best” run — so far.", "the finetuned model's \"best\" run - so far"},
    {"a signifi-\ncant gain", "A SIGNIFICANT  gain."},
    {"one data set,\nnaïve", "one dataset, naive"},
    {"about 10^{−3} of H_2O and R^2", "about 10⁻³ of H2O and R²"},
    {"from 3–5 days with GPT-3", "from 3-5 days with GPT3"},
    {"it binds cells^{12} well", "it binds cells"},
    {"it ended in 2019.^{12} Then", "ended in 2019"},
    {"The drug, given daily, lowered pressure.", "The drug […] lowered pressure"},
    {"It did not, in the end, help.", "did not ... help"},
    {"It cannot work", "it can not work"},
    {"我们提出了一种新的方法。", "一种新的方法"},
};

static const Pair NEAR[] = {
    {"the dose was 15 mg daily", "the dose was 1.5 mg daily"},
    {"the dose was 15 mg daily", "the dose was 1 5 mg daily"},
    {"the dose was .5 mg daily", "the dose was 5 mg daily"},
    {"the change was −3 points", "the change was 3 points"},
    {"the change was −3 points", "3 points"},
    {"we ran 10^3 trials in all", "we ran 103 trials in all"},
    {"we ran 10³ trials in all", "we ran 103 trials in all"},
    {"a learning rate of 1e-3", "a learning rate of 1e3"},
    {"the mean was 1.5", "the mean was 1"},
    {"it took about 3-5 days", "it took about 3"},
    {"with p < 0.05 in all", "with p > 0.05 in all"},
    {"so x ≠ y holds", "so x = y holds"},
    {"it rose by 5% a year", "it rose by 5 a year"},
    {"the gain was not significant", "the gain was significant"},
    {"the gain was significant", "the gain was not significant"},
    {"the gain was not significant", "significant"},
    {"the drug did not", "the drug did"},
    {"the drug did not ever lower it", "the drug … lower it"},
    {"the gain was insignificant", "significant"},
    {"a non-significant gain here", "significant gain here"},
    {"so the model can't", "so the model can"},
    {"the team was not able here", "the team was notable here"},
};

static const Pair ABSENT[] = {
    {"The drug lowered pressure.", "bees prefer blue flowers"},
    {"we concatenate them", "cat"},
    {"", "anything"},
};

static Verification verify(Arena *arena, Str text, Str quotation)
{
    Verification result;
    Error err = {0};
    assert_true(verify_quotation(arena, text, quotation, &result, &err));
    return result;
}

static void expect(Arena *arena, const Pair *pairs, size_t count, Found found)
{
    for (size_t i = 0; i < count; i++) {
        Verification result = verify(arena, str_from(pairs[i].text), str_from(pairs[i].quotation));
        if (result.found != found || (found == FOUND_NEAR) != (result.differences.count > 0))
            fail_msg("\"%s\" in \"%s\" gave %d", pairs[i].quotation, pairs[i].text, result.found);
    }
}

static void forgives_typography(void **state)
{
    expect(*state, EXACT, COUNT_OF(EXACT), FOUND_EXACT);
}

static void never_forgives_meaning(void **state)
{
    expect(*state, NEAR, COUNT_OF(NEAR), FOUND_NEAR);
    expect(*state, ABSENT, COUNT_OF(ABSENT), FOUND_ABSENT);
}

static void names_the_differences(void **state)
{
    Verification result = verify(*state, S("The gain was not quite as large as 10^{3} units."),
                                 S("the gain was quite as large as 103 units"));
    assert_int_equal(result.differences.count, 2);
    assert_int_equal(result.differences.items[0].change, CHANGE_NEGATION);
    assert_str(result.differences.items[0].actual, "not");
    assert_int_equal(result.differences.items[1].change, CHANGE_NUMBER);
    assert_str(result.differences.items[1].actual, "10^{3}");
}

static void needs_words(void **state)
{
    Verification result;
    Error err = {0};
    assert_false(verify_quotation(*state, S("text"), S("“…”"), &result, &err));
}

static void any_text_is_exact_in_itself(void **state)
{
    static const char *const PIECES[] = {"a", "be", "1", "²", " ",  "\n", "-", "−",   ".", ",",
                                         "^", "{",  "}", "'", "語", "ﬁ",  "%", "not", "(", "é"};
    uint64_t seed = 7;
    for (int round = 0; round < 3000; round++) {
        Buf text = buf_new(*state);
        buf_add(&text, S("word "));
        for (int i = 0; i < 12; i++)
            buf_add(&text, str_from(PIECES[support_random(&seed, COUNT_OF(PIECES))]));
        buf_add(&text, S(" word"));
        if (verify(*state, buf_str(&text), buf_str(&text)).found != FOUND_EXACT)
            fail_msg("\"%s\" is not in itself", text.ptr);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(forgives_typography), TEST(never_forgives_meaning),      TEST(names_the_differences),
        TEST(needs_words),         TEST(any_text_is_exact_in_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support.h"

#include "base/buf.h"
#include "text/tokens.h"

/* The counts are those of the o200k tokenizer. */
static const struct {
    size_t tokens;
    const char *text;
} SAMPLES[] = {
    {39,
     "The reader takes a book from the shelf, looks at its spine, and decides whether to go left "
     "or right. Each look halves what remains, so ten looks are enough for a thousand books."},
    {27, "Der Leser nimmt ein Buch aus dem Regal, betrachtet den Buchrücken und entscheidet "
         "anschließend, ob er links oder rechts weitersucht."},
    {28, "Читатель берёт книгу с полки, смотрит на корешок и решает, искать ли дальше слева или "
         "справа."},
    {39, "读者从书架上取下一本书，看一眼书脊，然后决定向左还是向右继续寻找。每看一次，剩下的范围就"
         "减少一半。"},
    {47, "\\sum_{i=1}^{n} \\frac{x_i^2}{\\sigma^2} \\leq \\lceil \\log_2 (n + 1) \\rceil + "
         "O(\\epsilon^{-1})"},
    {46, "| Books | Scan | Halve |\n|---|---|---|\n| 1000 | 500.5 | 9.97 |\n| 20000 | 10000.5 | "
         "14.29 |"},
    {41, "for (size_t i = 0; i < shelf->count; i++) {\n    if (compareSpines(shelf->books[i], "
         "wanted) == 0)\n        return i;\n}"},
    {54, "[7] Kowalczyk, J. Z., Nakajima, K. (2019). Shelving. J. Ex. Res. 12(3), 45-67. "
         "doi:10.5555/jer.2019.0412"},
};

static void estimates_hold_for_many_kinds_of_text(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++)
        assert_in_range(tokens_estimate(str_from(SAMPLES[i].text)), SAMPLES[i].tokens * 4 / 5,
                        SAMPLES[i].tokens * 5 / 4);
}

static void no_endless_run_is_free(void **state)
{
    for (const char *byte = "a7 \n="; *byte; byte++) {
        Buf run = buf_new(*state);
        buf_repeat(&run, *byte, 6400);
        assert_in_range(tokens_estimate(buf_str(&run)), 200, 6400);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(estimates_hold_for_many_kinds_of_text),
        TEST(no_endless_run_is_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

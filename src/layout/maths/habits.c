/* A paper in Times may take the digits and brackets of its formulas from Computer Modern. Such a
 * font gives itself away by touching the fonts for formulas, and by having few long words. */
#include "layout/maths/habits.h"

enum {
    LONG_WORD_BYTES = 5,
    MIN_TOUCHING = 3,
    MIN_PERCENT_TOUCHING = 20,
    MAX_PERCENT_LONG = 3,
    SIGNS_A_VARIABLE = 5, /* with more, the variables must be in another font */
};

typedef struct {
    size_t words, long_words, touching;
} FontUse;

typedef struct {
    FontUse *uses;
    size_t signs, variables;
} Census;

static bool touches_formula(const Pdf *pdf, const PdfLine *line, size_t index)
{
    const PdfWord *word = &line->words[index];
    return (index > 0 && !word->space_before && pdf->fonts.items[word[-1].font].formulas) ||
           (index + 1 < line->word_count && !word[1].space_before &&
            pdf->fonts.items[word[1].font].formulas);
}

static void count_line(const Pdf *pdf, const PdfLine *line, Census *census)
{
    for (size_t i = 0; i < line->word_count; i++) {
        const PdfWord *word = &line->words[i];
        const PdfFont *font = &pdf->fonts.items[word->font];
        bool is_latin = ascii_is_alpha(str_first(word->text));
        FontUse *use = &census->uses[word->font];
        use->words++;
        use->long_words += is_latin && word->text.len >= LONG_WORD_BYTES &&
                           ascii_is_lower(word->text.ptr[LONG_WORD_BYTES - 1]);
        use->touching += touches_formula(pdf, line, i);
        if (font->formulas && is_latin && (font->italic || (word->traits & PDF_VARIABLE)))
            census->variables++;
        else if (font->formulas)
            census->signs++;
    }
}

const MathHabits *habits_learn(Arena *arena, const Pdf *pdf)
{
    Census census = {NEW_ARRAY(arena, FontUse, pdf->fonts.count)};
    VEC_EACH (const PdfPage, page, &pdf->pages)
        VEC_EACH (const PdfLine, line, &page->lines)
            count_line(pdf, line, &census);
    bool *serves = NEW_ARRAY(arena, bool, pdf->fonts.count);
    for (size_t i = 0; i < pdf->fonts.count; i++) {
        FontUse use = census.uses[i];
        serves[i] = pdf->fonts.items[i].formulas ||
                    (!pdf->fonts.items[i].italic && use.touching >= MIN_TOUCHING &&
                     100 * use.touching > MIN_PERCENT_TOUCHING * use.words &&
                     100 * use.long_words < MAX_PERCENT_LONG * use.words);
    }
    MathHabits *habits = NEW(arena, MathHabits);
    *habits = (MathHabits){census.signs + census.variables > 0,
                           census.signs > SIGNS_A_VARIABLE * census.variables, serves};
    return habits;
}

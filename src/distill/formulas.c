/* Both sides go through text/latex/plain.h, so two spellings of one formula meet there. */
#include "distill/formulas.h"

#include "base/regex.h"
#include "text/accents.h"
#include "text/latex/plain.h"
#include "text/latex/signs.h"

/* Dots in a formula are no omission. */
static Str plain_formula(Arena *arena, Str latex)
{
    return regex_replace(arena, "…", latex_to_plain(arena, latex), S("⋯"));
}

PlainText formulas_make_plain(Arena *arena, Str marked)
{
    PlainText plain = {marked};
    Buf text = buf_new(arena);
    size_t done = 0;
    for (MarkedFormula formula = {0}; latex_next_formula(arena, marked, &formula);) {
        buf_add(&text, str_slice(marked, done, formula.start));
        size_t start = text.len;
        buf_add(&text, plain_formula(arena, formula.latex));
        VEC_PUSH(arena, &plain.formulas,
                 (PlainFormula){start, text.len, formula.start, formula.end});
        done = formula.end;
    }
    if (plain.formulas.count) {
        buf_add(&text, str_skip(marked, done));
        plain.text = buf_str(&text);
    }
    return plain;
}

Str formulas_plain_quotation(Arena *arena, Str quotation)
{
    PlainText plain = formulas_make_plain(arena, quotation);
    if (plain.formulas.count)
        return plain.text;
    for (Match command = {0}; regex_next(arena, "\\\\([A-Za-z]+)", quotation, &command);)
        if (latex_sign_named(arena, command.groups[0]) || latex_is_layout(command.groups[1]) ||
            latex_is_function(command.groups[1]))
            return plain_formula(arena, quotation);
    return quotation;
}

size_t formulas_marked_offset(const PlainText *plain, size_t offset, bool is_end)
{
    size_t low = 0, high = plain->formulas.count; /* the first that ends after the offset */
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (plain->formulas.items[middle].end + is_end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    const PlainFormula *formulas = plain->formulas.items;
    if (low < plain->formulas.count && formulas[low].start + is_end <= offset)
        return is_end ? formulas[low].marked_end : formulas[low].marked_start;
    return low ? offset - formulas[low - 1].end + formulas[low - 1].marked_end : offset;
}

static Str spelling_of(Arena *arena, Str formula)
{
    static const char32_t VARIANTS[] = U"-–‐·∙*'’∣⩽⩾∥⟶";
    static const char32_t USUAL[] = U"−−−⋅⋅∗′′|≤≥‖→";
    Str text = str_trim_end(accents_decompose(arena, formula), " .,;");
    text = regex_replace(arena, "(?<=[_^])\\{(?=\\X\\})|(?<=[_^]\\{.)\\}", text, S(""));
    Buf spelling = buf_new(arena);
    for (size_t at = 0; at < text.len;) {
        Rune rune = utf8_next(text, &at);
        int variant = rune_index(rune, VARIANTS);
        Str greek = latex_greek_name(arena, rune);
        if (greek.len)
            buf_add(&spelling, greek);
        else if (!rune_is_space(rune))
            utf8_add(&spelling, variant >= 0 ? (Rune)USUAL[variant] : rune);
    }
    return buf_str(&spelling);
}

bool formulas_are_same(Arena *arena, Str a, Str b)
{
    return str_equal(spelling_of(arena, a), spelling_of(arena, b));
}

/* A drop cap is one large letter beside the first lines of a paragraph. It joins the word that it
 * begins, and the lines that were set in to make room for it get their margin back. */
#include "layout/steps.h"

#include "base/utf8.h"

enum {
    MAX_INITIALS = 200, /* each may take a pass over the words */
    REACH_LINES = 8,    /* in the order, between a drop cap and the lines beside it */
};

static const float LEAST_SCALE = 1.7F; /* times the size of those lines */
static const float WIDEST_GAP = 1;     /* ems */

static bool is_initial(const Word *word, float body_size)
{
    Str text = word->printed->text;
    return word->printed->size > LEAST_SCALE * body_size && rune_is_upper(utf8_last(text)) &&
           utf8_length(str_trim_any(text, "\"'(")) <= 1U + str_starts(text, S("“"));
}

/* Its box allows for accents and descenders, which it has not. */
static bool is_beside(const PdfWord *initial, const Line *line, const Word *first)
{
    float gap = (first->printed->box.left - initial->box.right) / line->style.size;
    return line->direction == PDF_RIGHTWARD && initial->size > LEAST_SCALE * first->printed->size &&
           gap > -WIDEST_GAP && gap < WIDEST_GAP && first->printed->baseline > initial->box.top &&
           first->printed->baseline < initial->baseline + line->style.size / 2;
}

/* "A" and "I" may be words of their own. They are not if what follows is no word elsewhere. */
static bool is_whole_word(const Layout *layout, Str initial, Str next)
{
    if (!ascii_is_any(str_last(initial), "AI"))
        return false;
    size_t alone = 0, joined = 0;
    VEC_EACH (const Line, line, &layout->lines) {
        VEC_EACH (const Word, word, &line->words) {
            Str text = word->printed->text;
            alone += text.ptr != next.ptr && str_equal_nocase(text, next);
            joined += text.len == next.len + 1 && str_starts_nocase(text, initial) &&
                      str_ends_nocase(text, next);
        }
    }
    return alone > joined;
}

static void prefix_line(const Layout *layout, Line *line, const PdfWord *initial)
{
    Word *first = line->words.items;
    PdfWord *word = NEW(layout->arena, PdfWord);
    *word = *first->printed;
    word->text = str_format(layout->arena, "%.*s%s%.*s", STR_ARG(initial->text),
                            is_whole_word(layout, initial->text, word->text) ? " " : "",
                            STR_ARG(word->text));
    word->stops = NULL;
    word->box.left = initial->box.left;
    first->printed = word;
    line_compose(layout->arena, layout->pdf, line);
}

/* Says whether the line's first word has been moved to another, or to its own second. */
static bool join_initial(const Layout *layout, size_t index)
{
    Line *lines = layout->lines.items, *own = &lines[index], *top = NULL;
    const PdfWord *initial = own->words.items->printed;
    size_t beside = 0, end = MIN(index + REACH_LINES, layout->lines.count);
    for (Line *line = &lines[index - MIN(index, (size_t)REACH_LINES)]; line < &lines[end]; line++) {
        size_t first = line == own;
        if (line->page != own->page || first >= line->words.count ||
            !is_beside(initial, line, &line->words.items[first]))
            continue;
        top = !top || line->words.items[first].printed->baseline <
                          VEC_LAST(&top->words)->printed->baseline
                  ? line
                  : top;
        beside++;
    }
    if (beside < 2)
        return false;
    own->words = (Words){own->words.items + 1, own->words.count - 1, own->words.count - 1};
    if (own->words.count)
        line_compose(layout->arena, layout->pdf, own);
    prefix_line(layout, top, initial);
    for (Line *line = top; line < &lines[end]; line++)
        if (line->words.count && line->page == top->page &&
            is_beside(initial, line, line->words.items))
            line->box.left = initial->box.left;
    return true;
}

void initials_join(Layout *layout)
{
    Lines *lines = &layout->lines;
    size_t kept = 0, joined = 0;
    for (size_t i = 0; i < lines->count && joined < MAX_INITIALS; i++)
        if (lines->items[i].words.count &&
            is_initial(lines->items[i].words.items, layout->body.style.size))
            joined += join_initial(layout, i);
    for (size_t i = 0; i < lines->count; i++)
        if (lines->items[i].words.count)
            lines->items[kept++] = lines->items[i];
    lines->count = kept;
}

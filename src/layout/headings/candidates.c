/* Lists what could be a heading: a few lines that are numbered or set unlike the body, or such
 * words at the start of a paragraph. It errs towards too many. */
#include "layout/headings/candidates.h"

#include "base/utf8.h"

#include <math.h>

enum {
    MAX_LINES = 4,
    MAX_BYTES = 220,
    MIN_LETTERS = 2,
    MIN_WORD_LETTERS = 3,
    PROSE_REACH = 4, /* lines, since subheadings may come first */
};

static const float SPACE_ABOVE = 1.15F;     /* times the leading */
static const float LARGER_THAN_BODY = 0.6F; /* points */
static const float SMALLEST_SIZE = 0.72F;   /* times the body's */
static const float SMALLEST_PROSE = 0.85F;  /* likewise: methods and appendices may be smaller */
static const float SHORT_LINE = 0.75F;      /* times the column's width */

static const float LONGEST_ISOLATED = 0.88F; /* likewise */

static const float DOUBLE_SPACING = 1.7F; /* ems, which leave no need for more above a heading */
static const float INDENT = 0.6F;         /* ems */
static const float CENTRING = 2.0F;       /* ems: the least margin, and the most they differ by */

/* What may stand before a heading's number or title without being part of either. */
static const Str ORNAMENTS[] = {STR_INIT("■"), STR_INIT("§")};
static const Str CHAPTER_WORDS[] = {STR_INIT("chapter "), STR_INIT("chapitre "),
                                    STR_INIT("kapitel "), STR_INIT("capítulo "),
                                    STR_INIT("capitolo ")};

Str candidates_without_prefix(Str text)
{
    for (size_t i = 0; i < COUNT_OF(ORNAMENTS); i++)
        if (str_take_prefix(&text, ORNAMENTS[i]))
            return str_trim(text);
    for (size_t i = 0; i < COUNT_OF(CHAPTER_WORDS); i++)
        if (str_take_prefix(&text, CHAPTER_WORDS[i]))
            return text;
    return text;
}

/* As CMR9 is with CMR10. */
static bool in_body_family(const Layout *layout, Style style)
{
    const PdfFont *fonts = layout->pdf->fonts.items;
    return str_equal(str_trim_end(fonts[style.font].name, "0123456789"),
                     str_trim_end(fonts[layout->body.style.font].name, "0123456789"));
}

bool candidates_is_distinct(const Layout *layout, Style style)
{
    const Style *body = &layout->body.style;
    /* Small type often has a font of its own, which does not make it stand out. */
    bool small = style.size < body->size - LARGER_THAN_BODY;
    bool other_font = style.font != body->font &&
                      (!small || style.bold || style.italic || !in_body_family(layout, style));
    return other_font || style.capitals || style.color != body->color ||
           style.size > body->size + LARGER_THAN_BODY;
}

/* Only the gap after its number may divide a heading; a table's row or a contents line has more. */
static bool has_cells(const Line *line, Numbering number)
{
    for (size_t i = 1; i < line->words.count && line->cells > 1; i++)
        if (line->words.items[i].starts_cell && !(number.depth > 0 && i <= 2))
            return true;
    return str_contains(line->text, S(". . .")) || str_contains(line->text, S("...."));
}

static bool has_space_above(const Layout *layout, size_t index)
{
    const Line *line = &layout->lines.items[index];
    return index == 0 || !(line_is_under(line, line - 1) || lines_share_row(line, line - 1)) ||
           line->baseline - line[-1].baseline > SPACE_ABOVE * layout->body.leading;
}

static bool has_prose_below(const Layout *layout, size_t index)
{
    for (size_t i = index; i < MIN(index + PROSE_REACH, layout->lines.count); i++) {
        const Line *line = &layout->lines.items[i];
        float scale = line->style.size / layout->body.style.size;
        bool sized = style_same_size(line->style, layout->body.style) ||
                     (scale < 1 && scale >= SMALLEST_PROSE);
        if (line_is_prose(line) && sized && in_body_family(layout, line->style))
            return true;
    }
    return false;
}

/* A paragraph is indented against its next line, since a wide float may stretch the column. */
static LineAlignment alignment_of(const Layout *layout, const HeadingCandidate *candidate)
{
    const Line *line = &layout->lines.items[candidate->heading.line];
    if (candidate->run_in && line < VEC_LAST(&layout->lines) && line_is_under(line + 1, line))
        return line->box.left - line[1].box.left > INDENT * line->style.size ? ALIGNED_INDENTED
                                                                             : ALIGNED_LEFT;
    float left = (line->box.left - line->column.left) / line->style.size;
    float right = (line->column.right - line->box.right) / line->style.size;
    if (left < INDENT)
        return ALIGNED_LEFT;
    return left > CENTRING && fabsf(left - right) < CENTRING ? ALIGNED_CENTRE : ALIGNED_INDENTED;
}

static bool is_isolated(const Layout *layout, size_t index)
{
    const Line *line = &layout->lines.items[index], *next = line + 1;
    if (index + 1 == layout->lines.count || line_ends_sentence(line) ||
        ascii_is_any(str_last(line->text), ",;") || !rune_is_upper(utf8_first(line->text)) ||
        line_has_formula(line) || line->letters <= MIN_WORD_LETTERS ||
        !style_same_size(line->style, layout->body.style) ||
        box_width(line->box) > LONGEST_ISOLATED * layout->body.column_width)
        return false;
    return has_space_above(layout, index) && line_is_under(next, line) &&
           has_space_above(layout, index + 1) && next->role == LINE_TEXT &&
           rune_is_upper(utf8_first(next->text));
}

/* As a paragraph does that opens with many words in italics. */
static bool runs_into_prose(const Layout *layout, const HeadingCandidate *candidate)
{
    const Line *next = layout->lines.items + candidate->end, *last = next - 1;
    if (candidate->run_in || candidate->end == layout->lines.count ||
        has_space_above(layout, candidate->end) ||
        box_width(last->box) < LONGEST_ISOLATED * layout->body.column_width)
        return false;
    size_t plain = 0;
    VEC_EACH (const Word, word, &last->words)
        plain += word->letters > 1 && word->printed->font == layout->body.style.font &&
                 last->style.font != layout->body.style.font;
    return plain > 1 || str_last(last->text) == '-' ||
           (rune_is_lower(utf8_first(next->text)) && !last->style.bold);
}

static bool could_open_heading(const Layout *layout, const Line *line,
                               const HeadingCandidate *candidate)
{
    const Heading *heading = &candidate->heading;
    if (line->role != LINE_TEXT || line->direction != PDF_RIGHTWARD ||
        heading->style.size < SMALLEST_SIZE * layout->body.style.size)
        return false;
    if (candidate->distinct || candidate->isolated)
        return !has_cells(line, heading->number);
    bool marked = heading->number.depth > 0 || names_is_references(layout->arena, line->text);
    return marked && box_width(line->box) < SHORT_LINE * layout->body.column_width &&
           !has_cells(line, heading->number);
}

/* As an entry in a table of contents is. */
static bool is_followed_by_page_number(const Layout *layout, const HeadingCandidate *candidate)
{
    const Line *next = layout->lines.items + candidate->end;
    int64_t page = 0;
    return candidate->end < layout->lines.count && lines_share_row(next - 1, next) &&
           style_same_size(next[-1].style, next->style) && str_to_int(next->text, &page);
}

/* Mathematics that is set in a text font has an equals sign, or scripts and no real word. */
static bool reads_as_formula(const Line *line, Str text)
{
    bool scripts = false, word = false;
    VEC_EACH (const Word, each, &line->words) {
        scripts |= each->script != SCRIPT_NONE;
        word |= each->script == SCRIPT_NONE && each->letters >= MIN_WORD_LETTERS;
    }
    return (scripts && !word) || str_find(text, S("=")) < str_find(text, S("("));
}

static bool opens_with_word(Str title)
{
    static const Str quotes[] = {STR_INIT("“"), STR_INIT("‘"), STR_INIT("\""), STR_INIT("¿")};
    for (size_t i = 0; i < COUNT_OF(quotes); i++)
        str_take_prefix(&title, quotes[i]);
    return rune_is_alnum(utf8_first(title));
}

static bool reads_as_heading(const Layout *layout, const HeadingCandidate *candidate)
{
    const Heading *heading = &candidate->heading;
    const Line *line = &layout->lines.items[heading->line];
    if (candidate->end - heading->line > MAX_LINES || candidate->text.len > MAX_BYTES ||
        names_is_caption(candidate->text) || names_is_bullet(candidate->text) ||
        is_followed_by_page_number(layout, candidate) || runs_into_prose(layout, candidate) ||
        str_equal_nocase(candidate->text, S("proof")))
        return false;
    if (heading->number.appendix)
        return true;
    bool opens_well = heading->number.depth > 0 ? heading->title.len > 0
                                                : opens_with_word(heading->title) &&
                                                      !reads_as_formula(line, heading->title);
    return opens_well && (line->letters >= MIN_LETTERS || candidate->end > heading->line + 1);
}

HeadingCandidates candidates_collect(const Layout *layout)
{
    HeadingCandidates candidates = {0};
    for (size_t index = 0; index < layout->lines.count;) {
        const Line *line = &layout->lines.items[index];
        HeadingCandidate candidate = {.heading = {.line = index++, .page = line->page}};
        Heading *heading = &candidate.heading;
        heading->number = numbering_split(candidates_without_prefix(line->text), NULL);
        heading->style = extent_lead_style(layout, line);
        candidate.distinct = candidates_is_distinct(layout, heading->style);
        candidate.isolated = !candidate.distinct && is_isolated(layout, heading->line);
        if (!could_open_heading(layout, line, &candidate))
            continue;
        extent_gather(layout, &candidate);
        index = candidate.end;
        heading->number = numbering_split(candidate.text, &heading->title);
        if (!reads_as_heading(layout, &candidate))
            continue;
        heading->name = heading_names(layout->arena, heading->title);
        candidate.alignment = alignment_of(layout, &candidate);
        bool is_double_spaced = layout->body.leading > DOUBLE_SPACING * layout->body.style.size;
        candidate.space_above = has_space_above(layout, heading->line) ||
                                (is_double_spaced && candidate.distinct && !candidate.run_in &&
                                 line_ends_sentence(line - 1));
        candidate.prose_below = has_prose_below(layout, candidate.end - (candidate.run_in > 0));
        VEC_PUSH(layout->arena, &candidates, candidate);
    }
    return candidates;
}

Str candidates_key(Arena *arena, int page, Str title)
{
    return str_format(arena, "%d %.*s", page, STR_ARG(utf8_squash(arena, title)));
}

Map candidates_index(const Layout *layout, const HeadingCandidates *candidates)
{
    Map index = {0};
    for (size_t i = 0; i < candidates->count; i++) {
        const Heading *heading = &candidates->items[i].heading;
        Str key = candidates_key(layout->arena, heading->page, heading->title);
        if (heading->depth > 0 || (!map_find(&index, key) && (candidates->items[i].distinct ||
                                                              candidates->items[i].isolated)))
            *map_slot(layout->arena, &index, key) = i;
    }
    return index;
}

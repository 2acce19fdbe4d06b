/* Lists what could be a heading: a few lines that are numbered or set unlike the body, or such
 * words at the start of a paragraph. It errs towards too many. */
#include "layout/headings/candidates.h"

#include "base/utf8.h"
#include "layout/prose/hyphens.h"

#include <math.h>

enum {
    MAX_LINES = 4,
    MAX_BYTES = 220,
    MIN_LETTERS = 2,
    MIN_WORD_LETTERS = 3,
    PROSE_REACH = 4, /* lines, since subheadings may come first */
};

static const float SPACE_ABOVE = 1.15F;     /* times the leading */
static const float WRAP_LEADING = 1.55F;    /* ems */
static const float RUN_IN_GAP = 0.7F;       /* ems */
static const float LARGER_THAN_BODY = 0.6F; /* points */
static const float SMALLEST_SIZE = 0.72F;   /* times the body's */
static const float SMALLEST_PROSE = 0.85F;  /* likewise: methods and appendices may be smaller */
static const float SHORT_LINE = 0.75F;      /* times the column's width */

static const float INDENT = 0.6F;   /* ems */
static const float CENTRING = 2.0F; /* ems: the least margin, and the most they differ by */

/* What may stand before a heading's number or title without being part of either. */
static const Str ORNAMENTS[] = {STR_INIT("■"), STR_INIT("§")};
static const Str CHAPTER_WORDS[] = {STR_INIT("chapter "), STR_INIT("chapitre "),
                                    STR_INIT("kapitel "), STR_INIT("capítulo "),
                                    STR_INIT("capitolo ")};

static Str without_prefix(Str text)
{
    for (size_t i = 0; i < COUNT_OF(ORNAMENTS); i++)
        if (str_take_prefix(&text, ORNAMENTS[i]))
            return str_trim(text);
    for (size_t i = 0; i < COUNT_OF(CHAPTER_WORDS); i++)
        if (str_take_prefix(&text, CHAPTER_WORDS[i]))
            return text;
    return text;
}

static bool is_body_word(const Layout *layout, const Word *word)
{
    const Style *body = &layout->body.style;
    return word->letters > 0 && word->script == SCRIPT_NONE && word->printed->font == body->font &&
           word->printed->color == body->color &&
           fabsf(word->printed->size - body->size) < LARGER_THAN_BODY;
}

/* As CMR9 is with CMR10. */
static bool in_body_family(const Layout *layout, Style style)
{
    const PdfFont *fonts = layout->pdf->fonts.items;
    return str_equal(str_trim_end(fonts[style.font].name, "0123456789"),
                     str_trim_end(fonts[layout->body.style.font].name, "0123456789"));
}

static bool is_distinct(const Layout *layout, Style style)
{
    const Style *body = &layout->body.style;
    /* Small type often has a font of its own, which does not make it stand out. */
    bool small = style.size < body->size - LARGER_THAN_BODY;
    bool other_font = style.font != body->font &&
                      (!small || style.bold || style.italic || !in_body_family(layout, style));
    return other_font || style.capitals || style.color != body->color ||
           style.size > body->size + LARGER_THAN_BODY;
}

/* The number of words that a line opens with before the body's style sets in. */
static size_t lead_length(const Layout *layout, const Line *line)
{
    if (line->style.capitals)
        return line->words.count;
    /* A number such as "A.1." may be in the body's font although its title is not. */
    size_t count = numbering_split(line->words.items[0].printed->text, NULL).depth > 1;
    while (count < line->words.count && !is_body_word(layout, &line->words.items[count]))
        count++;
    return count;
}

/* A lead is a heading only if punctuation or a wide space parts it from the paragraph. */
static bool lead_is_set_off(const Line *line, size_t lead)
{
    if (lead == 0 || lead == line->words.count)
        return false;
    const PdfWord *last = line->words.items[lead - 1].printed;
    const PdfWord *next = line->words.items[lead].printed;
    size_t letters = 0;
    for (size_t i = 0; i < lead; i++)
        letters += line->words.items[i].letters;
    bool dashed = str_ends(last->text, S("—")) || str_starts(next->text, S("—")) ||
                  str_starts(next->text, S(".—"));
    return letters >= MIN_LETTERS && (ascii_is_any(str_last(last->text), ".:?") || dashed ||
                                      next->box.left - last->box.right > RUN_IN_GAP * next->size);
}

static Style lead_style(const Layout *layout, const Line *line, size_t lead)
{
    return lead_is_set_off(line, lead) ? line_style_of(layout->pdf, line, 0, lead) : line->style;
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

/* "Chapter 2" or "Appendix B" stands above its title, which may be larger and far below. */
static bool is_label_of(const Line *line, const Line *next)
{
    Str label = without_prefix(line->text), title = {0};
    Numbering number = numbering_split(label, &title);
    return (label.len < line->text.len || number.appendix) && number.depth == 1 && title.len == 0 &&
           next->style.size >= line->style.size && numbering_split(next->text, NULL).depth < 2;
}

static bool wraps_onto(const Layout *layout, const HeadingCandidate *candidate, const Line *next)
{
    const Line *last = next - 1;
    Style style = lead_style(layout, next, lead_length(layout, next));
    Style own = candidate->heading.style;
    if (is_label_of(last, next))
        return line_is_under(next, last) && next->role == LINE_TEXT && is_distinct(layout, style);
    bool ends_lead = own.italic && str_ends(last->text, S("—"));
    float step = next->baseline - last->baseline;
    bool alike = style.font == own.font || (own.bold && style.bold);
    bool sized =
        style_same_size(style, own) || (own.capitals && style.capitals && style.size < own.size);
    Numbering number = numbering_split(next->text, NULL);
    bool is_set_alike =
        alike && sized && is_distinct(layout, style) && (style.capitals || !own.capitals);
    bool follows_closely = line_is_under(next, last) &&
                           step < MAX(WRAP_LEADING * own.size, SPACE_ABOVE * layout->body.leading);
    bool has_own_number = number.punctuated || number.depth > 1;
    return candidate->distinct && next->role == LINE_TEXT && is_set_alike && follows_closely &&
           !ends_lead && !has_own_number;
}

/* The dash that parts a lead from its paragraph belongs to neither. */
static size_t skip_dash(const Line *line, size_t offset)
{
    Str rest = str_skip(line->text, offset);
    if (str_take_prefix(&rest, S("—")) || str_take_prefix(&rest, S(".—")))
        return line->text.len - str_trim(rest).len;
    return offset;
}

/* Takes in the lines of a heading that starts at `heading.line`. */
static void gather(const Layout *layout, HeadingCandidate *candidate)
{
    Buf text = buf_new(layout->arena);
    candidate->end = candidate->heading.line;
    do {
        const Line *line = &layout->lines.items[candidate->end++];
        size_t lead = lead_length(layout, line);
        if (lead_is_set_off(line, lead))
            candidate->run_in = skip_dash(line, line->words.items[lead].start);
        Str part = candidate->run_in ? str_slice(line->text, 0, candidate->run_in) : line->text;
        hyphens_prepare_join(layout, &text, part);
        buf_add(&text, part);
    } while (!candidate->run_in && candidate->end < layout->lines.count &&
             wraps_onto(layout, candidate, &layout->lines.items[candidate->end]));
    Str whole = without_prefix(buf_str(&text));
    if (str_ends(whole, S("—")))
        whole.len -= S("—").len;
    candidate->text = str_trim_end(whole, " .:");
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

static bool could_open_heading(const Layout *layout, const Line *line,
                               const HeadingCandidate *candidate)
{
    const Heading *heading = &candidate->heading;
    if (line->role != LINE_TEXT || line->direction != PDF_RIGHTWARD ||
        heading->style.size < SMALLEST_SIZE * layout->body.style.size)
        return false;
    if (candidate->distinct)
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
        is_followed_by_page_number(layout, candidate))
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
        heading->number = numbering_split(without_prefix(line->text), NULL);
        heading->style = lead_style(layout, line, lead_length(layout, line));
        candidate.distinct = is_distinct(layout, heading->style);
        if (!could_open_heading(layout, line, &candidate))
            continue;
        gather(layout, &candidate);
        index = candidate.end;
        heading->number = numbering_split(candidate.text, &heading->title);
        if (!reads_as_heading(layout, &candidate))
            continue;
        heading->name = heading_names(layout->arena, heading->title);
        candidate.alignment = alignment_of(layout, &candidate);
        candidate.space_above = has_space_above(layout, heading->line);
        candidate.prose_below = has_prose_below(layout, candidate.end - (candidate.run_in > 0));
        VEC_PUSH(layout->arena, &candidates, candidate);
    }
    return candidates;
}

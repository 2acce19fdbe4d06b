/* Groups the unclaimed lines into paragraphs. Space, an indent or a change of size starts a new
 * one. A paragraph that breaks off at the foot of a column is taken up again in the next, past any
 * footnotes and captions between. */
#include "layout/steps.h"

#include "base/utf8.h"
#include "doc/label.h"
#include "layout/placed.h"
#include "layout/prose/lists.h"

#include <math.h>

enum {
    STRETCHED_LETTERS_A_CELL = 5,
    ROWS_THAT_SET_LEADING = 3,
};

static const float PARAGRAPH_GAP = 1.22F; /* times the leading */
static const float TALL_LINE_GAP = 1.7F;  /* the same, where mathematics may push lines apart */
static const float LEADING_SLACK = 0.02F; /* a share of the leading */
static const float SIZE_CHANGE = 0.06F;   /* a share of the size */

static const float FULL_LINE = 0.8F; /* a share of the column's width */

/* In ems. */
static const float INDENT = 0.6F;
static const float WORD_ROOM = 1.5F;

typedef VEC(LineList) Paragraphs;

static bool starts_in_lower_case(const Line *line)
{
    return rune_is_lower(utf8_first(line->text)) || line->words.items[0].formula;
}

static bool changes_size(Style a, Style b)
{
    return fabsf(a.size - b.size) > SIZE_CHANGE * MAX(a.size, b.size);
}

static bool shifts_margin(const Line *last, const Line *line)
{
    return fabsf(line->box.left - last->box.left) > INDENT * line->style.size;
}

/* A line ends on purpose if the next word would have fitted on it. */
static bool stops_short(const Layout *layout, const Line *last, const Line *next)
{
    float edge = MIN(last->column.right, last->box.left + layout->body.column_width);
    if (line_is_under(next, last) && line_is_prose(next))
        edge = next->box.right;
    float word = box_width(next->words.items[0].printed->box);
    return last->box.right + word + WORD_ROOM * last->style.size < edge;
}

static bool is_full(const Layout *layout, const Line *line)
{
    return box_width(line->box) > FULL_LINE * layout->body.column_width;
}

/* In a narrow column, or among numbers and symbols, a full line may have few letters. */
static bool is_running(const Layout *layout, const Line *line)
{
    return line_is_prose(line) || (is_full(layout, line) && line->cells == 1 && line->letters > 0 &&
                                   style_same_size(line->style, layout->body.style));
}

static bool has_scripts(const Line *line)
{
    return str_contains(line->text, S("_")) || str_contains(line->text, S("^")) ||
           str_contains(line->text, S("\\"));
}

static bool has_gap_between(const Layout *layout, const Line *last, const Line *line)
{
    float leading = layout->body.leading * line->style.size / layout->body.style.size;
    bool mid_sentence = !line_ends_sentence(last) &&
                        ((line_is_prose(last) && starts_in_lower_case(line)) ||
                         (is_full(layout, last) && (has_scripts(last) || has_scripts(line))));
    return line->baseline - last->baseline >
           (mid_sentence ? TALL_LINE_GAP : PARAGRAPH_GAP) * leading;
}

/* The first piece of the paragraph's last row. */
static const Line *last_row(const LineList *paragraph)
{
    const Line *const *piece = VEC_LAST(paragraph);
    while (piece > paragraph->items && lines_share_row(piece[-1], *piece))
        piece--;
    return *piece;
}

/* An abstract or a quotation may have wider leading than the body. */
static bool keeps_own_leading(const LineList *paragraph, const Line *line)
{
    if (paragraph->count < ROWS_THAT_SET_LEADING)
        return false;
    const Line *const *last = VEC_LAST(paragraph);
    float step = line->baseline - last[0]->baseline;
    for (int i = 0; i > 1 - ROWS_THAT_SET_LEADING; i--)
        if (fabsf(last[i]->baseline - last[i - 1]->baseline - step) > LEADING_SLACK * step)
            return false;
    return line_is_prose(last[0]) && line_is_prose(line);
}

static bool continues_below(const Layout *layout, const LineList *paragraph, const Line *line)
{
    const Line *last = *VEC_LAST(paragraph), *row = last_row(paragraph);
    if (has_gap_between(layout, last, line) && !keeps_own_leading(paragraph, line))
        return false;
    /* Only a first line differs from the others in its margin, whether it is set in or hangs out.
     */
    bool opens = shifts_margin(row, line) && row != paragraph->items[0];
    bool is_short = stops_short(layout, last, line);
    if (line_ends_sentence(last))
        return !opens && !is_short;
    return starts_in_lower_case(line) || !is_short ||
           (is_running(layout, last) && !(opens && line->box.left > row->box.left));
}

/* Where paragraphs are set in, a line that is not starts none. */
static bool is_flush_after_full(const Layout *layout, const Line *last, const Line *next)
{
    const Line *second = next < VEC_LAST(&layout->lines) ? next + 1 : next;
    return layout->body.indents &&
           last->box.right > last->column.right - INDENT * last->style.size &&
           is_full(layout, last) && line_is_under(second, next) &&
           next->box.left < second->box.left + INDENT * next->style.size &&
           next->words.items->printed->font == layout->body.style.font;
}

/* Whether running text that ended with `last` is left unfinished. */
static bool breaks_off(const Layout *layout, const Line *last, const Line *next)
{
    if (!is_running(layout, last) || stops_short(layout, last, next))
        return false;
    return !line_ends_sentence(last) || is_flush_after_full(layout, last, next);
}

/* Whether a line can be the rest of a sentence from elsewhere, and not a label in a float. */
static bool takes_up_sentence(const Layout *layout, const Line *line)
{
    if (starts_in_lower_case(line) && line_ends_sentence(line))
        return true;
    return is_running(layout, line) && line->cells == 1 && !names_is_caption(line->text) &&
           (starts_in_lower_case(line) || is_full(layout, line));
}

/* The parts of an inline formula overlap their line. */
static bool is_on_same_line(const Line *last, const Line *line)
{
    return line->page == last->page && box_overlap_x(line->column, last->column) > 0 &&
           (lines_share_row(last, line) ||
            box_overlap_y(line->box, last->box) > line->style.size / 2);
}

/* Keywords often follow an abstract with neither space nor indent. */
static bool opens_keywords(const Layout *layout, const Line *last, const Line *line)
{
    bool in_front_matter =
        layout->headings.count > 0 && line < &layout->lines.items[layout->headings.items[0].line];
    return in_front_matter && !starts_in_lower_case(line) &&
           names_follows_abstract(layout->arena, line->text) &&
           (line_ends_sentence(last) || !is_running(layout, last) ||
            stops_short(layout, last, line) || names_keywords_label(layout->arena, line->text));
}

/* A dash or a counter may also just happen to start a line in the middle of a sentence. */
static bool opens_item(const Layout *layout, const LineList *paragraph, const Line *line)
{
    Marker marker = lists_marker(line);
    if (marker == MARKER_NONE || marker == MARKER_BULLET)
        return marker == MARKER_BULLET;
    const Line *first = paragraph->items[0], *last = *VEC_LAST(paragraph);
    bool follows_item = lists_marker(first) == marker && !shifts_margin(first, line) &&
                        (first == last || shifts_margin(last, line));
    return !lines_share_row(last, line) &&
           (follows_item || stops_short(layout, last, line) ||
            (line_ends_sentence(last) && shifts_margin(last, line)));
}

/* Some styles leave no space before a theorem or a proof. */
static bool opens_statement(const Layout *layout, const Line *last, const Line *line)
{
    return line->words.items[0].printed->font != layout->body.style.font &&
           (line_ends_sentence(last) || VEC_LAST(&last->words)->formula) &&
           label_of_statement(layout->arena, line->text).text.len;
}

/* Text that is turned on its side goes on in the line next to it. */
static bool continues_sideways(const Line *last, const Line *line)
{
    return line->page == last->page && style_same_size(last->style, line->style) &&
           box_overlap_y(last->box, line->box) > 0 &&
           box_overlap_x(last->box, line->box) > -INDENT * line->style.size;
}

/* Justifying a line of long words can leave gaps as wide as those between cells. */
static bool is_table_row(const Layout *layout, const Line *line)
{
    bool stretched = is_full(layout, line) && style_equal(line->style, layout->body.style) &&
                     line->letters > STRETCHED_LETTERS_A_CELL * line->cells &&
                     line->words.count < 2 * line->cells;
    return line_is_row(line) && !stretched;
}

static bool completes_word(const Line *last, const Line *line)
{
    return str_last(last->text) == '-' && starts_in_lower_case(line) &&
           style_equal(last->style, line->style);
}

static bool continues(const Layout *layout, const LineList *paragraph, const Line *line)
{
    const Line *last = *VEC_LAST(paragraph);
    if (line->taken > 0 || line->direction != last->direction ||
        opens_item(layout, paragraph, line) || opens_statement(layout, last, line))
        return false;
    if (line->direction != PDF_RIGHTWARD)
        return continues_sideways(last, line);
    if (is_on_same_line(last, line) || completes_word(last, line))
        return true;
    if (is_table_row(layout, last) || is_table_row(layout, line) ||
        opens_keywords(layout, last, line))
        return false;
    if (changes_size(last->style, line->style) && line->letters > 0 && last->letters > 0)
        return false;
    if (line_is_under(line, last))
        return continues_below(layout, paragraph, line);
    return breaks_off(layout, last, line) && takes_up_sentence(layout, line);
}

static bool is_body_text(const Layout *layout, const Line *line)
{
    return (line->style.font == layout->body.style.font || line->style.italic) &&
           !changes_size(line->style, layout->body.style);
}

/* Whether `line` takes up a paragraph that was interrupted at the foot of its column. */
static bool resumes(const Layout *layout, const LineList *paragraph, const Line *line)
{
    const Line *last = *VEC_LAST(paragraph);
    return line->taken == 0 && is_body_text(layout, line) && lists_marker(line) != MARKER_BULLET &&
           (!line_is_under(line, last) ||
            (starts_in_lower_case(line) && line[-1].role != LINE_TEXT)) &&
           breaks_off(layout, last, line) && takes_up_sentence(layout, line);
}

static Paragraphs group_lines(const Layout *layout)
{
    Paragraphs paragraphs = {0};
    size_t current = SIZE_MAX, last_body = SIZE_MAX;
    VEC_EACH (const Line, line, &layout->lines) {
        if (line->role == LINE_HEADING || line->role == LINE_DISPLAY ||
            (line->role == LINE_TEXT && line->taken > 0))
            current = last_body = SIZE_MAX;
        if (line->role != LINE_TEXT)
            continue;
        if (current == SIZE_MAX || !continues(layout, &paragraphs.items[current], line)) {
            bool resumed =
                last_body != SIZE_MAX && resumes(layout, &paragraphs.items[last_body], line);
            current = resumed ? last_body : paragraphs.count;
            if (!resumed)
                VEC_PUSH(layout->arena, &paragraphs, (LineList){0});
        }
        LineList *paragraph = &paragraphs.items[current];
        VEC_PUSH(layout->arena, paragraph, line);
        if (is_body_text(layout, line) && takes_up_sentence(layout, line) &&
            !names_is_caption(paragraph->items[0]->text))
            last_body = current;
    }
    return paragraphs;
}

void paragraphs_build(Layout *layout)
{
    Paragraphs paragraphs = group_lines(layout);
    VEC_EACH (const LineList, lines, &paragraphs)
        VEC_PUSH(layout->arena, &layout->blocks, placed_from_lines(layout, BLOCK_PARAGRAPH, lines));
}

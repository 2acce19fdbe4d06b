/* A caption opens with a label that is set off by punctuation, type or a capital, on a line that
 * no sentence runs into. It goes on for as long as lines follow at its own size and spacing. */
#include "layout/floats/captions.h"

#include "base/regex.h"
#include "base/utf8.h"

#include <math.h>

enum {
    MAX_CAPTIONS = 24, /* on a page, which bounds the time it takes */
    MAX_LINES = 80,
    MAX_CELLS = 3, /* with more, it is the head of a table */
};

/* In ems of the caption. */
static const float FIRST_STEP = 1.62F; /* from one baseline to the next */
static const float TITLE_STEP = 2.3F;  /* the same, after a label on a line of its own */
static const float TRANSLATION_STEP = 3;
static const float STEP_SLACK = 0.3F;
static const float TITLE_GAP = 4;
static const float PLAIN_SPACE = 0.6F;
static const float WIDEST_SPACE = 2; /* in a justified first line */
static const float RULE_DROP = 4;
static const float SHORT_BY = 4;
static const float ALIGNED = 1;

static const float SIZE_CHANGE = 0.07F; /* a share of the size */
static const float LINE_STEP = 1.15F;   /* times the leading */

static const char TITLE_FOLLOWS[] =
    "^[a-z]?(?: ?[:.|—–](?!\\d)| -|\\s*$| \\(?(?i:cont(?:inu|\\.|’|'))| [\\p{Lu}\\p{Lo}\\d“\"])";
static const char DOT_LEADER[] = "(?:\\. ?){5}";

static bool is_set_off_by_type(const Line *line, size_t label_end)
{
    const Word *first = line->words.items;
    VEC_EACH (const Word, word, &line->words)
        if (word->start >= label_end)
            return word->starts_cell || word->printed->font != first->printed->font;
    return true;
}

Label captions_label(const Layout *layout, const Line *line)
{
    if (line->role != LINE_TEXT || line->taken > 0 || rune_is_lower(utf8_first(line->text)))
        return (Label){0};
    Label label = label_at_start(layout->arena, line->text);
    if (label.text.len == 0 || regex_test(layout->arena, DOT_LEADER, line->text))
        return (Label){0};
    bool titled = regex_test(layout->arena, TITLE_FOLLOWS, str_skip(line->text, label.end));
    bool small = line->style.size < (1 - SIZE_CHANGE) * layout->body.style.size;
    bool spaced = str_first(str_skip(line->text, label.end)) == ' ';
    return titled || (spaced && small && is_set_off_by_type(line, label.end)) ? label : (Label){0};
}

static bool differs_in_size(const Line *a, const Line *b)
{
    return fabsf(a->style.size - b->style.size) > SIZE_CHANGE * MAX(a->style.size, b->style.size);
}

/* As in "… are shown in / Table 2. They …". */
static bool is_run_into(const Sheet *sheet, const SheetMark *mark)
{
    const Layout *layout = sheet->layout;
    const Line *line = mark->source;
    if (line == layout->lines.items || line->direction != PDF_RIGHTWARD)
        return false;
    const Line *above = line - 1;
    float leading = layout->body.leading * above->style.size / sheet->em;
    return line_is_under(line, above) && line->baseline - above->baseline < LINE_STEP * leading &&
           line_is_prose(above) && above->cells == 1 && !differs_in_size(line, above) &&
           !line_ends_sentence(above) && box_overlap_x(line->box, above->box) > 0 &&
           above->box.right > line->box.right - SHORT_BY * sheet->em;
}

/* As in "Figure 4C | Mean | SD | N", over the data behind a figure. */
static bool heads_columns(const Sheet *sheet, const SheetMark *mark)
{
    const Lines *lines = &sheet->layout->lines;
    size_t cells = mark->source->cells;
    for (const Line *next = mark->source + 1;
         next <= VEC_LAST(lines) && cells <= MAX_CELLS && lines_share_row(mark->source, next) &&
         style_equal(mark->source->style, next->style) &&
         !captions_label(sheet->layout, next).text.len;
         next++)
        cells += next->cells;
    return cells > MAX_CELLS;
}

static bool is_bare(const Caption *caption)
{
    Str rest = str_skip(caption->lines.items[0]->line->text, caption->label.end);
    return caption->lines.count == 1 && str_trim_any(rest, " .:|").len == 0;
}

static void add_line(Sheet *sheet, Caption *caption, SheetMark *mark)
{
    VEC_PUSH(sheet->layout->arena, &caption->lines, mark);
    caption->box = box_union(caption->box, mark->box);
    mark->wall = WALL_CAPTION;
}

/* Adds what continues the last line: a title after a gap, or the rest after a formula. */
static void add_rest_of_row(Sheet *sheet, Caption *caption, const Line *row)
{
    for (size_t i = 0; i < sheet->marks.count && caption->lines.count < MAX_LINES; i++) {
        SheetMark *mark = sheet->marks.items[i];
        if (!sheet_is_level(sheet, mark) || mark->wall >= WALL_CAPTION ||
            box_overlap_y(mark->box, row->box) < box_height(mark->box) / 2 ||
            mark->box.left < row->box.left)
            continue;
        bool stretched =
            caption->lines.items[0]->line == row && !mark->wall &&
            style_same_size(mark->line->style, row->style) &&
            box_overlap_x(mark->source->column, caption->lines.items[0]->source->column) >
                box_width(mark->box);
        float reach = (stretched ? WIDEST_SPACE : PLAIN_SPACE) * row->style.size;
        reach = is_bare(caption) ? TITLE_GAP * row->style.size : reach;
        if (mark->box.left < caption->box.right + reach &&
            !captions_label(sheet->layout, mark->source).text.len)
            add_line(sheet, caption, mark);
    }
}

/* The nearest line or long rule under the last line. */
static SheetMark *mark_below(const Sheet *sheet, const Caption *caption, const Line *last)
{
    SheetMark *nearest = NULL;
    for (size_t i = 0; i < sheet->marks.count; i++) {
        SheetMark *mark = sheet->marks.items[i];
        if (mark->box.top < last->baseline - last->style.size / 3 ||
            box_overlap_x(mark->box, caption->box) <= 0)
            continue;
        if (nearest && mark->box.top > nearest->box.top + last->style.size / 2)
            break;
        bool divides = mark->kind == MARK_RULE && box_width(mark->box) > box_width(last->box) / 2 &&
                       box_width(mark->box) > 2 * SHORT_BY * sheet->em;
        if (divides && !nearest)
            return mark;
        if (sheet_is_level(sheet, mark) && mark->line->baseline > last->baseline + 1 &&
            (!nearest || mark->box.left < nearest->box.left))
            nearest = mark;
    }
    return nearest;
}

static bool is_aligned(const Caption *caption, const Line *line)
{
    Box box = caption->box;
    float slack = ALIGNED * line->style.size;
    VEC_EACH (const Word, word, &caption->lines.items[0]->line->words)
        if (word->start <= caption->label.end + 3 &&
            fabsf(word->printed->box.left - line->box.left) < slack)
            return true;
    return line->box.left < box.left + slack ||
           fabsf(line->box.left + line->box.right - box.left - box.right) < 2 * slack;
}

/* The caption of an algorithm is often all that stands between two rules. */
static bool has_rule_close_below(const Sheet *sheet, const Caption *caption, const Line *line)
{
    for (size_t i = 0; i < sheet->marks.count; i++) {
        const SheetMark *mark = sheet->marks.items[i];
        float drop = mark->box.top - line->baseline;
        if (mark->kind == MARK_RULE && drop > 0 && drop < RULE_DROP * line->style.size &&
            box_overlap_x(mark->box, caption->box) > box_width(caption->box) - sheet->em)
            return true;
    }
    return false;
}

/* `step` is the spacing of the caption's lines, or 0 while it has only one. */
static bool continues(const Sheet *sheet, const Caption *caption, const Line *last,
                      const SheetMark *mark, float step)
{
    if (mark->kind != MARK_TEXT || mark->wall >= WALL_CAPTION || line_is_row(mark->line))
        return false;
    const Line *line = mark->line;
    float em = line->style.size, distance = line->baseline - last->baseline;
    Str label = captions_label(sheet->layout, mark->source).text;
    if (label.len && !is_run_into(sheet, mark)) /* the same one opens a translation */
        return str_equal(label, caption->label.text) && distance < TRANSLATION_STEP * em;
    if (is_bare(caption))
        return distance < TITLE_STEP * em && line->cells == 1 && line->letters > 0;
    float widest = MAX(FIRST_STEP * em, sheet->layout->body.leading * em / sheet->em + 1);
    if (distance > (step > 0 ? step + STEP_SLACK * em : widest) || !is_aligned(caption, line))
        return false;
    float reached = MAX(last->box.right, (*VEC_LAST(&caption->lines))->box.right);
    bool ended = reached < MAX(caption->box.right, line->box.right) - SHORT_BY * em;
    if (caption->label.kind == LABEL_CODE && has_rule_close_below(sheet, caption, line))
        return true;
    if (caption->label.kind != LABEL_FIGURE)
        return line->cells == 1 && !(ended && line_ends_sentence(last)) &&
               (!differs_in_size(last, line) || line->style.capitals || last->style.capitals) &&
               (caption->label.kind == LABEL_TABLE || (!ended && !line_ends_sentence(last)));
    if (ended && mark->wall == WALL_PROSE && !last->style.bold && line_ends_sentence(last))
        return false;
    return !differs_in_size(last, line) || em < last->style.size || line->letters == 0;
}

static Caption read_caption(Sheet *sheet, SheetMark *first, Label label)
{
    const Line *last = first->line;
    Caption caption = {.label = label};
    caption.doubtful = style_same_size(last->style, sheet->layout->body.style) &&
                       last->words.items[0].printed->font == sheet->layout->body.style.font &&
                       str_first(str_skip(last->text, label.end)) != ':';
    add_line(sheet, &caption, first);
    for (float step = 0; caption.lines.count < MAX_LINES;) {
        add_rest_of_row(sheet, &caption, last);
        SheetMark *next = mark_below(sheet, &caption, last);
        if (!next || !continues(sheet, &caption, last, next, step))
            break;
        bool restarts = is_bare(&caption) || captions_label(sheet->layout, next->source).text.len;
        step = restarts ? 0 : MAX(step, next->line->baseline - last->baseline);
        add_line(sheet, &caption, next);
        last = next->line;
    }
    return caption;
}

Captions captions_find(Sheet *sheet)
{
    Captions captions = {0};
    for (size_t i = 0; i < sheet->marks.count && captions.count < MAX_CAPTIONS; i++) {
        SheetMark *mark = sheet->marks.items[i];
        if (!sheet_is_level(sheet, mark) || mark->wall >= WALL_CAPTION)
            continue;
        Label label = captions_label(sheet->layout, mark->source);
        if (label.text.len && !is_run_into(sheet, mark) &&
            !(label.kind == LABEL_FIGURE && heads_columns(sheet, mark)))
            VEC_PUSH(sheet->layout->arena, &captions, read_caption(sheet, mark, label));
    }
    return captions;
}

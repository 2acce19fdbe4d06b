/* Finds display formulas. One starts from a line that states a relation or has a number at the
 * margin, has few words, and is set off from the running text. It takes in the wordless lines
 * around it, and is cut after each number if it has several. */
#include "layout/steps.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "layout/placed.h"

#include <uchar.h>

enum {
    MAX_WORDS = 3,
    MAX_WORDS_IF_NUMBERED = 9,
    MAX_LABEL_BYTES = 10,
    MARGIN_SEARCH_LINES = 12,
};

/* In ems. */
static const float DISPLAY_INDENT = 1.7F;
static const float ROW_INDENT = 1.5F;
static const float LABEL_GAP = 0.45F;
static const float LABEL_REACH = 3.0F; /* from the right margin */
static const float ROW_GAP = 1.5F;

static const float DISPLAY_SKIP = 1.35F; /* times the leading */
static const float MIN_SIZE = 0.75F;     /* times the body's; smaller text labels a chart */

static const char32_t RELATIONS[] = U"=<>≤≥≈≃≅≡≠∼∝∈⊂⊆←→↦⇒⇔≜≔⩽⩾∑∏∫";

static bool states_relation(const Line *line)
{
    for (size_t at = 0; at < line->text.len;) {
        Rune rune = utf8_next(line->text, &at);
        for (size_t i = 0; (rune >= 0x2190 || (rune >= '<' && rune <= '>')) && RELATIONS[i]; i++)
            if ((Rune)RELATIONS[i] == rune)
                return true;
    }
    return false;
}

/* Words of the language, and not variables or the names of functions. */
static size_t count_words(const Line *line)
{
    size_t count = 0;
    VEC_EACH (const Word, word, &line->words) {
        bool stands_alone = word->end == line->text.len || line->text.ptr[word->end] == ' ';
        count += word->letters > 1 && word->script == SCRIPT_NONE && stands_alone && !word->math;
    }
    return count;
}

static bool has_math(const Line *line)
{
    VEC_EACH (const Word, word, &line->words)
        if (word->math || word->script != SCRIPT_NONE)
            return true;
    return false;
}

/* The margins of the nearest running text in the line's column. */
static Box margins_at(const Layout *layout, size_t index)
{
    const Line *line = &layout->lines.items[index];
    Box margins = {0};
    size_t end = MIN(index + MARGIN_SEARCH_LINES, layout->lines.count);
    for (size_t i = index - MIN(index, MARGIN_SEARCH_LINES); i < end; i++) {
        const Line *other = &layout->lines.items[i];
        if (other->page == line->page && box_overlap_x(other->column, line->column) > 0 &&
            line_is_prose(other) && style_same_size(other->style, layout->body.style))
            margins = box_union(margins, other->box);
    }
    return box_is_empty(margins) ? line->column : margins;
}

/* The first word of a number such as "(3)" or "(A.2b)" that ends the line at the margin; or NULL.
 */
static const Word *find_label(const Layout *layout, size_t index)
{
    const Line *line = &layout->lines.items[index];
    if (str_last(line->text) != ')')
        return NULL;
    const Word *word = VEC_LAST(&line->words);
    while (word > line->words.items && str_first(word->printed->text) != '(')
        word--;
    Str text = str_skip(line->text, word->start);
    float em = line->style.size;
    bool apart = word == line->words.items ||
                 word->printed->box.left - word[-1].printed->box.right > LABEL_GAP * em;
    return apart && text.len <= MAX_LABEL_BYTES &&
                   regex_test(layout->arena, "^\\((?:[A-Z][.-]?)?\\d{1,3}(?:[.-]\\d+)*[a-z]?\\)$",
                              text) &&
                   line->box.right > margins_at(layout, index).right - LABEL_REACH * em
               ? word
               : NULL;
}

static bool is_free(const Line *line)
{
    return line->role == LINE_TEXT && line->taken == 0 && line->direction == PDF_RIGHTWARD &&
           !names_is_bullet(line->text) && count_words(line) <= MAX_WORDS_IF_NUMBERED;
}

/* Whether it is the next line of a paragraph, at whatever margin that has. */
static bool runs_on(const Layout *layout, size_t index)
{
    const Line *line = &layout->lines.items[index];
    if (index == 0 || count_words(line - 1) <= MAX_WORDS)
        return false;
    return line_is_under(line, line - 1) &&
           line->baseline - line[-1].baseline < DISPLAY_SKIP * layout->body.leading &&
           line->box.left < line[-1].box.left + DISPLAY_INDENT * line->style.size;
}

static bool is_indented(const Layout *layout, size_t index, float ems)
{
    return layout->lines.items[index].box.left >
           margins_at(layout, index).left + ems * layout->body.style.size;
}

/* A formula as wide as its column has no indent, but still has space above and below. */
static bool stands_clear(const Layout *layout, size_t index)
{
    const Line *line = &layout->lines.items[index];
    float skip = DISPLAY_SKIP * layout->body.leading;
    return index > 0 && index + 1 < layout->lines.count && count_words(line) <= 1 &&
           line->baseline - line[-1].baseline > skip && line[1].baseline - line->baseline > skip;
}

static bool starts_formula(const Layout *layout, size_t index)
{
    const Line *line = &layout->lines.items[index];
    if (!is_free(line) || line->style.size < MIN_SIZE * layout->body.style.size)
        return false;
    if (find_label(layout, index))
        return states_relation(line) || has_math(line) || line->words.count == 1;
    return states_relation(line) && count_words(line) <= MAX_WORDS && has_math(line) &&
           !runs_on(layout, index) &&
           (is_indented(layout, index, DISPLAY_INDENT) || stands_clear(layout, index));
}

/* Whether a line next to a formula that covers `box` is more of it. */
static bool extends_formula(const Layout *layout, size_t index, const Line *member, Box box)
{
    const Line *line = &layout->lines.items[index];
    float gap = -box_overlap_y(line->box, box);
    if (!is_free(line) || line->page != member->page ||
        box_overlap_x(line->column, member->column) <= 0 || gap > ROW_GAP * layout->body.style.size)
        return false;
    if (starts_formula(layout, index))
        return true;
    size_t words = count_words(line);
    if (gap < 0)
        return words <= MAX_WORDS || lines_share_row(line, member);
    if (words > MAX_WORDS || runs_on(layout, index))
        return false;
    if (words == 0 && states_relation(line))
        return true;
    return (words == 0 || has_math(line)) && is_indented(layout, index, ROW_INDENT);
}

/* Moves a line's number to `label`, and says whether anything else is on the line. */
static bool take_label(Line *line, const Word *word, Str *label)
{
    *label = str_skip(line->text, word->start);
    if (word == line->words.items)
        return false;
    line->text = str_trim(str_slice(line->text, 0, word->start));
    line->words.count = (size_t)(word - line->words.items);
    return true;
}

static void add_formula(Layout *layout, size_t first, size_t end)
{
    LineList rows = {0};
    Str label = {0};
    for (size_t i = first; i < end; i++) {
        Line *line = &layout->lines.items[i];
        const Word *word = find_label(layout, i);
        if (!word || take_label(line, word, &label))
            VEC_PUSH(layout->arena, &rows, line);
    }
    if (rows.count == 0)
        return;
    for (size_t i = first; i < end; i++)
        layout->lines.items[i].role = LINE_DISPLAY;
    PlacedBlock placed = placed_from_rows(layout, BLOCK_FORMULA, &rows);
    placed.block.label = label;
    VEC_PUSH(layout->arena, &layout->blocks, placed);
}

static void add_formulas(Layout *layout, size_t first, size_t end)
{
    size_t labelled = SIZE_MAX;
    for (size_t i = first; i < end; i++) {
        if (!find_label(layout, i))
            continue;
        if (labelled != SIZE_MAX) {
            add_formula(layout, first, labelled + 1);
            first = labelled + 1;
        }
        labelled = i;
    }
    add_formula(layout, first, end);
}

void formulas_find(Layout *layout)
{
    const Line *lines = layout->lines.items;
    size_t done = 0;
    for (size_t seed = 0; seed < layout->lines.count; seed++) {
        if (seed < done || !starts_formula(layout, seed))
            continue;
        size_t first = seed, end = seed + 1;
        Box box = lines[seed].box;
        while (first > done && extends_formula(layout, first - 1, &lines[seed], box))
            box = box_union(box, lines[--first].box);
        while (end < layout->lines.count && extends_formula(layout, end, &lines[seed], box))
            box = box_union(box, lines[end++].box);
        add_formulas(layout, first, end);
        done = end;
    }
}

/* Finds display formulas. One starts from a line of mathematics with few words, that is centred or
 * set off from the running text, or has a number at the margin. It takes in the wordless lines
 * around it, and is cut after each number if it has several. */
#include "layout/steps.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "layout/maths/display.h"
#include "layout/maths/inline.h"
#include "layout/placed.h"
#include "layout/prose/lists.h"

#include "base/system.h"
#include <math.h>

enum {
    MAX_WORDS = 3,
    MAX_WORDS_IF_NUMBERED = 9,
    MAX_LABEL_BYTES = 14,
    MAX_LABEL_WORDS = 4,
    MARGIN_SEARCH_LINES = 12,
};

/* In ems. */
static const float DISPLAY_INDENT = 1.7F;
static const float ROW_INDENT = 1.5F;
static const float LABEL_GAP = 0.45F;
static const float LABEL_REACH = 3.0F; /* from the right margin */
static const float MIN_WIDTH = 5;      /* of one with no relation, that is not centred */
static const float ROW_GAP = 1.5F;

static const float DISPLAY_SKIP = 1.35F; /* times the leading */
static const float MIN_SIZE = 0.75F;     /* times the body's; smaller text labels a chart */

static const char LABEL[] =
    "^\\((?:(?:[A-Z]{1,3}[.-]?)?\\d{1,3}(?:[.-]\\d+)*\\.?[a-z]?(?:\\^?[′'’])*|"
    "[∗*⋆†‡♯]{1,3}|\\\\(?:star|dagger))\\)$";
static const char32_t END_OF_PROOF[] = U"□■∎◻";
static const char32_t RELATIONS[] = U"=<>≤≥≈≃≅≡≠∼∝∈⊂⊆←→↦⇒⇔≜≔⩽⩾∑∏∫";

static bool states_relation(const Line *line)
{
    VEC_EACH (const Word, word, &line->words) {
        Str text = word->formula ? S("") : word->printed->text;
        if (word->formula && word->formula->states_relation)
            return true;
        for (size_t at = 0; at < text.len;)
            if (rune_is_any(utf8_next(text, &at), RELATIONS))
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

static bool reads_as_label(const Layout *layout, const Line *line, const Word *first,
                           const Word *last)
{
    Str text = str_slice(line->text, first->start, last->end);
    return text.len <= MAX_LABEL_BYTES && str_first(text) == '(' && str_last(text) == ')' &&
           regex_test(layout->arena, LABEL, text);
}

static bool are_apart(const Line *line, const Word *before, const Word *after)
{
    float gap = (after->printed->box.left - before->printed->box.right) / line->style.size;
    return gap > LABEL_GAP ||
           (count_words(line) == 0 && line_has_formula(line) && after->printed->space_before);
}

/* The words of a line that are a formula's number. */
typedef struct {
    size_t first, end;
} LabelWords;

/* A number such as "(3)" or "(A.2b)" stands at either margin, or alone on its line. */
static LabelWords find_label(const Layout *layout, size_t index)
{
    const Line *line = &layout->lines.items[index];
    const Word *words = line->words.items, *last = VEC_LAST(&line->words), *word = last;
    float reach = LABEL_REACH * line->style.size;
    while (word > words && last - word < MAX_LABEL_WORDS && str_first(word->printed->text) != '(')
        word--;
    if ((word == words || are_apart(line, word - 1, word)) &&
        reads_as_label(layout, line, word, last) &&
        line->box.right > margins_at(layout, index).right - reach)
        return (LabelWords){(size_t)(word - words), line->words.count};
    for (word = words;
         word < last && word - words < MAX_LABEL_WORDS && str_last(word->printed->text) != ')';)
        word++;
    bool is_set_off = word == last || (word[1].starts_cell && line_has_formula(line));
    if (is_set_off && reads_as_label(layout, line, words, word) &&
        line->box.left < margins_at(layout, index).left + line->style.size / 4)
        return (LabelWords){0, (size_t)(word - words) + 1};
    return (LabelWords){0};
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

/* A formula that is too long for its column may be scaled down, as far as the labels of a chart. */
static bool is_large_enough(const Layout *layout, const Line *line)
{
    return line->style.size >= MIN_SIZE * layout->body.style.size ||
           (line_has_formula(line) && box_width(line->box) > layout->body.column_width / 3);
}

static bool is_centred(const Layout *layout, size_t index)
{
    const Line *line = &layout->lines.items[index];
    Box margins = margins_at(layout, index);
    float left = line->box.left - margins.left, right = margins.right - line->box.right;
    return MIN(left, right) > line->style.size && fabsf(left - right) < line->style.size;
}

/* A formula that fills its line has its number on the next. */
static bool has_label_below(const Layout *layout, size_t index)
{
    const Line *line = &layout->lines.items[index];
    return index + 1 < layout->lines.count && line_has_formula(line) && line[1].letters <= 1 &&
           line[1].page == line->page && line[1].box.top < line->box.bottom + line->style.size &&
           find_label(layout, index + 1).end - find_label(layout, index + 1).first ==
               line[1].words.count;
}

static bool starts_formula(const Layout *layout, size_t index)
{
    const Line *line = &layout->lines.items[index];
    if (!is_free(line) || !is_large_enough(layout, line))
        return false;
    LabelWords label = find_label(layout, index);
    if (label.end)
        return states_relation(line) || has_math(line) ||
               (label.end - label.first == line->words.count &&
                line->box.left > margins_at(layout, index).left + line->style.size);
    bool is_item = lists_marker(line) == MARKER_COUNTER && line->letters > 1;
    if (!has_math(line) || runs_on(layout, index) || is_item)
        return false;
    if (has_label_below(layout, index))
        return true;
    if (line_has_formula(line) && is_centred(layout, index))
        return true;
    bool is_all_formula = line_has_formula(line) && line->letters == 0 && line->cells == 1 &&
                          box_width(line->box) > MIN_WIDTH * line->style.size;
    return (states_relation(line) || is_all_formula) && count_words(line) <= MAX_WORDS &&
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
    if (find_label(layout, index).end)
        return true;
    if (words > 0 && !is_indented(layout, index, ROW_INDENT) && !lines_share_row(line, member))
        return false;
    if (gap < 0)
        return words <= MAX_WORDS || lines_share_row(line, member);
    if (words > MAX_WORDS || runs_on(layout, index))
        return false;
    if (words == 0 && states_relation(line))
        return true;
    return (words == 0 || has_math(line)) && is_indented(layout, index, ROW_INDENT);
}

/* Takes a line's number out of it, and the box that may end a proof after it. */
static Str take_label(const Layout *layout, size_t index)
{
    Line *line = &layout->lines.items[index];
    LabelWords label = find_label(layout, index);
    Words *words = &line->words;
    Str text = label.end ? str_slice(line->text, words->items[label.first].start,
                                     words->items[label.end - 1].end)
                         : (Str){0};
    words->count -= label.end - label.first;
    words->items += label.first ? 0 : label.end;
    const Word *last = words->count ? VEC_LAST(words) : NULL;
    if (last && rune_is_any(utf8_first(last->printed->text), END_OF_PROOF) &&
        (words->count == 1 || are_apart(line, last - 1, last)))
        words->count--;
    return text;
}

static void add_formula(Layout *layout, size_t first, size_t end)
{
    LineList rows = {0};
    Str label = {0};
    for (size_t i = first; i < end; i++) {
        Line *line = &layout->lines.items[i], whole = *line;
        Str own = take_label(layout, i);
        label = own.len ? own : label;
        if (line->words.count == 0) {
            *line = whole;
            continue;
        }
        if (line->words.count < whole.words.count)
            line_compose(layout->arena, layout->pdf, line);
        VEC_PUSH(layout->arena, &rows, line);
    }
    if (rows.count == 0)
        return;
    for (size_t i = first; i < end; i++)
        layout->lines.items[i].role = LINE_DISPLAY;
    PlacedBlock placed = display_read(layout, &rows);
    placed.block.label = label;
    for (size_t i = first; i < end; i++)
        placed.block.box = box_union(placed.block.box, layout->lines.items[i].box);
    VEC_PUSH(layout->arena, &layout->blocks, placed);
}

static void add_formulas(Layout *layout, size_t first, size_t end)
{
    size_t labelled = SIZE_MAX;
    for (size_t i = first; i < end; i++) {
        if (!find_label(layout, i).end)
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

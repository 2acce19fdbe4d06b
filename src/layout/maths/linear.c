/* Writes stacked mathematics on one line. A fraction, a root, or an operator with limits is a run
 * of words drawn one after another, and is folded into a single word on the baseline of its
 * neighbours: (a + b)/2, √(1 − x), ∑_{i=1}^n. Narrow bars go first, so inner parts fold before the
 * parts that hold them. */
#include "layout/maths/linear.h"

#include "base/utf8.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* Each bar takes a pass over its page, so these keep the work linear. */
    MAX_BARS = 1000,
    MAX_BARS_TIMES_WORDS = 10000000,
    MAX_TRIES_A_BAR = 32,
    MAX_PART_WORDS = 120,
    MAX_PART_BYTES = 1000,
};

/* In ems. */
static const float AXIS = 0.25F; /* of a fraction's bar above the baseline */
static const float BAR_SLACK = 0.4F;
static const float BAR_OVERHANG = 0.15F; /* a comma after a fraction reaches further */
static const float FACTOR_GAP = 0.32F;
static const float BAR_REACH = 1.9F;     /* to the baseline of what is set on or under it */
static const float BAR_CLEARANCE = 0.1F; /* an underline is closer to its text */
static const float NEIGHBOUR_GAP = 0.8F;
static const float LIMIT_SIZE = 0.88F;
static const float LIMIT_SHIFT = 0.5F;
static const float LIMIT_REACH = 2.0F;
static const float ASCENT = 0.78F;

static const float MAX_BAR_POINTS = 330;
static const float MAX_BAR_THICKNESS_POINTS = 1.5F;

static const char *const OPERATORS[] = {"∑",   "∏",   "∫",   "∪",   "∩",   "⋃",      "⋂",
                                        "lim", "max", "min", "sup", "inf", "argmax", "argmin"};

/* A page's words in the order they are drawn, as a ring through one atom that has no word. */
typedef struct FormulaAtom {
    const PdfWord *word;
    struct FormulaAtom *previous, *next;
    PdfDirection direction;
    bool starts_line;
} FormulaAtom;

/* Neighbouring atoms; it is empty if `first` is NULL. */
typedef struct {
    FormulaAtom *first, *last;
    Box box;
    size_t count;
} FormulaPart;

static FormulaAtom *ring_of(Arena *arena, const PdfPage *page)
{
    FormulaAtom *ring = NEW_ARRAY(arena, FormulaAtom, pdf_page_word_count(page) + 1), *atom = ring;
    VEC_EACH (const PdfLine, piece, &page->lines) {
        for (size_t i = 0; i < piece->word_count; i++, atom++) {
            atom->next = atom + 1;
            atom[1] = (FormulaAtom){&piece->words[i], atom, ring, piece->direction, i == 0};
        }
    }
    atom->next = ring;
    ring->previous = atom;
    return ring;
}

static Line line_of(const Layout *layout, FormulaAtom *first, size_t count)
{
    Line line = {.direction = first->direction};
    line.words.items = NEW_ARRAY(layout->arena, Word, count);
    line.words.count = line.words.capacity = count;
    for (size_t i = 0; i < count; i++, first = first->next)
        line.words.items[i].printed = first->word;
    line_compose(layout->arena, layout->pdf, &line);
    return line;
}

static float centre_of(Box box)
{
    return (box.left + box.right) / 2;
}

/* The words from `start` on, or back, that lie in `room` and are no larger than `size`. */
static FormulaPart gather(FormulaAtom *start, bool forward, Box room, float size)
{
    FormulaPart part = {0};
    size_t bytes = 0;
    for (FormulaAtom *atom = start; atom->word; atom = forward ? atom->next : atom->previous) {
        const PdfWord *word = atom->word;
        if (atom->direction != PDF_RIGHTWARD || word->size > size || word->box.left < room.left ||
            word->box.right > room.right || word->baseline < room.top ||
            word->baseline > room.bottom)
            break;
        bytes += word->text.len;
        if (++part.count > MAX_PART_WORDS || bytes > MAX_PART_BYTES)
            return (FormulaPart){0};
        part.first = forward ? start : atom;
        part.last = forward ? atom : start;
        part.box = box_union(part.box, word->box);
    }
    return part;
}

static bool is_sign(Rune rune)
{
    return rune == '+' || rune == '-' || rune == '=' || rune == U'−' || rune == U'·' ||
           rune == U'×';
}

/* Puts one word, set like `model`, in place of the atoms from `first` to `last`. */
static void fold(const Layout *layout, FormulaAtom *first, FormulaAtom *last, Str text,
                 PdfWord model)
{
    PdfWord *word = NEW(layout->arena, PdfWord);
    *word = model;
    word->text = text;
    const PdfWord *before = first->previous->word;
    word->space_before = first->word->space_before ||
                         (before && before->space_before && is_sign(utf8_last(before->text)));
    word->box.top = word->baseline - ASCENT * word->size;
    word->box.bottom = word->box.top + word->size;
    for (const FormulaAtom *atom = first; atom != last->next; atom = atom->next) {
        word->box.left = MIN(word->box.left, atom->word->box.left);
        word->box.right = MAX(word->box.right, atom->word->box.right);
        if (layout->pdf->fonts.items[atom->word->font].math)
            word->font = atom->word->font;
    }
    first->word = word;
    first->next = last->next;
    first->next->previous = first;
}

static void set_apart(Arena *arena, FormulaAtom *atom)
{
    if (!atom->word)
        return;
    PdfWord *word = NEW(arena, PdfWord);
    *word = *atom->word;
    word->space_before = true;
    atom->word = word;
}

/* Whether a space or a sign stands outside all brackets. */
static bool is_compound(Str text)
{
    int depth = 0;
    for (size_t at = 0; at < text.len;) {
        Rune rune = utf8_next(text, &at);
        depth += (rune == '(' || rune == '{' || rune == '[') -
                 (rune == ')' || rune == '}' || rune == ']');
        if (depth == 0 && (rune == ' ' || rune == '/' || is_sign(rune)))
            return true;
    }
    return false;
}

/* As "2π" and "xy" are, but not "20", "log" or "d_k". */
static bool is_product(const Line *part)
{
    size_t factors = 0;
    VEC_EACH (const Word, word, &part->words) {
        Str text = word->printed->text;
        if (word->script != SCRIPT_NONE)
            continue;
        if (str_starts(text, S("√")))
            factors++;
        else if (word->math)
            factors += word->letters + ascii_is_digit(str_first(text));
        else
            factors += (size_t)(word->letters > 0) + ascii_is_digit(str_first(text));
    }
    return factors > 1;
}

static Str bracketed(Arena *arena, Str text, bool needed)
{
    return needed ? str_format(arena, "(%.*s)", STR_ARG(text)) : text;
}

static Str as_operand(const Layout *layout, const Line *part)
{
    return bracketed(layout->arena, part->text, is_compound(part->text) || is_product(part));
}

static Box room_under(Box bar, float em)
{
    return (Box){bar.left - BAR_SLACK * em, bar.bottom, bar.right + BAR_OVERHANG * em,
                 bar.bottom + BAR_REACH * em};
}

static bool fold_root(const Layout *layout, FormulaAtom *sign, Box bar)
{
    PdfWord model = *sign->word;
    if (!str_ends(model.text, S("√")) || fabsf(model.box.right - bar.left) > BAR_SLACK * model.size)
        return false;
    Box room = room_under(bar, model.size);
    room.bottom += model.size;
    FormulaPart under = gather(sign->next, true, room, INFINITY);
    /* Punctuation may be one word with the end of the radicand. */
    const PdfWord *cut = under.first ? under.last->next->word : NULL;
    if (cut && cut->box.left > under.box.left &&
        cut->box.left < bar.right - BAR_SLACK * model.size) {
        under.last = under.last->next;
        under.count++;
    }
    if (!under.first)
        return false;
    Line radicand = line_of(layout, under.first, under.count);
    const PdfWord *after = under.last->next->word;
    bool runs_on = after && rune_is_alnum(utf8_first(after->text)) && !after->space_before &&
                   after->box.left > under.box.left;
    Str operand =
        runs_on ? bracketed(layout->arena, radicand.text, true) : as_operand(layout, &radicand);
    model.baseline = radicand.baseline;
    fold(layout, sign, under.last,
         str_format(layout->arena, "%.*s%.*s", STR_ARG(model.text), STR_ARG(operand)), model);
    return true;
}

/* Whether a word stands next to a fraction, on the baseline that its bar implies. */
static bool stands_beside(const PdfWord *word, Box bar)
{
    return word && box_overlap_x(word->box, bar) > -NEIGHBOUR_GAP * word->size &&
           fabsf(word->baseline - AXIS * word->size - bar.bottom) < AXIS * word->size / 2;
}

/* Whether a fraction needs brackets, lest a factor after it or a number before it join a part. */
static bool touches_factor(const PdfWord *before, const PdfWord *after, const PdfWord *first,
                           Box bar)
{
    if (stands_beside(before, bar) && !first->space_before &&
        ascii_is_digit(str_last(before->text)))
        return true;
    return after && (stands_beside(after, bar) || str_starts(after->text, S("√"))) &&
           fabsf(after->box.left - bar.right) < FACTOR_GAP * after->size &&
           !ascii_is_any(str_first(after->text), ".,;:)]}|") && !is_sign(utf8_first(after->text));
}

/* A fraction's parts are centred on its bar, which is as wide as the wider of them. */
static bool fits_bar(FormulaPart over, FormulaPart under, Box bar, float em)
{
    float slack = BAR_SLACK * em;
    return over.first && under.first && fabsf(centre_of(over.box) - centre_of(bar)) < slack &&
           fabsf(centre_of(under.box) - centre_of(bar)) < slack &&
           box_width(bar) - box_width(box_union(over.box, under.box)) < 2 * slack;
}

static bool fold_fraction(const Layout *layout, FormulaAtom *last_over, Box bar)
{
    Arena *arena = layout->arena;
    float em = MAX(last_over->word->size, last_over->next->word->size);
    Box room = room_under(bar, em);
    FormulaPart under = gather(last_over->next, true, room, INFINITY);
    room = (Box){room.left, bar.top - BAR_REACH * em, room.right, bar.top};
    FormulaPart over = gather(last_over, false, room, INFINITY);
    if (!fits_bar(over, under, bar, em))
        return false;
    Line top = line_of(layout, over.first, over.count);
    Line bottom = line_of(layout, under.first, under.count);
    if (top.cells > 1 || bottom.cells > 1) /* the bar is a rule in a table */
        return false;
    if (top.baseline > bar.top - BAR_CLEARANCE * em ||
        (line_is_prose(&top) && top.baseline > bar.top - AXIS * em))
        return false;

    const PdfWord *before = over.first->previous->word, *after = under.last->next->word;
    PdfWord model = *over.first->word;
    model.size = stands_beside(before, bar)  ? before->size
                 : stands_beside(after, bar) ? after->size
                                             : top.style.size;
    model.baseline = bar.bottom + AXIS * model.size;
    model.box = bar;
    Str numerator = bracketed(arena, top.text, is_compound(top.text));
    Str denominator = as_operand(layout, &bottom);
    Str text = str_format(arena, "%.*s/%.*s", STR_ARG(numerator), STR_ARG(denominator));
    bool joined = touches_factor(before, after, over.first->word, bar);
    fold(layout, over.first, under.last, bracketed(arena, text, joined), model);
    if (after && is_sign(utf8_first(after->text)))
        set_apart(arena, over.first->next);
    return true;
}

static void fold_bar(const Layout *layout, FormulaAtom *ring, Box bar)
{
    size_t tries = 0;
    for (FormulaAtom *atom = ring->next; atom->word && atom->next->word; atom = atom->next) {
        const PdfWord *next = atom->next->word;
        if (next->baseline < bar.bottom || next->baseline > bar.bottom + BAR_REACH * next->size ||
            box_overlap_x(next->box, bar) <= 0)
            continue;
        bool over = atom->word->baseline < bar.top;
        tries += over || str_ends(atom->word->text, S("√"));
        if (tries > MAX_TRIES_A_BAR || fold_root(layout, atom, bar) ||
            (over && fold_fraction(layout, atom, bar)))
            return;
    }
}

static int compare_widths(const void *left, const void *right)
{
    float a = box_width(*(const Box *)left), b = box_width(*(const Box *)right);
    return (a > b) - (a < b);
}

static Boxes bars_of(Arena *arena, const PdfPage *page)
{
    size_t most = MIN(MAX_BARS, MAX_BARS_TIMES_WORDS / (pdf_page_word_count(page) + 1));
    Boxes bars = {0};
    VEC_EACH (const Box, rule, &page->rules)
        if (box_height(*rule) < MAX_BAR_THICKNESS_POINTS && box_width(*rule) < MAX_BAR_POINTS &&
            bars.count < most)
            VEC_PUSH(arena, &bars, *rule);
    if (bars.items)
        qsort(bars.items, bars.count, sizeof(Box), compare_widths);
    return bars;
}

/* The smaller words that are centred over or under an operator. */
static FormulaPart find_limit(FormulaAtom *sign, bool under)
{
    const PdfWord *word = sign->word;
    float near = LIMIT_SHIFT * word->size, far = LIMIT_REACH * word->size;
    Box room = {-INFINITY, under ? word->baseline + near : word->baseline - far, INFINITY,
                under ? word->baseline + far : word->baseline - near};
    FormulaPart limit =
        gather(under ? sign->next : sign->previous, under, room, LIMIT_SIZE * word->size);
    return limit.first && box_overlap_x(limit.box, word->box) > 0 &&
                   centre_of(limit.box) < word->box.right
               ? limit
               : (FormulaPart){0};
}

static void add_limit(const Layout *layout, Buf *text, char mark, FormulaPart limit)
{
    if (!limit.first)
        return;
    Str script = line_of(layout, limit.first, limit.count).text;
    if (utf8_length(script) > 1)
        buf_format(text, "%c{%.*s}", mark, STR_ARG(script));
    else
        buf_format(text, "%c%.*s", mark, STR_ARG(script));
}

static void fold_limits(const Layout *layout, FormulaAtom *ring)
{
    for (FormulaAtom *atom = ring->next; atom->word && atom->next->word; atom = atom->next) {
        if (atom->next->word->size > LIMIT_SIZE * atom->word->size ||
            str_lookup(atom->word->text, OPERATORS, COUNT_OF(OPERATORS)) < 0)
            continue;
        FormulaPart under = find_limit(atom, true), over = find_limit(atom, false);
        if (!under.first)
            continue;
        Buf text = buf_new(layout->arena);
        buf_add(&text, atom->word->text);
        add_limit(layout, &text, '_', under);
        add_limit(layout, &text, '^', over);
        PdfWord model = *atom->word;
        atom = over.first ? over.first : atom;
        fold(layout, atom, under.last, buf_str(&text), model);
        set_apart(layout->arena, atom->next);
    }
}

void maths_read_page(Layout *layout, int number)
{
    const PdfPage *page = &layout->pdf->pages.items[number - 1];
    FormulaAtom *ring = ring_of(layout->arena, page);
    fold_limits(layout, ring);
    Boxes bars = bars_of(layout->arena, page);
    VEC_EACH (const Box, bar, &bars)
        fold_bar(layout, ring, *bar);
    for (FormulaAtom *first = ring->next, *end = NULL; first->word; first = end) {
        size_t count = 1;
        for (end = first->next; end->word && !end->starts_line; end = end->next)
            count++;
        Line line = line_of(layout, first, count);
        line.page = number;
        VEC_PUSH(layout->arena, &layout->lines, line);
    }
}

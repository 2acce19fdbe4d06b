/* A line's baseline is that of its main text. Smaller words off that baseline are super- or
 * subscripts, and its style is the one that most letters have. */
#include "layout/lines/line.h"

#include "base/utf8.h"

#include <math.h>

enum {
    MAX_STYLES = 8,         /* that are tallied in one line */
    MAX_SCRIPT_WORDS = 200, /* that are looked past for the word that they lead into */
    PROSE_MIN_LETTERS = 24,
    CAPITALS_MIN_LETTERS = 3,
    SMALL_LETTERS_IN_CAPITALS = 5, /* one in this many may be small, as in "RESULTS ON ImageNet" */
};

/* Distances are in ems of the line's size, unless they are named in points. */
static const float SCRIPT_MAX_SIZE = 0.88F;
static const float SCRIPT_MIN_SIZE = 0.45F; /* beside a drop capital, all text is smaller */
static const float SUPERSCRIPT_RISE = 0.2F;
static const float SUBSCRIPT_DROP = 0.08F;
static const float CELL_GAP = 1.4F;
static const float ITALIC_CORRECTION = 0.2F;
static const float WIDEST_FALSE_SPACE = 0.45F;
static const float ROW_TOLERANCE = 0.45F;
static const float SIZE_TOLERANCE_POINTS = 0.35F;

static uint32_t count_letters(Str text)
{
    uint32_t letters = 0;
    for (size_t at = 0; at < text.len;) {
        if ((unsigned char)text.ptr[at] < 0x80)
            letters += ascii_is_alpha(text.ptr[at++]);
        else
            letters += rune_is_letter(utf8_next(text, &at));
    }
    return letters;
}

/* Letters decide a style; other signs count only where there are none. */
static size_t weight_of(const Word *word)
{
    return 1 + (word->math ? 0 : 16 * (size_t)word->letters);
}

static bool printed_alike(const PdfWord *a, const PdfWord *b)
{
    return a->font == b->font && a->color == b->color &&
           fabsf(a->size - b->size) < SIZE_TOLERANCE_POINTS;
}

static Script script_of(const PdfWord *word, float baseline, float em)
{
    if (word->size > SCRIPT_MAX_SIZE * em || word->size < SCRIPT_MIN_SIZE * em)
        return SCRIPT_NONE;
    if (word->baseline < baseline - SUPERSCRIPT_RISE * em)
        return SCRIPT_SUPER;
    return word->baseline > baseline + SUBSCRIPT_DROP * em ? SCRIPT_SUB : SCRIPT_NONE;
}

/* Scripts have no say, though in a formula they may hold most of the letters. */
static const PdfWord *typical_word(const Word *words, size_t count)
{
    const PdfWord *samples[MAX_STYLES] = {words[0].printed};
    size_t weights[MAX_STYLES] = {0};
    size_t best = 0;
    const PdfWord *base = words[0].printed;
    for (size_t i = 0; i < count; i++) {
        if (script_of(words[i].printed, base->baseline, base->size) != SCRIPT_NONE)
            continue;
        base = words[i].printed;
        size_t slot = 0;
        while (slot < MAX_STYLES && samples[slot] &&
               !printed_alike(samples[slot], words[i].printed))
            slot++;
        if (slot == MAX_STYLES)
            continue;
        if (!samples[slot])
            samples[slot] = words[i].printed;
        weights[slot] += weight_of(&words[i]);
        if (weights[slot] > weights[best])
            best = slot;
    }
    return samples[best];
}

static bool in_capitals(const Word *words, size_t count)
{
    size_t capital = 0, small = 0;
    for (size_t i = 0; i < count && small < PROSE_MIN_LETTERS; i++) {
        Str text = words[i].printed->text;
        for (size_t at = 0; at < text.len && !words[i].math; at++) {
            capital += ascii_is_upper(text.ptr[at]);
            small += ascii_is_lower(text.ptr[at]);
        }
    }
    return capital >= CAPITALS_MIN_LETTERS && small * SMALL_LETTERS_IN_CAPITALS <= capital + small;
}

static Style style_of(const Pdf *pdf, const Word *words, size_t count, const PdfWord *typical)
{
    const PdfFont *font = &pdf->fonts.items[typical->font];
    Style style = {.size = typical->size,
                   .color = typical->color,
                   .font = typical->font,
                   .bold = font->bold,
                   .italic = font->italic,
                   .monospaced = font->monospaced,
                   .capitals = in_capitals(words, count)};
    /* Small capitals have the size of their initials. */
    for (size_t i = 0; style.capitals && i < count; i++)
        if (words[i].printed->font == style.font)
            style.size = MAX(style.size, words[i].printed->size);
    return style;
}

Style line_style_of(const Pdf *pdf, const Line *line, size_t first, size_t end)
{
    const Word *words = line->words.items + first;
    return style_of(pdf, words, end - first, typical_word(words, end - first));
}

/* Writes a word of a script. One that is smaller still, and off its baseline, is a script's own. */
static void write_word(Buf *text, Word *word, const PdfWord *base)
{
    Script inner = script_of(word->printed, base->baseline, base->size);
    bool braced = inner != SCRIPT_NONE && utf8_length(word->printed->text) > 1;
    if (inner != SCRIPT_NONE)
        buf_add_char(text, inner == SCRIPT_SUPER ? '^' : '_');
    else if (word->printed != base && word->printed->space_before)
        buf_add_char(text, ' ');
    if (braced)
        buf_add_char(text, '{');
    if (word->formula)
        buf_add_char(text, '$');
    word->start = (uint32_t)text->len;
    buf_add(text, word->printed->text);
    word->end = (uint32_t)text->len;
    if (word->formula)
        buf_add_char(text, '$');
    if (braced)
        buf_add_char(text, '}');
}

/* Writes the script, or the plain word, that starts at `first`, and returns the index after it. */
static size_t write_run(Buf *text, Words *words, size_t first)
{
    Word *items = words->items;
    Script script = items[first].script;
    size_t end = first + 1;
    while (script != SCRIPT_NONE && end < words->count && items[end].script == script &&
           !items[end].starts_cell)
        end++;
    bool braced =
        script != SCRIPT_NONE && (end > first + 1 || utf8_length(items[first].printed->text) > 1);
    if (script != SCRIPT_NONE)
        buf_add_char(text, script == SCRIPT_SUPER ? '^' : '_');
    if (braced)
        buf_add_char(text, '{');
    for (size_t i = first; i < end; i++)
        write_word(text, &items[i], items[first].printed);
    if (braced)
        buf_add_char(text, '}');
    return end;
}

/* The first word of a piece that was joined on has no `space_before`, so the gap decides. */
static bool follows_space(const Line *line, size_t index)
{
    const PdfWord *word = line->words.items[index].printed;
    const PdfWord *before = line->words.items[index - 1].printed;
    return word->space_before || (line->direction == PDF_RIGHTWARD &&
                                  word->box.left - before->box.right > line->style.size / 4);
}

/* A script belongs to the word before it, unless it leads into one, as in an isotope's name. */
static bool is_trailing_script(const Line *line, size_t index)
{
    const Word *words = line->words.items;
    size_t end = index, last = MIN(line->words.count, index + MAX_SCRIPT_WORDS);
    while (end < last && words[end].script != SCRIPT_NONE)
        end++;
    return end > index && (end == last || follows_space(line, end) ||
                           !rune_is_alnum(utf8_first(words[end].printed->text)));
}

/* The room that is left after a slanted letter or a script looks like a space, but is none. */
static bool is_false_space(const Line *line, size_t index)
{
    const Word *word = &line->words.items[index], *before = word - 1;
    if (word->formula || before->formula)
        return !word->printed->space_before && ascii_is_any(str_first(word->printed->text), ".,;");
    Str text = word->printed->text;
    bool stacked = before->script != SCRIPT_NONE && index > 1;
    float right = MAX(before->printed->box.right, before[stacked ? -1 : 0].printed->box.right);
    float gap = (word->printed->box.left - right) / line->style.size;
    if (gap > WIDEST_FALSE_SPACE)
        return false;
    bool symbol = before->script != SCRIPT_NONE ||
                  (before->math && rune_is_alnum(utf8_last(before->printed->text)));
    if (word->script != SCRIPT_NONE)
        return (symbol && gap < ITALIC_CORRECTION) || is_trailing_script(line, index);
    if (!symbol || str_contains(before->printed->text, S("_")))
        return symbol && ascii_is_any(str_first(text), ".,;");
    if (ascii_is_any(str_first(text), "([-"))
        return gap < ITALIC_CORRECTION;
    return ascii_is_any(str_first(text), ".,;)]}") && !ascii_is_digit(str_first(str_skip(text, 1)));
}

static Str write_text(Arena *arena, Line *line)
{
    Buf text = buf_new(arena);
    for (size_t i = 0; i < line->words.count; i = write_run(&text, &line->words, i))
        if (i > 0 && follows_space(line, i) && !is_false_space(line, i))
            buf_add_char(&text, ' ');
    return buf_str(&text);
}

void line_compose(Arena *arena, const Pdf *pdf, Line *line)
{
    line->box = (Box){0};
    line->letters = 0;
    VEC_EACH (Word, word, &line->words) {
        word->math = pdf->fonts.items[word->printed->font].math || word->formula;
        word->letters = word->formula ? 0 : count_letters(word->printed->text);
        line->letters += word->math ? 0 : word->letters;
        line->box = box_union(line->box, word->printed->box);
    }
    const PdfWord *typical = typical_word(line->words.items, line->words.count);
    line->baseline = typical->baseline;
    line->style = style_of(pdf, line->words.items, line->words.count, typical);
    line->cells = 1;
    VEC_EACH (Word, word, &line->words) {
        if (line->direction == PDF_RIGHTWARD)
            word->script = script_of(word->printed, line->baseline, line->style.size);
        word->starts_cell =
            word > line->words.items &&
            word->printed->box.left - word[-1].printed->box.right > CELL_GAP * line->style.size;
        line->cells += word->starts_cell;
    }
    line->text = write_text(arena, line);
}

Str line_rest(const Line *line)
{
    return str_skip(line->text, line->taken);
}

bool line_has_formula(const Line *line)
{
    VEC_EACH (const Word, word, &line->words)
        if (word->formula)
            return true;
    return false;
}

bool line_is_row(const Line *line)
{
    return line->cells > 2;
}

bool line_is_prose(const Line *line)
{
    return line->letters >= PROSE_MIN_LETTERS && !line_is_row(line) &&
           line->direction == PDF_RIGHTWARD;
}

bool line_ends_sentence(const Line *line)
{
    const Word *last = VEC_LAST(&line->words);
    while (last > line->words.items && last->script == SCRIPT_SUPER)
        last--;
    Str text = str_slice(line->text, 0, last->end);
    if (str_ends(text, S("”")))
        text.len -= S("”").len;
    text = str_trim_end(text, "\"')");
    return ascii_is_any(str_last(text), ".?!:") || str_ends(text, S("。"));
}

bool lines_share_row(const Line *a, const Line *b)
{
    return a->page == b->page && a->direction == PDF_RIGHTWARD && b->direction == PDF_RIGHTWARD &&
           fabsf(a->baseline - b->baseline) < ROW_TOLERANCE * MAX(a->style.size, b->style.size);
}

bool line_is_under(const Line *lower, const Line *upper)
{
    return lower->page == upper->page && lower->baseline > upper->baseline &&
           !lines_share_row(lower, upper) && box_overlap_x(lower->column, upper->column) > 0;
}

size_t lines_page_end(const Lines *lines, size_t first)
{
    size_t end = first;
    while (end < lines->count && lines->items[end].page == lines->items[first].page)
        end++;
    return end;
}

bool style_same_size(Style a, Style b)
{
    return fabsf(a.size - b.size) < SIZE_TOLERANCE_POINTS;
}

bool style_equal(Style a, Style b)
{
    return a.font == b.font && a.color == b.color && a.capitals == b.capitals &&
           style_same_size(a, b);
}

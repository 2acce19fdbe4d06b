/* Footnotes are the small text at the foot of a column, from the first line that opens with a mark.
 * A mark that is not raised counts only if the page calls it. A call is a superscript with a note's
 * label, on the note's page, that does not stand on a number or a variable. */
#include "layout/steps.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "layout/placed.h"

enum {
    MAX_NUMBER_DIGITS = 3,
    MAX_SIGN_BYTES = 9,
    MIN_CALLER_LETTERS = 3, /* "m" and "cm" take exponents */
};

static const float NOTE_SIZE = 0.96F; /* times the body's, at most */
static const float FOOT = 0.6F;       /* a share of the page, below which a column's notes end */
static const float NOTE_GAP = 2.2F;   /* ems from one baseline of a note to the next, at most */

static bool is_sign(Rune rune)
{
    return rune == '*' || rune == U'∗' || rune == U'†' || rune == U'‡' || rune == U'§' ||
           rune == U'¶' || rune == U'⋆';
}

static bool is_mark(Str text)
{
    int64_t number = 0;
    if (str_to_int(text, &number))
        return number > 0 && text.len <= MAX_NUMBER_DIGITS;
    return text.len <= MAX_SIGN_BYTES && is_sign(utf8_first(text)) && is_sign(utf8_last(text));
}

/* Whether a word is a whole superscript that follows a word or punctuation. */
static bool may_be_call(const Line *line, const Word *word)
{
    if (word->script != SCRIPT_SUPER || word == line->words.items || !is_mark(word->printed->text))
        return false;
    const Word *base = word - 1;
    if (base->script != SCRIPT_NONE || (word < VEC_LAST(&line->words) && word[1].script))
        return false;
    Str text = base->printed->text;
    if (ascii_is_any(str_last(text), ".,;:?!\"") || str_ends(text, S("”")))
        return true;
    if (base->math)
        return false;
    if (str_last(text) == ')' || str_last(text) == ']')
        return text.len > 2 || base == line->words.items || !base[-1].script;
    return base->letters >= MIN_CALLER_LETTERS || (base->letters == 0 && text.len == 4) ||
           rune_is_cjk(utf8_last(text));
}

/* The lines of one page. */
typedef struct {
    Line *lines;
    size_t count;
    Map calls;
} Page;

static Page page_at(const Layout *layout, size_t first)
{
    Page page = {&layout->lines.items[first], lines_page_end(&layout->lines, first) - first};
    for (const Line *line = page.lines; line < page.lines + page.count; line++)
        VEC_EACH (const Word, word, &line->words)
            if (may_be_call(line, word))
                map_add(layout->arena, &page.calls, word->printed->text);
    return page;
}

/* The mark that a line opens with, if any. */
static Str opening_mark(const Page *page, const Line *line)
{
    const Word *first = line->words.items;
    Str mark = str_trim_end(first->printed->text, ".");
    if (line->words.count < 2 || !is_mark(mark) || first[1].script == SCRIPT_SUPER)
        return (Str){0};
    return first->script == SCRIPT_SUPER || map_find(&page->calls, mark) ? mark : (Str){0};
}

static bool is_small(const Layout *layout, const Line *line)
{
    return line->role == LINE_TEXT && line->taken == 0 && line->direction == PDF_RIGHTWARD &&
           line->style.size < NOTE_SIZE * layout->body.style.size;
}

static bool ends_column(const Layout *layout, const Page *page, size_t index)
{
    const Line *line = &page->lines[index];
    if (line->box.bottom < FOOT * layout->pdf->pages.items[line->page - 1].height)
        return false;
    return index + 1 == page->count ||
           (!line_is_under(line + 1, line) && !lines_share_row(line + 1, line));
}

typedef struct {
    Str label;
    LineList lines;
} Note;

typedef VEC(Note) Notes;

static bool follows_closely(const Line *line, const Line *last)
{
    return line->baseline - last->baseline < NOTE_GAP * last->style.size;
}

/* Whether a column's small text opens with the rest of the note before. */
static bool takes_up_note(const Notes *notes, const Line *line)
{
    if (notes->count == 0)
        return false;
    const Line *last = *VEC_LAST(&VEC_LAST(notes)->lines);
    return line->page <= last->page + 1 && line_is_prose(last) && !line_ends_sentence(last) &&
           style_equal(line->style, last->style) && rune_is_lower(utf8_first(line->text));
}

static void read_notes(Layout *layout, const Page *page, size_t first, size_t end, Notes *notes)
{
    bool open = takes_up_note(notes, &page->lines[first]);
    for (Line *line = &page->lines[first]; line < &page->lines[end]; line++) {
        Str mark = opening_mark(page, line);
        if (mark.len > 0) {
            VEC_PUSH(layout->arena, notes, (Note){.label = mark});
            const Word *text = &line->words.items[1];
            line->taken = text->script ? text[-1].end : text->start - (text->formula != NULL);
        }
        open = mark.len > 0 ||
               (open && (line == &page->lines[first] || follows_closely(line, line - 1)));
        if (open) {
            line->role = LINE_FOOTNOTE;
            VEC_PUSH(layout->arena, &VEC_LAST(notes)->lines, line);
        }
    }
}

/* Small text right under a heading is a section, such as a numbered bibliography. */
static void read_page(Layout *layout, const Page *page, Notes *notes)
{
    for (size_t first = 0, end = 1; first < page->count; first = end++) {
        if (!is_small(layout, &page->lines[first]))
            continue;
        while (end < page->count && is_small(layout, &page->lines[end]) &&
               !ends_column(layout, page, end - 1))
            end++;
        if (first > 0 && page->lines[first - 1].role != LINE_HEADING &&
            ends_column(layout, page, end - 1))
            read_notes(layout, page, first, end, notes);
    }
}

void footnotes_find(Layout *layout)
{
    Notes notes = {0};
    for (size_t first = 0; first < layout->lines.count;) {
        Page page = page_at(layout, first);
        read_page(layout, &page, &notes);
        first += page.count;
    }
    VEC_EACH (const Note, note, &notes) {
        PlacedBlock placed = placed_from_lines(layout, BLOCK_FOOTNOTE, &note->lines);
        placed.block.label = note->label;
        VEC_PUSH(layout->arena, &layout->blocks, placed);
    }
}

static Str note_key(Arena *arena, int page, Str label)
{
    return str_format(arena, "%d %.*s", page, STR_ARG(label));
}

/* `uncalled` has 1 for each note that no mark has called yet. */
static void link_line(Layout *layout, Map *uncalled, Block *block, const Origin *origin)
{
    const Line *line = origin->line;
    VEC_EACH (const Word, word, &line->words) {
        if (word->start <= origin->line_offset || !may_be_call(line, word))
            continue;
        Str label = word->printed->text;
        size_t *waiting =
            map_slot(layout->arena, uncalled, note_key(layout->arena, line->page, label));
        size_t brace = line->text.ptr[word->start - 1] == '{';
        size_t start = placed_offset(origin, word) - 1 - brace;
        size_t end = start + 1 + label.len + 2 * brace;
        if (*waiting && end <= block->text.len) {
            block_add_span(layout->arena, block, (Span){SPAN_FOOTNOTE, start, end, label});
            *waiting = 0;
        }
    }
}

/* A mark after a formula looks like its exponent, and is known only by the note that it leaves
 * without a call. */
static void link_formulas(Layout *layout, Map *uncalled, Block *block)
{
    for (size_t i = 0; i < block->spans.count; i++) {
        Span *span = &block->spans.items[i];
        Match mark;
        if (span->type != SPAN_MATH ||
            !regex_find(layout->arena, "(?<=.)\\^(?|(\\d)|\\{(\\d\\d)\\})$",
                        str_slice(block->text, span->start, span->end), &mark))
            continue;
        Str key = note_key(layout->arena, block_page_at(block, span->start), mark.groups[1]);
        size_t *waiting = map_slot(layout->arena, uncalled, key);
        /* Squares and cubes are too common to be doubted. */
        bool is_power = ascii_is_any(block->text.ptr[span->end - 1], "23") &&
                        !ascii_is_digit(block->text.ptr[span->start + mark.start - 1]);
        if (!*waiting || is_power)
            continue;
        Span call = {SPAN_FOOTNOTE, span->start + mark.start, span->end, mark.groups[1]};
        span->end = call.start;
        block_add_span(layout->arena, block, call);
        *waiting = 0;
    }
}

void footnotes_link(Layout *layout)
{
    Map uncalled = {0};
    VEC_EACH (const PlacedBlock, note, &layout->blocks)
        if (note->block.type == BLOCK_FOOTNOTE)
            *map_slot(layout->arena, &uncalled,
                      note_key(layout->arena, note->block.page, note->block.label)) = 1;
    VEC_EACH (PlacedBlock, placed, &layout->blocks) {
        BlockType type = placed->block.type;
        if (uncalled.count > 0 && (type == BLOCK_PARAGRAPH || type == BLOCK_LIST_ITEM))
            VEC_EACH (const Origin, origin, &placed->origins)
                link_line(layout, &uncalled, &placed->block, origin);
    }
    VEC_EACH (PlacedBlock, placed, &layout->blocks)
        if (uncalled.count > 0 && placed->block.type == BLOCK_PARAGRAPH)
            link_formulas(layout, &uncalled, &placed->block);
}

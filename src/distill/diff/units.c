/* Prose is cut at the ends of sentences, and tables and code at the ends of lines. */
#include "distill/diff/units.h"

#include "base/regex.h"
#include "distill/wording.h"
#include "doc/label.h"
#include "doc/marks.h"
#include "doc/names.h"
#include "text/sentences.h"

/* A citation that no span marks, and the number in a cross-reference, which may both be renumbered.
 */
#define POINTER                                                   \
    "\\[[1-9]\\d{0,2}(?:[,–-] ?\\d{1,3})*\\]|"                  \
    "(?i)\\b(?:section|table|fig(?:ure|\\.)|eq(?:uation|\\.))s? " \
    "\\K\\(?[A-Z]?\\d{1,3}(?:\\.\\d+)*\\)?"
#define FORMULA_SIGN "\\\\[a-zA-Z]+|\\d+(?:\\.\\d+)?|\\S"

static void add_plain_words(Arena *arena, const Block *block, size_t start, size_t end,
                            DiffWords *words)
{
    Str text = str_slice(block->text, start, end);
    Wording wording = wording_read(arena, text);
    Match pointer = {0};
    bool has_pointer = regex_next(arena, POINTER, text, &pointer);
    for (size_t i = 0; i < wording.atoms.count; i++) {
        const Atom *atom = &wording.atoms.items[i];
        while (has_pointer && pointer.end <= atom->start)
            has_pointer = regex_next(arena, POINTER, text, &pointer);
        if (atom->type != ATOM_PUNCTUATION && !(has_pointer && pointer.start <= atom->start))
            VEC_PUSH(arena, words,
                     (DiffWord){atom->type == ATOM_NUMBER ? WORD_NUMBER : WORD_PLAIN,
                                wording_keys(&wording, (Stretch){i, i + 1}), start + atom->start,
                                start + atom->end});
    }
}

/* An author's name in a citation is a word like any other. */
static bool is_renumberable(Arena *arena, const Block *block, const Span *span)
{
    return span->type == SPAN_FOOTNOTE ||
           (span->type == SPAN_CITATION &&
            !regex_test(arena, "\\pL{2}|\\d{4}", str_slice(block->text, span->start, span->end)));
}

DiffWords units_words(Arena *arena, const Block *block, size_t start, size_t end)
{
    DiffWords words = {0};
    if (block->type == BLOCK_FORMULA) {
        for (Match sign = {0};
             regex_next(arena, FORMULA_SIGN, str_trim_end(block->text, " .,;"), &sign);)
            VEC_PUSH(arena, &words, (DiffWord){WORD_MATHS, sign.groups[0], sign.start, sign.end});
        return words;
    }
    VEC_EACH (const Span, span, &block->spans) {
        if (span->start >= end)
            break;
        if (span->end <= start || (span->type != SPAN_MATH && !is_renumberable(arena, block, span)))
            continue;
        add_plain_words(arena, block, start, MAX(start, span->start), &words);
        if (span->type == SPAN_MATH && span->start >= start)
            VEC_PUSH(
                arena, &words,
                (DiffWord){WORD_MATHS,
                           regex_replace(arena, "\\s+",
                                         str_slice(block->text, span->start, span->end), S("")),
                           span->start, span->end});
        start = MIN(span->end, end);
    }
    add_plain_words(arena, block, start, end, &words);
    return words;
}

Str units_key(Arena *arena, const DiffWords *words, size_t first, size_t end)
{
    Buf key = buf_new(arena);
    for (size_t i = first; i < end; i++) {
        buf_add(&key, words->items[i].key);
        if (words->items[i].type == WORD_NUMBER)
            buf_add_char(&key, ' ');
    }
    return buf_str(&key);
}

Str units_text(Arena *arena, const Block *block, size_t start, size_t end)
{
    Block part = block_slice(arena, block, start, end);
    return regex_replace(arena, "[\\t\\n]+", block_marked_text(arena, &part),
                         block->type == BLOCK_TABLE ? S(" | ") : S(" "));
}

static void add_unit(Arena *arena, DiffUnits *units, SpanWindow *window, DiffUnit unit)
{
    unit.end =
        unit.start + str_trim_end(str_slice(unit.block->text, unit.start, unit.end), " \t\n").len;
    Block view = block_in_window(arena, window, unit.block, unit.start, unit.end);
    unit.words = units_words(arena, &view, unit.start, unit.end);
    unit.key = units_key(arena, &unit.words, 0, unit.words.count);
    if (unit.key.len)
        VEC_PUSH(arena, units, unit);
}

static void add_sentences(Arena *arena, DiffUnits *units, DiffUnit whole)
{
    Str text = str_slice(whole.block->text, 0, whole.end);
    SpanWindow window = {0};
    for (DiffUnit unit = whole; unit.start < whole.end; unit.start = unit.end) {
        unit.end = sentence_end(text, unit.start);
        add_unit(arena, units, &window, unit);
    }
}

static void add_lines(Arena *arena, DiffUnits *units, DiffUnit whole)
{
    SpanWindow window = {0};
    for (DiffUnit unit = whole; unit.start < whole.end; unit.start = unit.end + 1) {
        Str rest = str_skip(whole.block->text, unit.start);
        unit.end = unit.start + str_cut(&rest, '\n').len;
        add_unit(arena, units, &window, unit);
    }
}

static void add_block(Arena *arena, DiffUnits *units, const Section *section, Str place,
                      const Block *block)
{
    DiffUnit unit = {DIFF_SENTENCE, section, place, block, 0, block->text.len};
    if (block->type == BLOCK_FORMULA) {
        unit.type = DIFF_DISPLAY;
        unit.place = block->label.len ? label_name(arena, block) : place;
        add_unit(arena, units, &(SpanWindow){0}, unit);
    } else if (block->type == BLOCK_CODE) {
        add_lines(arena, units, unit);
    } else if (block_takes_caption(block)) {
        unit.place = block->label.len ? block->label : place;
        DiffUnit rows = {
            DIFF_ROW,       section, unit.place, block, block->text.len - block_content(block).len,
            block->text.len};
        unit.start = label_at_start(arena, block_caption(block)).end;
        unit.end = block->caption_len;
        add_sentences(arena, units, unit);
        if (block->type == BLOCK_TABLE)
            add_lines(arena, units, rows);
    } else {
        add_sentences(arena, units, unit);
    }
}

static const Block *block_of(Arena *arena, Str text, int page)
{
    Block *block = NEW(arena, Block);
    *block = (Block){.text = text, .page = page};
    return block;
}

DiffUnits units_of(Arena *arena, const Document *doc)
{
    DiffUnits units = {0}, asides = {0};
    if (doc->kind == KIND_PAPER)
        add_block(arena, &units, NULL, S("Title"), block_of(arena, doc->work.title, 0));
    add_block(arena, &units, NULL, doc_abstract_name(doc),
              block_of(arena, doc->abstract, doc->abstract_page));
    VEC_EACH (const Section, section, &doc->sections) {
        Str place = section_heading(arena, section);
        add_unit(arena, &units, &(SpanWindow){0},
                 (DiffUnit){DIFF_HEADING, section, place,
                            block_of(arena, section->title, section->page), 0, section->title.len});
        VEC_EACH (const Block, block, &section->blocks)
            add_block(arena, block_is_aside(block) ? &asides : &units, section, place, block);
    }
    VEC_EACH (const DiffUnit, unit, &asides)
        VEC_PUSH(arena, &units, *unit);
    return units;
}

/* White space is never written when it is met, only owed, and paid when more text follows. Spans
 * are pushed as they open, so they are in order; they are trimmed when the block is finished. */
#include "doc/compose.h"

#include "base/utf8.h"

enum {
    SCRIPT_OPENING = 2, /* the sign and the brace */
};

Composer compose_new(Arena *arena)
{
    return (Composer){.text = buf_new(arena)};
}

static void pay_white_space(Composer *composer)
{
    char last = str_last(buf_str(&composer->text));
    if (composer->pending && last && !ascii_is_space(last))
        buf_add_char(&composer->text, composer->pending);
    composer->pending = 0;
}

static void add(Composer *composer, Str text)
{
    if (!text.len)
        return;
    pay_white_space(composer);
    buf_add(&composer->text, text);
    composer->words_end = composer->text.len;
}

void compose_text(Composer *composer, Str text)
{
    text = utf8_sanitize(composer->text.arena, text);
    size_t word = 0;
    for (size_t offset = 0; offset < text.len;) {
        size_t end = offset;
        if (ascii_is_alnum(text.ptr[offset])) {
            offset++;
        } else if (rune_is_space(utf8_next(text, &offset))) {
            add(composer, str_slice(text, word, end));
            compose_space(composer);
            word = offset;
        }
    }
    add(composer, str_skip(text, word));
}

void compose_space(Composer *composer)
{
    if (!composer->pending)
        composer->pending = ' ';
}

void compose_line(Composer *composer)
{
    composer->pending = composer->in_row || composer->in_note ? ' ' : '\n';
}

size_t compose_open(Composer *composer, SpanType type, Str target)
{
    Arena *arena = composer->text.arena;
    Span span = {type, composer->text.len, SIZE_MAX, utf8_sanitize(arena, target)};
    VEC_PUSH(arena, &composer->spans, span);
    return composer->spans.count - 1;
}

void compose_close(Composer *composer, size_t span)
{
    composer->spans.items[span].end = composer->words_end;
}

static void move_back(size_t *offset, size_t start, size_t count)
{
    if (*offset > start && *offset != SIZE_MAX)
        *offset -= MIN(count, *offset - start);
}

/* Takes `count` bytes out at `start`, and moves the spans from `first_span` on to match. */
static void remove_bytes(Composer *composer, size_t start, size_t count, size_t first_span)
{
    Buf *text = &composer->text;
    for (size_t i = start; i + count < text->len; i++)
        text->ptr[i] = text->ptr[i + count];
    buf_truncate(text, text->len - count);
    move_back(&composer->words_end, start, count);
    move_back(&composer->line_start, start, count);
    for (size_t i = first_span; i < composer->spans.count; i++) {
        move_back(&composer->spans.items[i].start, start, count);
        move_back(&composer->spans.items[i].end, start, count);
    }
}

OpenScript compose_open_script(Composer *composer, char sign)
{
    size_t words_end = composer->words_end;
    add(composer, sign == '^' ? S("^{") : S("_{"));
    return (OpenScript){composer->text.len - SCRIPT_OPENING, composer->spans.count, words_end};
}

void compose_close_script(Composer *composer, OpenScript script)
{
    size_t inside = script.start + SCRIPT_OPENING;
    if (inside > composer->text.len)
        return;
    if (inside < composer->text.len && composer->text.ptr[inside] == ' ')
        remove_bytes(composer, inside, 1, script.first_span);
    Str content = str_skip(buf_str(&composer->text), inside);
    if (!content.len) {
        remove_bytes(composer, script.start, SCRIPT_OPENING, script.first_span);
        if (str_last(buf_str(&composer->text)) == ' ') {
            remove_bytes(composer, composer->text.len - 1, 1, script.first_span);
            compose_space(composer);
        }
        composer->words_end = script.words_end;
    } else if (content.len <= UTF8_MAX_BYTES && utf8_length(content) == 1) {
        remove_bytes(composer, inside - 1, 1, script.first_span);
    } else {
        buf_add_char(&composer->text, '}');
        composer->words_end = composer->text.len;
    }
}

void compose_end_caption(Composer *composer)
{
    composer->caption_len = composer->text.len;
    for (size_t i = 0; i < composer->caption_len; i++)
        if (ascii_is_space(composer->text.ptr[i]))
            composer->text.ptr[i] = ' ';
    compose_line(composer);
}

/* Ends the row or note that is under way, if there is one. */
static void end_line(Composer *composer)
{
    if (!composer->in_row && !composer->in_note)
        return;
    Str line = str_skip(buf_str(&composer->text), composer->line_start);
    bool is_kept = str_trim(line).len > 0;
    if (composer->in_row)
        table_end_row(&composer->table, &composer->text, is_kept);
    else
        composer->table.shape.notes += is_kept;
    composer->in_row = composer->in_note = false;
    if (is_kept)
        return;
    size_t first_span = composer->spans.count;
    while (first_span && composer->spans.items[first_span - 1].start > composer->line_start)
        first_span--;
    remove_bytes(composer, composer->line_start, line.len, first_span);
}

static void start_line(Composer *composer)
{
    end_line(composer);
    composer->line_start = composer->text.len;
    composer->pending = 0;
    if (composer->text.len)
        buf_add_char(&composer->text, '\n');
}

void compose_row(Composer *composer, bool is_header)
{
    start_line(composer);
    if (composer->table.shape.notes) { /* no row can follow a note */
        composer->in_note = true;
        return;
    }
    composer->in_row = true;
    table_start_row(&composer->table, &composer->text, is_header);
}

void compose_cell(Composer *composer, size_t rows, size_t columns)
{
    if (!composer->in_row && !composer->in_note)
        compose_row(composer, false);
    if (composer->in_row)
        table_start_cell(&composer->table, &composer->text, rows, columns);
    composer->pending = composer->in_row ? 0 : ' ';
}

void compose_note(Composer *composer)
{
    start_line(composer);
    composer->in_note = true;
}

static Span trim_span(Str text, Span span)
{
    Str inside = str_trim(str_slice(text, span.start, span.end));
    span.start = inside.len ? (size_t)(inside.ptr - text.ptr) : 0;
    span.end = span.start + inside.len;
    return span;
}

Block compose_finish(Composer *composer, BlockType type)
{
    end_line(composer);
    Arena *arena = composer->text.arena;
    Block block = {
        .type = type, .text = buf_str(&composer->text), .caption_len = composer->caption_len};
    if (type == BLOCK_TABLE)
        block.shape = table_finish(&composer->table);
    VEC_EACH (const Span, span, &composer->spans) {
        Span trimmed = trim_span(block.text, *span);
        if (trimmed.end > trimmed.start)
            block_add_span(arena, &block, trimmed);
    }
    *composer = compose_new(arena);
    return block;
}

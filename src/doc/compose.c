/* White space is never written when it is met, only owed, and paid when more text follows. Spans
 * are pushed as they open, so they are in order; they are trimmed when the block is finished. */
#include "doc/compose.h"

#include "base/utf8.h"

enum {
    MAX_CELL_COLUMNS = 64, /* a wider span is a typing error, or an attack */
    SCRIPT_OPENING = 2,    /* the sign and the brace */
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
    composer->pending = composer->in_row ? ' ' : '\n';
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
    composer->spans.items[span].end = composer->text.len;
}

/* Takes `count` bytes out at `start`, and moves the spans from `first_span` on to match. */
static void remove_bytes(Composer *composer, size_t start, size_t count, size_t first_span)
{
    Buf *text = &composer->text;
    for (size_t i = start; i + count < text->len; i++)
        text->ptr[i] = text->ptr[i + count];
    buf_truncate(text, text->len - count);
    for (size_t i = first_span; i < composer->spans.count; i++) {
        Span *span = &composer->spans.items[i];
        if (span->start > start)
            span->start -= MIN(count, span->start - start);
        if (span->end > start && span->end != SIZE_MAX)
            span->end -= MIN(count, span->end - start);
    }
}

OpenScript compose_open_script(Composer *composer, char sign)
{
    add(composer, sign == '^' ? S("^{") : S("_{"));
    return (OpenScript){composer->text.len - SCRIPT_OPENING, composer->spans.count};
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
    } else if (content.len <= UTF8_MAX_BYTES && utf8_length(content) == 1) {
        remove_bytes(composer, inside - 1, 1, script.first_span);
    } else {
        buf_add_char(&composer->text, '}');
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

static void end_row(Composer *composer)
{
    if (!composer->in_row)
        return;
    composer->in_row = false;
    Str row = str_skip(buf_str(&composer->text), composer->row_start);
    if (str_trim(row).len) {
        buf_repeat(&composer->text, '\t', composer->tabs_owed ? composer->tabs_owed - 1 : 0);
        return;
    }
    size_t first_span = composer->spans.count;
    while (first_span && composer->spans.items[first_span - 1].start > composer->row_start)
        first_span--;
    remove_bytes(composer, composer->row_start, row.len, first_span);
}

void compose_row(Composer *composer)
{
    end_row(composer);
    composer->in_row = true;
    composer->row_start = composer->text.len;
    composer->tabs_owed = 0;
    composer->pending = 0;
    if (composer->text.len)
        buf_add_char(&composer->text, '\n');
}

void compose_cell(Composer *composer, size_t columns)
{
    if (!composer->in_row)
        compose_row(composer);
    buf_repeat(&composer->text, '\t', composer->tabs_owed);
    composer->tabs_owed = MAX(1, MIN(columns, MAX_CELL_COLUMNS));
    composer->pending = 0;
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
    end_row(composer);
    Arena *arena = composer->text.arena;
    Block block = {
        .type = type, .text = buf_str(&composer->text), .caption_len = composer->caption_len};
    VEC_EACH (const Span, span, &composer->spans) {
        Span trimmed = trim_span(block.text, *span);
        if (trimmed.end > trimmed.start)
            block_add_span(arena, &block, trimmed);
    }
    *composer = compose_new(arena);
    return block;
}

/* Spans are ordered by their start, so one pass writes them: a span that starts inside another is
 * written within it, and is cut short if it would reach past the other's end. */
#include "writers/inline.h"

#include "doc/marks.h"

enum {
    DEEPEST_SPAN = 16
};

static const struct {
    Str opening, closing;
} MARKUP[SPAN_TYPE_COUNT] = {
    [SPAN_EMPHASIS] = {STR_INIT("*"), STR_INIT("*")},
    [SPAN_STRONG] = {STR_INIT("**"), STR_INIT("**")},
    [SPAN_STRUCK] = {STR_INIT("~~"), STR_INIT("~~")},
    [SPAN_UNDERLINE] = {STR_INIT("<u>"), STR_INIT("</u>")},
    [SPAN_UNSURE] = {STR_INIT(""), STR_INIT(UNSURE_MARK)},
};

typedef struct {
    Buf *out;
    const Block *block;
    size_t next_span;
    bool in_cell;
    bool in_link;
} Writer;

/* The offset of the byte that would make this line open a block, or STR_NOT_FOUND. */
static size_t block_mark(Str line)
{
    size_t run = 0;
    char first = str_first(line);
    if (ascii_is_digit(first)) {
        while (run < line.len && ascii_is_digit(line.ptr[run]))
            run++;
        Str after = str_skip(line, run);
        return str_starts(after, S(". ")) || str_starts(after, S(") ")) ? run : STR_NOT_FOUND;
    }
    while (run < line.len && line.ptr[run] == first)
        run++;
    char next = str_first(str_skip(line, run));
    bool alone = next == '\0' || next == '\n';
    bool opens = first == '>' || (ascii_is_any(first, "#-+*") && (alone || next == ' ')) ||
                 (ascii_is_any(first, "=_") && alone) || (ascii_is_any(first, "`~") && run >= 3);
    return opens ? 0 : STR_NOT_FOUND;
}

static bool is_inline_mark(Str text, size_t at, bool in_cell, bool in_link)
{
    char next = str_first(str_skip(text, at + 1));
    switch (text.ptr[at]) {
    case '<':
        return ascii_is_alpha(next) || ascii_is_any(next, "/!?");
    case ']':
        return in_link || next == '(';
    case '[':
        return in_link;
    case '|':
        return in_cell;
    case '\\':
        return ascii_is_any(next, "<[]|");
    default:
        return false;
    }
}

static void write_escaped(Buf *out, Str text, bool at_line_start, bool in_cell, bool in_link)
{
    size_t mark = at_line_start ? block_mark(text) : STR_NOT_FOUND;
    size_t copied = 0;
    for (size_t at = 0; at < text.len; at++) {
        if (at == mark || is_inline_mark(text, at, in_cell, in_link)) {
            buf_add(out, str_slice(text, copied, at));
            buf_add_char(out, '\\');
            copied = at;
        } else if (text.ptr[at] == '\n') {
            size_t offset = block_mark(str_skip(text, at + 1));
            mark = offset == STR_NOT_FOUND ? offset : at + 1 + offset;
        }
    }
    buf_add(out, str_skip(text, copied));
}

void inline_write_text(Buf *out, Str text, Place place)
{
    write_escaped(out, text, place == PLACE_LINE_START, place == PLACE_CELL, false);
}

size_t inline_longest_backtick_run(Str text)
{
    size_t longest = 0;
    for (size_t at = 0, run = 0; at < text.len; at++) {
        run = text.ptr[at] == '`' ? run + 1 : 0;
        longest = MAX(longest, run);
    }
    return longest;
}

/* Code and maths are written as they are, but a bar would still end a table's cell. */
static void write_verbatim(const Writer *writer, Str text, char fence, size_t fence_length)
{
    bool padded = fence == '`' && fence_length > 1;
    buf_repeat(writer->out, fence, fence_length);
    buf_repeat(writer->out, ' ', padded);
    for (size_t at = 0; at < text.len; at++) {
        buf_repeat(writer->out, '\\', writer->in_cell && text.ptr[at] == '|');
        buf_add_char(writer->out, text.ptr[at]);
    }
    buf_repeat(writer->out, ' ', padded);
    buf_repeat(writer->out, fence, fence_length);
}

/* Markdown allows brackets in a destination where they pair up. */
static bool has_paired_brackets(Str url)
{
    bool is_open = false;
    for (size_t at = 0; at < url.len; at++) {
        if (url.ptr[at] == (is_open ? '(' : ')'))
            return false;
        is_open ^= ascii_is_any(url.ptr[at], "()");
    }
    return !is_open;
}

static void write_destination(Buf *out, Str url)
{
    const char *escaped = has_paired_brackets(url) ? " <>|\\\t\n" : " ()<>|\\\t\n";
    for (size_t at = 0; at < url.len; at++) {
        if (ascii_is_any(url.ptr[at], escaped))
            buf_format(out, "%%%02X", (unsigned)url.ptr[at]);
        else
            buf_add_char(out, url.ptr[at]);
    }
}

void inline_write_link(Buf *out, Str text, Str url)
{
    buf_add_char(out, '[');
    write_escaped(out, text, false, false, true);
    buf_add(out, S("]("));
    write_destination(out, url);
    buf_add_char(out, ')');
}

static void write_range(Writer *writer, size_t start, size_t end, bool at_line_start, int depth);

static void write_link(Writer *writer, const Span *span, size_t start, size_t end, int depth)
{
    buf_add_char(writer->out, '[');
    writer->in_link = true;
    write_range(writer, start, end, false, depth);
    writer->in_link = false;
    buf_add(writer->out, S("]("));
    write_destination(writer->out, span->target);
    buf_add_char(writer->out, ')');
}

static void write_span(Writer *writer, const Span *span, size_t start, size_t end, int depth)
{
    Str text = str_slice(writer->block->text, start, end);
    switch (span->type) {
    case SPAN_LINK:
        write_link(writer, span, start, end, depth);
        break;
    case SPAN_FOOTNOTE:
        buf_add(writer->out, S("[^"));
        write_escaped(writer->out, span->target, false, writer->in_cell, true);
        buf_add_char(writer->out, ']');
        break;
    case SPAN_CODE:
        write_verbatim(writer, text, '`', inline_longest_backtick_run(text) + 1);
        break;
    case SPAN_MATH:
        write_verbatim(writer, text, '$', 1);
        break;
    default:
        buf_add(writer->out, MARKUP[span->type].opening);
        write_range(writer, start, end, false, depth);
        buf_add(writer->out, MARKUP[span->type].closing);
    }
}

/* Citations need no markup, and nor does a link that shows its own address. A footnote's mark is
 * replaced only when it is no more than the label. */
static bool needs_markup(const Writer *writer, const Span *span)
{
    Str text = str_slice(writer->block->text, span->start, span->end);
    if (span->type == SPAN_LINK)
        return !writer->in_link && span->target.len && !str_equal(text, span->target);
    if (span->type == SPAN_FOOTNOTE)
        return str_equal(str_trim_any(text, "^{}[] "), span->target);
    return span->type != SPAN_CITATION;
}

static void write_range(Writer *writer, size_t start, size_t end, bool at_line_start, int depth)
{
    const Spans *spans = &writer->block->spans;
    Str text = writer->block->text;
    while (writer->next_span < spans->count && spans->items[writer->next_span].start < end) {
        const Span *span = &spans->items[writer->next_span++];
        size_t from = MAX(span->start, start);
        size_t to = MIN(span->end, end);
        if (from >= to || depth == DEEPEST_SPAN || !needs_markup(writer, span))
            continue;
        write_escaped(writer->out, str_slice(text, start, from), at_line_start, writer->in_cell,
                      writer->in_link);
        write_span(writer, span, from, to, depth + 1);
        start = to;
        at_line_start = false;
    }
    write_escaped(writer->out, str_slice(text, start, end), at_line_start, writer->in_cell,
                  writer->in_link);
}

/* The first span that starts at or after `offset`. */
static size_t first_span_from(const Spans *spans, size_t offset)
{
    size_t low = 0;
    for (size_t high = spans->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (spans->items[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void inline_write(Buf *out, const Block *block, size_t start, size_t end, Place place)
{
    Writer writer = {out, block, first_span_from(&block->spans, start), place == PLACE_CELL};
    write_range(&writer, start, end, place == PLACE_LINE_START, 0);
}

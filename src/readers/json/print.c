/* The scanned text is compact already, so printing only adds line breaks and indents. */
#include "readers/json/print.h"

#include "base/utf8.h"

enum {
    LINE_BYTES = 160,
    /* Deeper values stay on one line, or indents could outweigh the data. */
    DEEPEST_INDENT = 8,
};

typedef struct {
    const Data *data;
    Buf out;
    size_t line_start;
} Printer;

static void start_line(Printer *printer, size_t indent)
{
    buf_add_char(&printer->out, '\n');
    printer->line_start = printer->out.len;
    buf_repeat(&printer->out, ' ', indent);
}

/* The plain items of an array fill their lines, as words do. */
static bool continues_line(const Printer *printer, const DataEntry *entry)
{
    return entry->key.len == 0 && !data_has_entries(entry->value) &&
           printer->out.len - printer->line_start + entry->value.len < LINE_BYTES;
}

static void print_value(Printer *printer, Str value, size_t indent);

static void print_entry(Printer *printer, const DataEntry *entry, bool is_first, size_t indent)
{
    if (!is_first)
        buf_add_char(&printer->out, ',');
    bool is_at_indent = printer->out.len - printer->line_start == indent;
    if (!is_at_indent && !continues_line(printer, entry))
        start_line(printer, indent);
    if (entry->key.len) {
        buf_add(&printer->out, entry->key);
        buf_add_char(&printer->out, ':');
    }
    print_value(printer, entry->value, indent);
}

static void print_value(Printer *printer, Str value, size_t indent)
{
    if (value.len <= LINE_BYTES || indent == DEEPEST_INDENT || !data_has_entries(value)) {
        buf_add(&printer->out, value);
        return;
    }
    buf_add_char(&printer->out, str_first(value));
    DataEntry entry = {0};
    for (bool is_first = true; data_next(printer->data, value, &entry); is_first = false)
        print_entry(printer, &entry, is_first, indent + 1);
    buf_add_char(&printer->out, str_last(value));
}

Str data_print_value(Arena *arena, const Data *data, Str value)
{
    if (str_first(value) == DATA_BROKEN_MARK)
        return str_skip(value, 1);
    Printer printer = {data, buf_new(arena)};
    print_value(&printer, value, 0);
    return buf_str(&printer.out);
}

static Str print_lines(Arena *arena, const DataEntries *entries)
{
    Buf out = buf_new(arena);
    VEC_EACH (const DataEntry, entry, entries)
        buf_add_part(&out, S("\n"),
                     str_skip(entry->value, str_first(entry->value) == DATA_BROKEN_MARK));
    return buf_str(&out);
}

Str data_print_entries(Arena *arena, const Data *data, Str container, const DataEntries *entries)
{
    if (data->is_lines && container.ptr == data->root.ptr)
        return print_lines(arena, entries);
    Printer printer = {data, buf_new(arena)};
    buf_add_char(&printer.out, str_first(container));
    VEC_EACH (const DataEntry, entry, entries)
        print_entry(&printer, entry, entry == entries->items, 1);
    buf_add_char(&printer.out, str_last(container));
    return buf_str(&printer.out);
}

/* The offset past the escape or the character at `offset`. */
static size_t step(Str text, size_t offset)
{
    Str rest = str_skip(text, offset);
    if (rest.len > 1 && rest.ptr[0] == '\\') {
        offset++;
        bool is_code =
            rest.ptr[1] == 'u' && utf8_prefix(rest, S("\\u0000").len).len == S("\\u0000").len;
        if (is_code)
            return offset + S("u0000").len;
    }
    utf8_next(text, &offset);
    return offset;
}

/* How good a place to stop the end of `text` is; 0 for the middle of a word. */
static size_t stop_quality(Str text)
{
    static const Str STOPS[] = {STR_INIT(","), STR_INIT(" "), STR_INIT(". "), STR_INIT("\\n")};
    size_t quality = COUNT_OF(STOPS);
    while (quality > 0 && !str_ends(text, STOPS[quality - 1]))
        quality--;
    return quality;
}

size_t data_piece_length(Str text, size_t max_bytes)
{
    if (text.len <= max_bytes)
        return text.len;
    size_t best = 0;
    size_t best_quality = 0;
    for (size_t end = step(text, 0); end <= max_bytes; end = step(text, end)) {
        size_t quality = end > max_bytes / 2 ? stop_quality(str_slice(text, 0, end)) : 0;
        if (quality >= best_quality) {
            best = end;
            best_quality = quality;
        }
    }
    return best;
}

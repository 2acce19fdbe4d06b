/* yajl checks the input, and its callbacks write it again without white space. The input is first
 * read as a series of values, usually one. If that fails it is read a line at a time, and the fault
 * stands unless most lines are records.
 *
 * yajl refuses the NaN and Infinity that Python writes, and loses the character after half of a
 * surrogate pair. So it is given a copy in which those are masked by something as long. */
#include "readers/json/scan.h"

#include "base/limits.h"
#include "base/regex.h"
#include "base/utf8.h"

#include <string.h>
#include <yajl/yajl_parse.h>

typedef struct {
    Str input, masked;
    Buf out;
    uint32_t *ends;
    size_t ends_capacity;
    size_t open[LIMIT_NESTING]; /* where in `out` each open container starts */
    size_t depth;
    size_t values; /* at the top */
} Scanner;

/* Characters that would be invisible or unsafe if they were printed. */
static const struct {
    Rune first, last;
} UNPRINTABLE[] = {
    {0x00, 0x1F},     {0x7F, 0x9F},     {0x200B, 0x200B}, {0x2028, 0x202E},
    {0x2066, 0x2069}, {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF},
};

static Str mask(Arena *arena, Str input)
{
    static const char WORD[] = "(?<=[\\s\\[:,])-?(NaN|Infinity)(?=\\s*[\\]},])";
    static const char HALF_PAIR[] =
        "(?i)\\\\(?:\\\\|ud[89ab]\\w\\w\\\\ud[c-f]\\w\\w|u(d[89a-f]\\w\\w))";
    char *copy = NEW_ARRAY(arena, char, input.len + 1);
    if (input.len)
        memcpy(copy, input.ptr, input.len);
    copy[input.len] = '\n'; /* it ends a number */
    for (Match half = {0}; regex_next(arena, HALF_PAIR, input, &half);)
        memcpy(copy + half.end - half.groups[1].len, "fffd", half.groups[1].len);
    size_t at = 0;
    bool in_string = false;
    for (Match word = {0}; regex_next(arena, WORD, input, &word);) {
        for (; at < word.start; at += copy[at] == '\\' ? 2 : 1)
            in_string = copy[at] == '"' ? !in_string : in_string && copy[at] != '\n';
        if (!in_string)
            memset(copy + word.end - word.groups[1].len, '1', word.groups[1].len);
    }
    return (Str){copy, input.len + 1};
}

/* Records that what began at `start` in the output ends here, and writes what follows it. */
static int end_token(Scanner *scanner, size_t start, char separator)
{
    if (start >= scanner->ends_capacity) {
        size_t capacity = 2 * start + 1;
        scanner->ends =
            arena_grow(scanner->out.arena, scanner->ends, scanner->ends_capacity * sizeof(uint32_t),
                       capacity * sizeof(uint32_t));
        scanner->ends_capacity = capacity;
    }
    scanner->ends[start] = (uint32_t)scanner->out.len;
    buf_add_char(&scanner->out, separator);
    scanner->values += scanner->depth == 0;
    return true;
}

static int add_word(Scanner *scanner, Str word)
{
    buf_add(&scanner->out, word);
    return end_token(scanner, scanner->out.len - word.len, ',');
}

static void add_character(Buf *out, Rune rune)
{
    static const char ESCAPED[] = "\"\\\b\f\n\r\t", LETTERS[] = "\"\\bfnrt";
    const char *escaped = rune > 0 && rune < 0x80 ? strchr(ESCAPED, rune) : NULL;
    bool is_printable = true;
    for (size_t i = 0; i < COUNT_OF(UNPRINTABLE); i++)
        is_printable &= rune < UNPRINTABLE[i].first || rune > UNPRINTABLE[i].last;
    if (escaped)
        buf_format(out, "\\%c", LETTERS[escaped - ESCAPED]);
    else if (is_printable)
        utf8_add(out, rune);
    else
        buf_format(out, "\\u%04x", (unsigned)rune);
}

static int add_string(Scanner *scanner, Str text, char separator)
{
    size_t start = scanner->out.len;
    buf_add_char(&scanner->out, '"');
    for (size_t at = 0; at < text.len;) {
        if (ascii_is_alnum(text.ptr[at]) || text.ptr[at] == ' ')
            buf_add_char(&scanner->out, text.ptr[at++]);
        else
            add_character(&scanner->out, utf8_next(text, &at));
    }
    buf_add_char(&scanner->out, '"');
    return end_token(scanner, start, separator);
}

static int open_container(Scanner *scanner, char bracket)
{
    if (scanner->depth == LIMIT_NESTING)
        return false;
    scanner->open[scanner->depth++] = scanner->out.len;
    buf_add_char(&scanner->out, bracket);
    return true;
}

static void add_closer(Buf *out, char bracket)
{
    buf_truncate(out, out->len - (str_last(buf_str(out)) == ','));
    buf_add_char(out, bracket);
}

static int on_end(void *context)
{
    Scanner *scanner = context;
    size_t start = scanner->open[--scanner->depth];
    add_closer(&scanner->out, scanner->out.ptr[start] == '{' ? '}' : ']');
    return end_token(scanner, start, ',');
}

static int on_null(void *scanner)
{
    return add_word(scanner, S("null"));
}

static int on_boolean(void *scanner, int is_true)
{
    return add_word(scanner, is_true ? S("true") : S("false"));
}

static int on_number(void *context, const char *digits, size_t length)
{
    Scanner *scanner = context;
    size_t offset = (uintptr_t)digits - (uintptr_t)scanner->masked.ptr;
    return add_word(
        scanner, (Str){offset < scanner->input.len ? scanner->input.ptr + offset : digits, length});
}

static int on_string(void *scanner, const unsigned char *text, size_t length)
{
    return add_string(scanner, (Str){(const char *)text, length}, ',');
}

static int on_key(void *scanner, const unsigned char *text, size_t length)
{
    return add_string(scanner, (Str){(const char *)text, length}, ':');
}

static int on_object(void *scanner)
{
    return open_container(scanner, '{');
}

static int on_array(void *scanner)
{
    return open_container(scanner, '[');
}

static const yajl_callbacks CALLBACKS = {
    on_null,   on_boolean, NULL,   NULL,     on_number, on_string,
    on_object, on_key,     on_end, on_array, on_end,
};

static void describe_fault(const Scanner *scanner, yajl_handle parser, size_t offset, Error *err)
{
    Str before = str_slice(scanner->input, 0, offset);
    size_t line = 1;
    for (size_t i = 0; i < before.len; i++)
        line += before.ptr[i] == '\n';
    size_t column = utf8_length(str_skip(before, str_find_last(before, '\n') + 1)) + 1;
    unsigned char *message = yajl_get_error(parser, false, NULL, 0);
    Str cause = str_from((const char *)message);
    (void)str_cut(&cause, ':');
    if (scanner->depth == LIMIT_NESTING)
        error_set(err, ERROR_LIMIT,
                  "The JSON nests deeper than the limit of %d levels, at line %zu, column %zu.",
                  LIMIT_NESTING, line, column);
    else if (offset >= scanner->input.len)
        error_set(
            err, ERROR_BAD_INPUT,
            "The JSON ends too soon, at line %zu, column %zu. It may be cut short; get it again.",
            line, column);
    else
        error_set(err, ERROR_BAD_INPUT,
                  "The JSON is broken at line %zu, column %zu: %.*s. Correct it, or get it again.",
                  line, column, STR_ARG(str_trim_any(cause, " .\n")));
    yajl_free_error(parser, message);
}

/* Writes each value of a part of `masked`, with a comma after it. `err` may be NULL. */
static bool scan(Scanner *scanner, Str part, Error *err)
{
    yajl_handle parser = yajl_alloc(&CALLBACKS, NULL, scanner);
    yajl_config(parser, yajl_allow_multiple_values, true);
    yajl_config(parser, yajl_dont_validate_strings, true);
    scanner->depth = scanner->values = 0;
    bool is_sound = yajl_parse(parser, (const unsigned char *)part.ptr, part.len) == yajl_status_ok;
    size_t fault = is_sound ? part.len : MAX(yajl_get_bytes_consumed(parser), (size_t)1) - 1;
    is_sound = is_sound && yajl_complete_parse(parser) == yajl_status_ok;
    if (!is_sound && err)
        describe_fault(scanner, parser, fault, err);
    yajl_free(parser);
    return is_sound;
}

/* Whether the input is JSON Lines: records are not outnumbered by broken lines, and it does not
 * open like one value that is laid out over several lines. */
static bool scan_lines(Scanner *scanner, Data *data)
{
    size_t records = 0;
    Str rest = scanner->masked;
    buf_truncate(&scanner->out, 1);
    for (size_t number = 1; rest.len; number++) {
        Str line = str_trim(str_cut(&rest, '\n'));
        size_t start = scanner->out.len;
        if (line.len == 0)
            continue;
        if (start == 1 && ascii_is_any(str_last(line), "[{"))
            return false;
        if (scan(scanner, line, NULL) && scanner->values == 1) {
            records += ascii_is_any(str_first(line), "[{");
            continue;
        }
        line.ptr = scanner->input.ptr + (line.ptr - scanner->masked.ptr);
        buf_truncate(&scanner->out, start);
        buf_format(&scanner->out, "%c%.*s", DATA_BROKEN_MARK,
                   STR_ARG(utf8_sanitize(scanner->out.arena, line)));
        (void)end_token(scanner, start, ',');
        if (data->broken_count++ == 0)
            data->first_broken_line = number;
    }
    return records > 0 && records >= data->broken_count;
}

bool data_scan(Arena *arena, Str utf8, Data *data, Error *err)
{
    if (utf8.len > 3 * (size_t)LIMIT_OTHER_BYTES) /* decoding can triple the bytes */
        return FAIL(err, ERROR_LIMIT, "The JSON is larger than the limit of %d MiB.",
                    LIMIT_OTHER_BYTES / MIB);
    Scanner scanner = {utf8, mask(arena, utf8), buf_new(arena), .ends_capacity = utf8.len + 1};
    scanner.ends = NEW_ARRAY(arena, uint32_t, scanner.ends_capacity);
    buf_reserve(&scanner.out, utf8.len + S("[]").len);
    buf_add_char(&scanner.out, '[');
    bool is_series = scan(&scanner, scanner.masked, err);
    *data = (Data){.is_lines = !is_series || scanner.values > 1};
    if (!is_series && !scan_lines(&scanner, data))
        return false;
    add_closer(&scanner.out, ']');
    data->text = buf_str(&scanner.out);
    data->ends = scanner.ends;
    data->root = data->is_lines ? data->text : str_slice(data->text, 1, data->text.len - 1);
    return true;
}

static Str value_at(const Data *data, const char *start)
{
    size_t offset = (size_t)(start - data->text.ptr);
    return (Str){start, data->ends[offset] - offset};
}

bool data_next(const Data *data, Str container, DataEntry *entry)
{
    const char *before = entry->value.ptr ? entry->value.ptr + entry->value.len : container.ptr;
    if (!data_has_entries(container) || before == container.ptr + container.len - 1)
        return false;
    const char *start = before + 1;
    if (container.ptr[0] == '{') {
        entry->key = value_at(data, start);
        start += entry->key.len + 1;
    }
    entry->value = value_at(data, start);
    return true;
}

bool data_has_entries(Str value)
{
    return value.len > S("{}").len && (value.ptr[0] == '{' || value.ptr[0] == '[');
}

/* Recursive descent that copies each token as it checks it. The input is first read as a series of
 * values, usually one. If that fails it is read a line at a time, and the fault stands unless most
 * lines are records. Python's NaN and Infinity pass for numbers. */
#include "readers/json/scan.h"

#include "base/limits.h"
#include "base/utf8.h"

#include <string.h>

enum {
    HEX_DIGITS = 4,
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATE_BITS = 10,
    FIRST_ASTRAL = 0x10000,
};

typedef struct {
    Str rest; /* of the input */
    Buf out;
    uint32_t *ends;
    size_t ends_capacity;
    const char *expected; /* after a fault, which is at `rest`; NULL if it is the nesting */
} Scanner;

/* Characters that would be invisible or unsafe if they were printed. */
static const struct {
    Rune first, last;
} UNPRINTABLE[] = {
    {0x00, 0x1F},     {0x7F, 0x9F},     {0x200B, 0x200B}, {0x2028, 0x202E},
    {0x2066, 0x2069}, {0xD800, 0xDFFF}, {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF},
};

static const Str WORDS[] = {STR_INIT("true"), STR_INIT("false"),    STR_INIT("null"),
                            STR_INIT("NaN"),  STR_INIT("Infinity"), STR_INIT("-Infinity")};

static bool expect(Scanner *scanner, const char *what)
{
    scanner->expected = what;
    return false;
}

static char peek(const Scanner *scanner)
{
    return (char)(scanner->rest.len ? scanner->rest.ptr[0] : '\0');
}

static void skip(Scanner *scanner, size_t count)
{
    scanner->rest.ptr += count;
    scanner->rest.len -= count;
}

static void skip_space(Scanner *scanner)
{
    while (ascii_is_space(peek(scanner)))
        skip(scanner, 1);
}

static void copy(Scanner *scanner, size_t count)
{
    buf_add(&scanner->out, (Str){scanner->rest.ptr, count});
    skip(scanner, count);
}

static bool copy_if(Scanner *scanner, char wanted)
{
    bool found = peek(scanner) == wanted;
    if (found)
        copy(scanner, 1);
    return found;
}

/* Records that what began at `start` in the output ends here. */
static void mark_end(Scanner *scanner, size_t start)
{
    if (start >= scanner->ends_capacity) {
        size_t capacity = 2 * start + 1;
        scanner->ends =
            arena_grow(scanner->out.arena, scanner->ends, scanner->ends_capacity * sizeof(uint32_t),
                       capacity * sizeof(uint32_t));
        scanner->ends_capacity = capacity;
    }
    scanner->ends[start] = (uint32_t)scanner->out.len;
}

static void add_character(Buf *out, Rune rune)
{
    for (size_t i = 0; i < COUNT_OF(UNPRINTABLE); i++) {
        if (rune >= UNPRINTABLE[i].first && rune <= UNPRINTABLE[i].last) {
            buf_format(out, "\\u%04x", (unsigned)rune);
            return;
        }
    }
    if (rune == '"' || rune == '\\')
        buf_add_char(out, '\\');
    utf8_add(out, rune);
}

/* Reads the \uXXXX that `text` starts with. */
static bool read_code_unit(Str text, Rune *unit)
{
    static const char DIGITS[] = "0123456789abcdef";
    if (!str_starts(text, S("\\u")) || text.len < S("\\u").len + HEX_DIGITS)
        return false;
    *unit = 0;
    for (size_t i = 0; i < HEX_DIGITS; i++) {
        const char *digit = memchr(DIGITS, ascii_lower(text.ptr[2 + i]), sizeof(DIGITS) - 1);
        if (!digit)
            return false;
        *unit = *unit << 4 | (Rune)(digit - DIGITS);
    }
    return true;
}

static bool is_surrogate(Rune unit, Rune kind)
{
    return unit >> SURROGATE_BITS == kind >> SURROGATE_BITS;
}

static bool scan_escape(Scanner *scanner)
{
    const size_t unit_len = S("\\u").len + HEX_DIGITS;
    char letter = str_first(str_skip(scanner->rest, 1));
    if (letter == '/') {
        skip(scanner, 1);
        return true;
    }
    if (ascii_is_any(letter, "\"\\bfnrt")) {
        copy(scanner, 2);
        return true;
    }
    Rune rune = 0;
    if (!read_code_unit(scanner->rest, &rune))
        return expect(scanner, "an escape such as \\\\, \\n or \\u00e9");
    skip(scanner, unit_len);
    Rune low = 0;
    if (is_surrogate(rune, HIGH_SURROGATES) && read_code_unit(scanner->rest, &low) &&
        is_surrogate(low, LOW_SURROGATES)) {
        rune = FIRST_ASTRAL + ((rune - HIGH_SURROGATES) << SURROGATE_BITS) + low - LOW_SURROGATES;
        skip(scanner, unit_len);
    }
    add_character(&scanner->out, rune);
    return true;
}

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

static bool scan_string(Scanner *scanner)
{
    copy(scanner, 1);
    while (!copy_if(scanner, '"')) {
        size_t count = 0;
        while (count < scanner->rest.len && is_plain(scanner->rest.ptr[count]))
            count++;
        if (count) {
            copy(scanner, count);
        } else if (peek(scanner) == '\\') {
            if (!scan_escape(scanner))
                return false;
        } else if ((unsigned char)peek(scanner) < ' ') {
            return expect(scanner, "a closing quote, or an escape for a line break or a tab");
        } else {
            add_character(&scanner->out, utf8_next(scanner->rest, &count));
            skip(scanner, count);
        }
    }
    return true;
}

static bool scan_digits(Scanner *scanner)
{
    size_t count = 0;
    while (count < scanner->rest.len && ascii_is_digit(scanner->rest.ptr[count]))
        count++;
    copy(scanner, count);
    return count > 0 || expect(scanner, "a digit");
}

static bool scan_number(Scanner *scanner)
{
    copy_if(scanner, '-');
    if (!scan_digits(scanner) || (copy_if(scanner, '.') && !scan_digits(scanner)))
        return false;
    if (!copy_if(scanner, 'e') && !copy_if(scanner, 'E'))
        return true;
    if (!copy_if(scanner, '+'))
        copy_if(scanner, '-');
    return scan_digits(scanner);
}

static bool scan_word_or_number(Scanner *scanner)
{
    for (size_t i = 0; !ascii_is_digit(peek(scanner)) && i < COUNT_OF(WORDS); i++) {
        if (str_starts(scanner->rest, WORDS[i])) {
            copy(scanner, WORDS[i].len);
            return true;
        }
    }
    bool is_number = peek(scanner) == '-' || ascii_is_digit(peek(scanner));
    return is_number ? scan_number(scanner) : expect(scanner, "a value");
}

static bool scan_value(Scanner *scanner, int depth);

static bool scan_key(Scanner *scanner, int depth)
{
    skip_space(scanner);
    if (peek(scanner) != '"')
        return expect(scanner, "a key in double quotes");
    return scan_value(scanner, depth) && (copy_if(scanner, ':') || expect(scanner, "a colon"));
}

static bool scan_container(Scanner *scanner, int depth)
{
    if (depth > LIMIT_NESTING)
        return expect(scanner, NULL);
    bool is_object = peek(scanner) == '{';
    char closer = is_object ? '}' : ']';
    copy(scanner, 1);
    skip_space(scanner);
    if (copy_if(scanner, closer))
        return true;
    do {
        if ((is_object && !scan_key(scanner, depth)) || !scan_value(scanner, depth))
            return false;
    } while (copy_if(scanner, ','));
    return copy_if(scanner, closer) || expect(scanner, is_object ? "a comma or }" : "a comma or ]");
}

/* Reads a value inside `depth` containers, and the white space around it. */
static bool scan_value(Scanner *scanner, int depth)
{
    skip_space(scanner);
    size_t start = scanner->out.len;
    char first = peek(scanner);
    bool scanned = first == '{' || first == '[' ? scan_container(scanner, depth + 1)
                   : first == '"'               ? scan_string(scanner)
                                                : scan_word_or_number(scanner);
    if (scanned) {
        mark_end(scanner, start);
        skip_space(scanner);
    }
    return scanned;
}

/* Another value may follow on a new line, or anywhere if it is a record. */
static bool is_at_next_value(const Scanner *scanner)
{
    return scanner->rest.ptr[-1] == '\n' || peek(scanner) == '{';
}

/* Both ways of reading write "[" and then each value with a comma after it. */
static bool scan_series(Scanner *scanner, Data *data)
{
    buf_add_char(&scanner->out, '[');
    while (scan_value(scanner, 0)) {
        buf_add_char(&scanner->out, ',');
        if (scanner->rest.len == 0)
            return true;
        if (!is_at_next_value(scanner))
            return expect(scanner, "nothing more after the value");
        data->is_lines = true;
    }
    return false;
}

/* Returns false if the line is broken, and so was kept as text. */
static bool scan_line(Scanner *scanner, Str line)
{
    size_t start = scanner->out.len;
    scanner->rest = line;
    bool is_whole = scan_value(scanner, 0) && scanner->rest.len == 0;
    if (!is_whole) {
        buf_truncate(&scanner->out, start);
        buf_add_char(&scanner->out, DATA_BROKEN_MARK);
        buf_add(&scanner->out, utf8_sanitize(scanner->out.arena, line));
        mark_end(scanner, start);
    }
    buf_add_char(&scanner->out, ',');
    return is_whole;
}

/* Whether the input is JSON Lines: records are not outnumbered by broken lines, and it does not
 * open like one value that is laid out over several lines. */
static bool scan_lines(Scanner *scanner, Str input, Data *data)
{
    size_t records = 0;
    buf_truncate(&scanner->out, 1);
    for (size_t number = 1; input.len; number++) {
        Str line = str_trim(str_cut(&input, '\n'));
        if (line.len == 0)
            continue;
        if (scanner->out.len == 1 && ascii_is_any(str_last(line), "[{"))
            return false;
        if (scan_line(scanner, line))
            records += ascii_is_any(str_first(line), "[{");
        else if (data->broken_count++ == 0)
            data->first_broken_line = number;
    }
    data->is_lines = true;
    return records > 0 && records >= data->broken_count;
}

static void describe_fault(const Scanner *scanner, Str input, Error *err)
{
    Str before = str_slice(input, 0, input.len - scanner->rest.len);
    size_t line = 1;
    size_t line_start = 0;
    for (size_t i = 0; i < before.len; i++) {
        if (before.ptr[i] == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    size_t column = utf8_length(str_skip(before, line_start)) + 1;
    if (!scanner->expected)
        error_set(err, ERROR_LIMIT,
                  "The JSON nests deeper than the limit of %d levels, at line %zu, column %zu.",
                  LIMIT_NESTING, line, column);
    else if (scanner->rest.len == 0)
        error_set(err, ERROR_BAD_INPUT,
                  "The JSON ends too soon, at line %zu, column %zu. It may be cut short; get it "
                  "again.",
                  line, column);
    else
        error_set(err, ERROR_BAD_INPUT,
                  "The JSON is broken at line %zu, column %zu: expected %s. Correct it, or get it "
                  "again.",
                  line, column, scanner->expected);
}

bool data_scan(Arena *arena, Str utf8, Data *data, Error *err)
{
    if (utf8.len > 3 * (size_t)LIMIT_OTHER_BYTES) /* decoding can triple the bytes */
        return FAIL(err, ERROR_LIMIT, "The JSON is larger than the limit of %d MiB.",
                    LIMIT_OTHER_BYTES / MIB);
    str_take_prefix(&utf8, S("\xEF\xBB\xBF"));
    *data = (Data){0};
    Scanner scanner = {.rest = utf8, .out = buf_new(arena), .ends_capacity = utf8.len + 1};
    scanner.ends = NEW_ARRAY(arena, uint32_t, scanner.ends_capacity);
    buf_reserve(&scanner.out, utf8.len + S("[]").len);
    if (!scan_series(&scanner, data)) {
        Scanner at_fault = scanner;
        if (!scan_lines(&scanner, utf8, data)) {
            describe_fault(&at_fault, utf8, err);
            return false;
        }
    }
    buf_truncate(&scanner.out, scanner.out.len - 1);
    buf_add_char(&scanner.out, ']');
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

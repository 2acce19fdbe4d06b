/* Reads LaTeX one item at a time: a character, a group in braces, or a command with its arguments.
 * A command that is not known here leaves only its arguments. */
#include "text/latex/plain.h"

#include "base/alphabets.h"
#include "base/regex.h"
#include "text/accents.h"
#include "text/latex/signs.h"

enum {
    MAX_DEPTH = 32,
    MAX_STYLED_BYTES = 4, /* more are a bold word, and no variable */
};

typedef struct {
    Str rest;
    int depth;
} Source;

/* The alphabets that change what a letter means. */
static const struct {
    Str command;
    StyledLetter style;
} ALPHABETS[] = {
    {STR_INIT("mathbb"), {0, ALPHABET_BLACKBOARD}},
    {STR_INIT("mathcal"), {0, ALPHABET_SCRIPT}},
    {STR_INIT("mathscr"), {0, ALPHABET_SCRIPT}},
    {STR_INIT("mathfrak"), {0, ALPHABET_FRAKTUR}},
    {STR_INIT("mathbf"), {.bold = true}},
    {STR_INIT("boldsymbol"), {.bold = true}},
    {STR_INIT("bm"), {.bold = true}},
};

static void write_item(Source *in, Buf *out);

/* Takes "\name", or a backslash and one character. */
static Str take_command(Source *in)
{
    size_t end = 1;
    while (end < in->rest.len && ascii_is_alpha(in->rest.ptr[end]))
        end++;
    if (end == 1 && in->rest.len > 1)
        utf8_next(in->rest, &end);
    Str command = str_slice(in->rest, 0, end);
    in->rest = str_skip(in->rest, end);
    return command;
}

static void write_until(Source *in, char end, Buf *out)
{
    while (in->rest.len && str_first(in->rest) != end)
        write_item(in, out);
    in->rest = str_skip(in->rest, 1);
}

static Str take_argument(Source *in, Arena *arena)
{
    Buf text = buf_new(arena);
    while (str_first(in->rest) == ' ')
        in->rest = str_skip(in->rest, 1);
    if (in->rest.len)
        write_item(in, &text);
    return str_trim(buf_str(&text));
}

/* A single symbol, or a number, needs no brackets. */
static void write_bracketed(Buf *out, Str text, const char *brackets)
{
    bool is_number = brackets[0] == '(' && str_trim_any(text, "0123456789.").len == 0;
    if (utf8_length(text) == 1 || is_number)
        buf_add(out, text);
    else
        buf_format(out, "%c%.*s%c", brackets[0], STR_ARG(text), brackets[1]);
}

static void write_fraction(Source *in, Buf *out)
{
    Rune before = utf8_last(buf_str(out));
    Buf fraction = buf_new(out->arena);
    write_bracketed(&fraction, take_argument(in, out->arena), "()");
    buf_add_char(&fraction, '/');
    write_bracketed(&fraction, take_argument(in, out->arena), "()");
    char next = str_first(in->rest);
    bool has_factor = rune_is_alnum(before) || ascii_is_alnum(next) || ascii_is_any(next, "\\(^");
    buf_format(out, has_factor ? "(%.*s)" : "%.*s", STR_ARG(buf_str(&fraction)));
}

static void write_root(Source *in, Buf *out)
{
    if (str_take_prefix(&in->rest, S("["))) {
        buf_add(out, S("^{"));
        write_until(in, ']', out);
        buf_add_char(out, '}');
    }
    Str radicand = take_argument(in, out->arena);
    buf_format(out, "√(%.*s)", STR_ARG(radicand));
}

static void write_sign(Source *in, const LatexSign *sign, Buf *out)
{
    if (sign->kind != SIGN_ACCENT) {
        utf8_add(out, sign->rune);
        if (sign->kind == SIGN_ORDINARY && str_first(in->rest) == ' ' &&
            ascii_is_alnum(str_first(str_skip(in->rest, 1))))
            in->rest = str_skip(in->rest, 1);
        return;
    }
    write_bracketed(out, take_argument(in, out->arena), "()");
    if (rune_is_mark(sign->rune))
        utf8_add(out, sign->rune);
}

static bool write_in_alphabet(Source *in, Str name, Buf *out)
{
    for (size_t i = 0; i < COUNT_OF(ALPHABETS); i++) {
        if (!str_equal(name, ALPHABETS[i].command))
            continue;
        StyledLetter letter = ALPHABETS[i].style;
        Str text = take_argument(in, out->arena);
        for (size_t at = 0; at < text.len;) {
            letter.plain = utf8_next(text, &at);
            utf8_add(out, text.len <= MAX_STYLED_BYTES ? alphabets_write(letter) : letter.plain);
        }
        return true;
    }
    return false;
}

static void write_command(Source *in, Buf *out)
{
    Str command = take_command(in), name = str_skip(command, 1);
    const LatexSign *sign = latex_sign_named(out->arena, command);
    if (write_in_alphabet(in, name, out))
        return;
    if (sign) {
        write_sign(in, sign, out);
    } else if (str_ends(name, S("frac"))) {
        write_fraction(in, out);
    } else if (str_equal(name, S("sqrt"))) {
        write_root(in, out);
    } else if (str_ends(name, S("binom"))) {
        Str upper = take_argument(in, out->arena), lower = take_argument(in, out->arena);
        buf_format(out, "(%.*s; %.*s)", STR_ARG(upper), STR_ARG(lower));
    } else if (str_equal(name, S("begin")) || str_equal(name, S("end"))) {
        Str environment = take_argument(in, out->arena);
        if (str_ends(environment, S("matrix")) || str_ends(environment, S("cases")))
            buf_add_char(out, str_first(name) == 'b' ? '[' : ']');
    } else if (str_equal(name, S("not"))) {
        buf_format(out, "%.*s\u0338", STR_ARG(take_argument(in, out->arena)));
    } else if (latex_is_function(name) || str_ends(name, S("mod"))) {
        buf_add(out, str_ends(name, S("mod")) ? S("mod") : name);
    } else if (str_equal(name, S("\\"))) {
        buf_add_char(out, ';');
    } else if (str_ends(name, S("quad")) || (name.len == 1 && ascii_is_any(*name.ptr, " ,;:"))) {
        buf_add_char(out, ' ');
    }
}

static void write_item(Source *in, Buf *out)
{
    char first = str_first(in->rest);
    bool may_nest = in->depth++ < MAX_DEPTH;
    if (first == '\\' && may_nest) {
        write_command(in, out);
    } else {
        size_t end = 0;
        Rune rune = utf8_next(in->rest, &end);
        in->rest = str_skip(in->rest, end);
        if (first == '{' && may_nest) {
            write_until(in, '}', out);
        } else if ((first == '^' || first == '_') && may_nest) {
            buf_add_char(out, first);
            write_bracketed(out, take_argument(in, out->arena), "{}");
        } else {
            utf8_add(out, first == '&' || first == '~' ? ' ' : rune);
        }
    }
    in->depth--;
}

Str latex_to_plain(Arena *arena, Str latex)
{
    Buf text = buf_new(arena);
    for (Source in = {latex}; in.rest.len;)
        write_item(&in, &text);
    return accents_compose(arena, utf8_collapse_spaces(arena, buf_str(&text)));
}

bool latex_next_formula(Arena *arena, Str text, MarkedFormula *formula)
{
    static const char PATTERN[] = "(?s)(?|\\$\\$((?:\\\\.|[^$\\\\])++)\\$\\$|"
                                  "\\$(?=\\S)((?:\\\\.|[^$\\\\\\n])++)(?<=\\S)\\$(?!\\d))";
    Match match = {.end = formula->end};
    if (!regex_next(arena, PATTERN, text, &match))
        return false;
    *formula = (MarkedFormula){match.start, match.end, match.groups[1]};
    return true;
}

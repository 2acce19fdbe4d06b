/* One pass over the text. In a key, "#" goes before each run of digits, which keeps "1 5" from
 * "15"; what joins two runs, and a minus, is kept too. */
#include "distill/wording.h"

#include "base/utf8.h"
#include "text/latex/signs.h"

#include <utf8proc.h>

enum {
    FOLDED_MAX_RUNES = 20,
    NEGATION_MAX_BYTES = 10,
    SIGN_GAP_MAX_BYTES = 2,
};

/* As keys. */
static const char *const NEGATIONS[] = {
    "not",    "no",     "never",   "nor",      "neither", "none",   "without", "cannot", "cant",
    "dont",   "doesnt", "didnt",   "isnt",     "arent",   "wasnt",  "werent",  "wont",   "hasnt",
    "havent", "hadnt",  "couldnt", "shouldnt", "wouldnt", "mustnt", "hardly",  "nicht",  "kein",
    "keine",  "pas",    "non",     "не",       "不",      "没",     "未",
};

typedef struct {
    Str text;
    size_t at;
    Buf keys;
} Scanner;

static Rune rune_at(Str text, size_t at)
{
    return at < text.len ? utf8_next(text, &at) : 0;
}

static bool is_hyphen(Rune rune)
{
    return rune == '-' || rune == 0xAD || rune == 0x2010 || rune == 0x2011;
}

static bool is_dash(Rune rune)
{
    return is_hyphen(rune) || (rune >= 0x2012 && rune <= 0x2015) || rune == 0x2212 ||
           rune == 0x207B || rune == 0x208B || rune == 0xFF0D;
}

static bool is_apostrophe(Rune rune)
{
    return rune == '\'' || rune == 0x2019 || rune == 0x02BC;
}

static bool is_superscript(Rune rune)
{
    return rune == 0xB9 || rune == 0xB2 || rune == 0xB3 || rune == 0x2070 ||
           (rune >= 0x2074 && rune <= 0x2079) || rune == 0x207B;
}

static bool is_numeral(Rune rune)
{
    if (rune < 0x80)
        return ascii_is_digit((char)rune);
    return rune_is_digit(rune) || utf8proc_category(rune) == UTF8PROC_CATEGORY_NO;
}

/* In scripts without spaces, each character is an atom. */
static bool stands_alone(Rune rune)
{
    return rune >= 0x0E00 && (rune <= 0x0EFF || rune_is_cjk(rune));
}

static bool is_word_letter(Rune rune)
{
    if (rune < 0x80)
        return ascii_is_alpha((char)rune);
    return (rune_is_letter(rune) || rune_is_mark(rune)) && !stands_alone(rune) &&
           !is_apostrophe(rune);
}

/* Spaces, dashes, quote marks, and the marks of Markdown, LaTeX and scripts. */
static bool is_forgiven(Rune rune)
{
    if (rune < 0x80)
        return rune <= ' ' || ascii_is_any((char)rune, "-\"'`*_^{}$\\|#");
    return rune_is_space(rune) || is_dash(rune) || is_apostrophe(rune) || rune == 0xAB ||
           rune == 0xBB || (rune >= 0x2018 && rune <= 0x201F) ||
           (rune >= 0x300C && rune <= 0x300F) || utf8proc_category(rune) == UTF8PROC_CATEGORY_CF;
}

static void add_folded(Buf *keys, Rune rune)
{
    if (rune < 0x80) {
        buf_add_char(keys, ascii_lower((char)rune));
        return;
    }
    utf8proc_int32_t parts[FOLDED_MAX_RUNES];
    utf8proc_ssize_t count =
        utf8proc_decompose_char(rune, parts, FOLDED_MAX_RUNES,
                                UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD, NULL);
    for (utf8proc_ssize_t i = 0; i < MIN(count, FOLDED_MAX_RUNES); i++) {
        /* The accents end before U+0338, the stroke that makes ≠ of =. */
        bool is_accent = parts[i] >= 0x0300 && parts[i] < 0x0338;
        Str greek = latex_greek_name(keys->arena, parts[i]);
        if (greek.len)
            buf_add(keys, greek);
        else if (!is_accent)
            utf8_add(keys, parts[i] == 0x2044 ? '/' : parts[i]);
    }
}

static bool starts_number(Str text, size_t at)
{
    return is_numeral(rune_at(text, at)) ||
           (rune_at(text, at) == '.' && ascii_is_digit(str_first(str_skip(text, at + 1))));
}

/* Takes a dash that stands before a number, as its sign or as the middle of a range. */
static bool take_minus(Scanner *scanner)
{
    size_t at = scanner->at;
    if (at >= scanner->text.len || !is_dash(utf8_next(scanner->text, &at)))
        return false;
    for (size_t end = at + SIGN_GAP_MAX_BYTES; at < end && rune_at(scanner->text, at) == ' ';)
        at++;
    if (!starts_number(scanner->text, at))
        return false;
    buf_add_char(&scanner->keys, '-');
    scanner->at = at;
    return true;
}

static void take_digits(Scanner *scanner)
{
    bool is_raised = is_superscript(rune_at(scanner->text, scanner->at));
    buf_add_char(&scanner->keys, '#');
    for (Rune rune; is_numeral(rune = rune_at(scanner->text, scanner->at)) &&
                    is_superscript(rune) == is_raised;)
        add_folded(&scanner->keys, utf8_next(scanner->text, &scanner->at));
}

/* After digits, takes what ties more digits to them: 1.5, 1,000, 3-5, 10^3, 10^{-3} or 10³. */
static void take_digit_joint(Scanner *scanner)
{
    Str rest = str_skip(scanner->text, scanner->at);
    char mark = str_first(rest);
    bool is_script = mark == '^' || mark == '_';
    if (is_superscript(utf8_first(rest))) {
        buf_add_char(&scanner->keys, '^');
    } else if (is_script ||
               (ascii_is_any(mark, ".,:/") && ascii_is_digit(str_first(str_skip(rest, 1))))) {
        buf_add_char(&scanner->keys, mark);
        scanner->at += is_script && str_first(str_skip(rest, 1)) == '{' ? 2 : 1;
    }
    (void)take_minus(scanner);
}

/* Takes a hyphen or apostrophe inside a word, also where a line breaks. The hyphen of "GPT-3" is
 * one, but after a single letter, as in 1e-3 or t-1, it is a minus. */
static bool take_word_joint(Scanner *scanner, size_t letters)
{
    size_t at = scanner->at;
    Rune joint = at < scanner->text.len ? utf8_next(scanner->text, &at) : 0;
    if (!is_hyphen(joint) && !is_apostrophe(joint))
        return false;
    if (is_hyphen(joint) && rune_at(scanner->text, at) == '\n')
        at++;
    Rune next = rune_at(scanner->text, at);
    if (is_numeral(next) && letters < 2)
        return take_minus(scanner);
    if (!is_word_letter(next) && !is_numeral(next))
        return false;
    scanner->at = at;
    return true;
}

/* Takes letters, digits and their joints, and says whether there was a digit. A raised digit after
 * a letter is left, since it may be a citation. */
static bool take_word(Scanner *scanner)
{
    bool has_digit = false;
    for (size_t letters = 0;;) {
        Rune rune = rune_at(scanner->text, scanner->at);
        if (is_word_letter(rune)) {
            add_folded(&scanner->keys, utf8_next(scanner->text, &scanner->at));
            letters++;
        } else if (is_numeral(rune) && !(letters && is_superscript(rune))) {
            take_digits(scanner);
            take_digit_joint(scanner);
            has_digit = true;
            letters = 0;
        } else if (!take_word_joint(scanner, letters)) {
            return has_digit;
        }
    }
}

/* The point of ".5" follows no word; that of "cells.5" is a full stop. */
static void take_leading_point(Scanner *scanner)
{
    Rune before = utf8_last(str_slice(scanner->text, 0, scanner->at));
    if (scanner->text.ptr[scanner->at] == '.' && starts_number(scanner->text, scanner->at) &&
        !rune_is_alnum(before) && before != '.' && before != ')') {
        buf_add_char(&scanner->keys, '.');
        scanner->at++;
    }
}

static AtomType word_type(Str key)
{
    bool negates =
        key.len <= NEGATION_MAX_BYTES && str_lookup(key, NEGATIONS, COUNT_OF(NEGATIONS)) >= 0;
    return negates ? ATOM_NEGATION : ATOM_WORD;
}

static AtomType mark_type(Rune rune)
{
    utf8proc_category_t category = utf8proc_category(rune);
    bool is_punctuation = category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO;
    return is_punctuation && rune != '%' && rune != 0x2030 ? ATOM_PUNCTUATION : ATOM_SIGN;
}

/* Takes an atom, or else a character that does not count, which adds no key. */
static AtomType take_atom(Scanner *scanner)
{
    size_t key_start = scanner->keys.len;
    (void)take_minus(scanner);
    take_leading_point(scanner);
    Rune rune = rune_at(scanner->text, scanner->at);
    if (is_word_letter(rune) || is_numeral(rune))
        return take_word(scanner) ? ATOM_NUMBER
                                  : word_type(str_skip(buf_str(&scanner->keys), key_start));
    (void)utf8_next(scanner->text, &scanner->at);
    if (is_forgiven(rune))
        return ATOM_PUNCTUATION;
    add_folded(&scanner->keys, rune);
    return stands_alone(rune) ? word_type(str_skip(buf_str(&scanner->keys), key_start))
                              : mark_type(rune);
}

Wording wording_read(Arena *arena, Str text)
{
    Wording wording = {text};
    Scanner scanner = {text, 0, buf_new(arena)};
    buf_reserve(&scanner.keys, text.len);
    while (scanner.at < text.len) {
        if (text.ptr[scanner.at] == ' ') {
            scanner.at++;
            continue;
        }
        Atom atom = {.start = (uint32_t)scanner.at, .key_start = (uint32_t)scanner.keys.len};
        atom.type = take_atom(&scanner);
        atom.end = (uint32_t)scanner.at;
        if (scanner.keys.len > atom.key_start)
            VEC_PUSH(arena, &wording.atoms, atom);
    }
    wording.keys = buf_str(&scanner.keys);
    return wording;
}

static size_t key_offset(const Wording *wording, size_t atom)
{
    return atom < wording->atoms.count ? wording->atoms.items[atom].key_start : wording->keys.len;
}

Str wording_keys(const Wording *wording, Stretch stretch)
{
    return str_slice(wording->keys, key_offset(wording, stretch.first),
                     key_offset(wording, stretch.end));
}

Str wording_text(const Wording *wording, Stretch stretch)
{
    if (stretch.first >= stretch.end)
        return S("");
    size_t start = wording->atoms.items[stretch.first].start;
    size_t end = wording->atoms.items[stretch.end - 1].end;
    Str text = str_slice(wording->text, start, end);
    size_t brace = str_find_last(text, '{');
    bool is_open = brace != STR_NOT_FOUND && !str_contains(str_skip(text, brace), S("}"));
    return is_open && rune_at(wording->text, end) == '}' ? str_slice(wording->text, start, end + 1)
                                                         : text;
}

size_t wording_count(const Wording *wording, Stretch stretch, AtomType type)
{
    size_t count = 0;
    for (size_t i = stretch.first; i < stretch.end; i++)
        count += wording->atoms.items[i].type == type;
    return count;
}

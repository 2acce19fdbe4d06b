/* A hyphen at the end of a line usually just breaks a word. The document's own spelling decides
 * where it has the word or the compound elsewhere. Failing that, the hyphen is real when what
 * follows cannot be the rest of a word, or when both parts are words. */
#include "layout/prose/hyphens.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "layout/steps.h"

enum {
    MAX_PART_BYTES = 32,
    MAX_URL_BYTES = 400,
    KEY_SIZE = 2 * MAX_PART_BYTES + 1,
    MIN_PARTICIPLE_BYTES = 6,
    MIN_UNBROKEN_LINES = 80, /* of prose, that show a document never to break its words */
    MIN_WORD_BYTES = 4,      /* shorter parts, such as "in" and "re", are also syllables */
};

/* Parts that nearly always keep their hyphen, and words that nearly always lose it as parts. */
static const char *const OPEN_FIRST_PARTS[] = {"well",  "self", "half",  "cross",
                                               "quasi", "two",  "three", "five"};
static const char *const OPEN_LAST_PARTS[] = {"based",    "known",    "specific", "driven",
                                              "oriented", "induced",  "free",     "aware",
                                              "level",    "mediated", "scale"};
static const char *const PREFIXES[] = {"over",  "under", "inter",   "with",  "there",
                                       "where", "some",  "counter", "super", "trans"};
static const char *const ENDINGS[] = {"able", "less", "ness", "ish",
                                      "ing",  "ship", "ever", "ability"};

static bool is_word_byte(char byte)
{
    return ascii_is_alpha(byte) || (unsigned char)byte >= 0x80;
}

static Str last_part(Str text)
{
    size_t start = text.len;
    while (start > 0 && text.len - start < MAX_PART_BYTES && is_word_byte(text.ptr[start - 1]))
        start--;
    return str_skip(text, start);
}

static Str first_part(Str text)
{
    size_t end = 0;
    while (end < MIN(text.len, MAX_PART_BYTES) && is_word_byte(text.ptr[end]))
        end++;
    return str_slice(text, 0, end);
}

/* "left-right" or "leftright" in lower case. With one part empty, the first form stands for any
 * compound with the other. */
static Str spell(char key[KEY_SIZE], Str left, bool hyphen, Str right)
{
    size_t len = 0;
    for (size_t i = 0; i < left.len; i++)
        key[len++] = ascii_lower(left.ptr[i]);
    if (hyphen)
        key[len++] = '-';
    for (size_t i = 0; i < right.len; i++)
        key[len++] = ascii_lower(right.ptr[i]);
    return (Str){key, len};
}

static size_t uses(const Map *spellings, Str left, bool hyphen, Str right)
{
    char key[KEY_SIZE];
    const size_t *count = map_find(spellings, spell(key, left, hyphen, right));
    return count ? *count : 0;
}

static void learn(Arena *arena, Map *spellings, Str left, bool hyphen, Str right)
{
    char room[KEY_SIZE];
    Str key = spell(room, left, hyphen, right);
    ++*map_slot(arena, spellings, map_find(spellings, key) ? key : str_copy(arena, key));
}

/* The words at a line's ends may be halves, and are left out. */
void hyphens_learn_line(Arena *arena, Map *spellings, Str text)
{
    for (size_t at = 0; at < text.len; at++) {
        Str word = first_part(str_skip(text, at));
        bool first = at == 0;
        at += word.len;
        Str rest = str_skip(text, at);
        Str right = str_first(rest) == '-' ? first_part(str_skip(rest, 1)) : (Str){0};
        if (word.len > 0 && right.len > 0) {
            learn(arena, spellings, word, true, right);
            learn(arena, spellings, word, true, S(""));
            learn(arena, spellings, S(""), true, right);
        } else if (word.len >= MIN_WORD_BYTES && !first && rest.len > S("‐").len) {
            learn(arena, spellings, word, false, S(""));
        }
    }
}

static bool is_word(const Map *spellings, Str part)
{
    return part.len >= MIN_WORD_BYTES && uses(spellings, part, false, S("")) > 0;
}

/* In the singular or the plural. */
static size_t uses_closed(const Map *spellings, Str left, Str right)
{
    char room[KEY_SIZE];
    Str other = str_last(right) == 's' || right.len == MAX_PART_BYTES
                    ? str_slice(right, 0, right.len - 1)
                    : spell(room, right, false, S("s"));
    return uses(spellings, left, false, right) + uses(spellings, left, false, other);
}

/* A lone hyphen among the spellings says that no word is ever broken, as word processors have it.
 */
void hyphens_learn(Layout *layout)
{
    VEC_EACH (const Line, line, &layout->lines)
        hyphens_learn_line(layout->arena, &layout->spellings, line->text);
    size_t prose = 0, broken = 0;
    for (size_t i = 1; i < layout->lines.count; i++) {
        Str text = layout->lines.items[i - 1].text;
        prose += line_is_prose(&layout->lines.items[i]);
        broken += str_last(text) == '-' &&
                  uses_closed(&layout->spellings, last_part(str_trim_end(text, "-")),
                              first_part(layout->lines.items[i].text));
    }
    if (prose >= MIN_UNBROKEN_LINES && !broken)
        learn(layout->arena, &layout->spellings, S(""), true, S(""));
}

/* As "sequence-aligned" is. The ending of a single word is shorter than that. */
static bool is_qualified_participle(const Map *spellings, Str left, Str right)
{
    return left.len > MIN_PARTICIPLE_BYTES && is_word(spellings, left) &&
           right.len >= MIN_PARTICIPLE_BYTES && str_ends(right, S("ed")) &&
           str_lookup(left, PREFIXES, COUNT_OF(PREFIXES)) < 0;
}

static bool is_real_hyphen(const Map *spellings, Str before, Str after)
{
    Str left = last_part(before), right = first_part(after);
    if (left.len < 2 || right.len == 0)
        return true;
    size_t open = uses(spellings, left, true, right), closed = uses_closed(spellings, left, right);
    if (open > 0 || closed > 0)
        return open >= closed;
    if (rune_is_upper(utf8_last(left)) != rune_is_upper(utf8_first(right)))
        return true;
    if (str_lookup(right, ENDINGS, COUNT_OF(ENDINGS)) >= 0)
        return false;
    if (str_lookup(left, OPEN_FIRST_PARTS, COUNT_OF(OPEN_FIRST_PARTS)) >= 0 ||
        str_lookup(right, OPEN_LAST_PARTS, COUNT_OF(OPEN_LAST_PARTS)) >= 0)
        return true;
    if (uses(spellings, S(""), true, S("")) || is_qualified_participle(spellings, left, right))
        return true;
    if (str_lookup(left, PREFIXES, COUNT_OF(PREFIXES)) >= 0)
        return false;
    return (is_word(spellings, left) ||
            (left.len >= MIN_WORD_BYTES && uses(spellings, left, true, S("")))) &&
           is_word(spellings, right);
}

/* As in "pre- and post-test". */
static bool is_suspended(Str next)
{
    return str_starts(next, S("and ")) || str_starts(next, S("or "));
}

static const char OPEN_URL[] = "(?i)https?:|www\\.|doi\\.org|^(?:doi:)?10\\.(?:[0-9]{4,}|$)";

/* What may follow a URL's full stop without being more of it. */
static const char AFTER_URL[] =
    "^(?:(?:19|20)[0-9]{2}[a-z]?[.,;]?(?: |$)|(?i:https?:|doi\\b|arxiv:|pmid|accessed|retrieved)"
    "|\\p{Lu}\\p{Ll}+[,:]?(?: |$)|\\p{Lu}+:? |[(\\[]\\D|[0-9]{1,2}(?:, [0-9]+)+$)";

/* A word that can only be the tail of a URL. */
static const char URL_TAIL[] =
    "^(?:[./_?#=&%-]\\S|[^ (\\[]*[\\w)][/_=]|[a-z0-9.-]*[0-9][a-z0-9.-]*$)";

static Str last_word(Str text)
{
    Str tail = str_skip(text, text.len - MIN(text.len, (size_t)MAX_URL_BYTES));
    size_t space = str_find_last(tail, ' ');
    return space == STR_NOT_FOUND ? tail : str_skip(tail, space + 1);
}

/* A URL is broken at any punctuation, and gains no hyphen. */
static bool breaks_url(Arena *arena, Str before, Str next)
{
    Str word = last_word(before);
    if (str_starts(next, S("://")))
        return true;
    if (ascii_is_any(str_last(word), ",;]>") || !regex_test(arena, OPEN_URL, word))
        return false;
    if (ascii_is_any(str_last(word), "-_=?&#%~:("))
        return true;
    if (regex_test(arena, AFTER_URL, next))
        return false;
    return ascii_is_any(str_last(word), "./") || regex_test(arena, URL_TAIL, next);
}

void hyphens_join(const Map *spellings, Buf *text, Str next)
{
    Str before = buf_str(text);
    if (before.len == 0 || breaks_url(text->arena, before, next))
        return;
    size_t end = before.len;
    Rune last = utf8_previous(before, &end);
    before.len = end;
    bool attached = end > 0 && str_last(before) != ' ';
    bool hyphen = attached && (last == '-' || last == U'‐') && !is_suspended(next);
    bool dash = attached && (last == U'–' || last == U'—');
    if (last == 0xAD || (hyphen && !is_real_hyphen(spellings, before, next)))
        buf_truncate(text, end);
    else if (!hyphen && !dash && !(rune_is_cjk(last) && rune_is_cjk(utf8_first(next))))
        buf_add_char(text, ' ');
}

void hyphens_prepare_join(const Layout *layout, Buf *text, Str next)
{
    hyphens_join(&layout->spellings, text, next);
}

/* A hyphen at the end of a line usually just breaks a word. It is real when the document prints
 * the same compound within a line, or when what follows cannot be the rest of a word. */
#include "layout/hyphens.h"

#include "base/utf8.h"
#include "layout/steps.h"

enum {
    MAX_PART_BYTES = 32,
    MAX_URL_BYTES = 200,
    KEY_SIZE = 2 * MAX_PART_BYTES + 1,
    MIN_WORD_BYTES = 4, /* shorter parts, such as "in" and "re", are also syllables */
};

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

/* "left-right" in lower case. With one part empty, it stands for any compound with the other. */
static Str compound_key(char key[KEY_SIZE], Str left, Str right)
{
    size_t len = 0;
    for (size_t i = 0; i < left.len; i++)
        key[len++] = ascii_lower(left.ptr[i]);
    key[len++] = '-';
    for (size_t i = 0; i < right.len; i++)
        key[len++] = ascii_lower(right.ptr[i]);
    return (Str){key, len};
}

static bool is_known(const Layout *layout, Str left, Str right)
{
    char key[KEY_SIZE];
    return map_find(&layout->compounds, compound_key(key, left, right)) != NULL;
}

static void learn(Layout *layout, Str left, Str right)
{
    char key[KEY_SIZE];
    if (!is_known(layout, left, right))
        map_add(layout->arena, &layout->compounds,
                str_copy(layout->arena, compound_key(key, left, right)));
}

void hyphens_learn(Layout *layout)
{
    VEC_EACH (const Line, line, &layout->lines) {
        Str rest = line->text;
        while (rest.len > 0) {
            Str left = last_part(str_cut(&rest, '-')), right = first_part(rest);
            if (left.len == 0 || right.len == 0)
                continue;
            learn(layout, left, right);
            learn(layout, left, S(""));
            learn(layout, S(""), right);
        }
    }
}

static bool is_real_hyphen(const Layout *layout, Str before, Str after)
{
    Str left = last_part(before), right = first_part(after);
    if (left.len < 2 || right.len == 0 || is_known(layout, left, right))
        return true;
    if (rune_is_upper(utf8_last(left)) != rune_is_upper(utf8_first(right)))
        return true;
    return left.len >= MIN_WORD_BYTES && right.len >= MIN_WORD_BYTES &&
           is_known(layout, left, S("")) && is_known(layout, S(""), right);
}

/* As in "pre- and post-test". */
static bool is_suspended(Str next)
{
    return str_starts(next, S("and ")) || str_starts(next, S("or "));
}

/* Whether the last word is a URL that was broken after a slash. */
static bool ends_inside_url(Str text, Str next)
{
    if (str_last(text) != '/' || ascii_is_upper(str_first(next)))
        return false;
    Str tail = str_skip(text, text.len - MIN(text.len, (size_t)MAX_URL_BYTES));
    size_t space = str_find_last(tail, ' ');
    return str_contains(space == STR_NOT_FOUND ? tail : str_skip(tail, space), S("://"));
}

void hyphens_prepare_join(const Layout *layout, Buf *text, Str next)
{
    Str before = buf_str(text);
    if (before.len == 0 || ends_inside_url(before, next))
        return;
    size_t end = before.len;
    Rune last = utf8_previous(before, &end);
    before.len = end;
    bool attached = end > 0 && str_last(before) != ' ';
    bool hyphen = attached && (last == '-' || last == U'‐') && !is_suspended(next);
    bool dash = attached && (last == U'–' || last == U'—');
    if (last == 0xAD || (hyphen && !is_real_hyphen(layout, before, next)))
        buf_truncate(text, end);
    else if (!hyphen && !dash && !(rune_is_cjk(last) && rune_is_cjk(utf8_first(next))))
        buf_add_char(text, ' ');
}

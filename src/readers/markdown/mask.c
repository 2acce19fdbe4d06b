/* Maths follows pandoc's rule: no space inside either "$" and no digit after the second, so prices
 * are none. It never crosses a backtick or a blank line. Masking inside code does no harm, since
 * code is unmasked whole. */
#include "readers/markdown/mask.h"

#include "base/limits.h"
#include "base/map.h"
#include "base/regex.h"
#include "base/utf8.h"

#include <string.h>

#define MATH_BYTE "(?:[^$`\\\\\\n]++|\\\\[^`\\n]|\\\\?\\n(?![ \\t]*\\n))"
#define MATH                                                                       \
    "\\\\[$\\\\](*SKIP)(*FAIL)|(\\$\\$)" MATH_BYTE "++\\$\\$|\\$(?!\\s)" MATH_BYTE \
    "++(?<!\\s)\\$(?!\\d)"
#define NOTE_LABEL "\\[\\^([^\\s\\[\\]`$]{1,100})\\]"

#define LINK_LABEL "\\[((?:[^][\\\\]|\\\\.)++)\\]"
#define LINK_DEFINITION \
    LINK_LABEL ":\\s*+((?:<[^<>\\n]*+>|\\S++)(?:\\s++(?:\"[^\"]*+\"|'[^']*+'|\\([^()]*+\\)))?)"

/* What each Mask stands for, and the markup that is hidden from FIRST_HIDDEN on. */
static const char MASKED[] = " $$[[]";
static const char HIDDEN[] = "*_\\[]<&~-+=#.:@";

enum {
    FIRST_HIDDEN = 14, /* past the control characters that are white space */
    LONGEST_LINKED_WORD = 512,
    SHORT_DEFINITION = 200,
    MOST_COPIED_BYTES = LIMIT_OTHER_BYTES,
};

static void hide_markup(char *text, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++) {
        const char *found = strchr(HIDDEN, text[i]);
        if (found)
            text[i] = (char)(FIRST_HIDDEN + (found - HIDDEN));
    }
}

static void mask_maths(Arena *arena, Str text, char *masked)
{
    for (Match match = {0}; regex_next(arena, MATH, text, &match);) {
        size_t width = match.groups[1].len ? 2 : 1;
        memset(masked + match.start, MASK_MATH_OPEN, width);
        memset(masked + match.end - width, MASK_MATH_CLOSE, width);
        hide_markup(masked, match.start + width, match.end - width);
    }
}

static void mask_label(char *masked, size_t open, Str label, Mask mask)
{
    size_t close = open + S("[^").len + label.len;
    if (masked[open] != '[')
        return;
    masked[open] = (char)mask;
    hide_markup(masked, open + 1, close);
    masked[close] = MASK_LABEL_CLOSE;
}

static void mask_footnotes(Arena *arena, Str text, char *masked)
{
    Map labels = {0};
    for (Match match = {0}; regex_next(arena, "(?m)^ {0,3}\\K" NOTE_LABEL ":", text, &match);) {
        map_add(arena, &labels, match.groups[1]);
        mask_label(masked, match.start, match.groups[1], MASK_NOTE_OPEN);
    }
    for (Match match = {0}; regex_next(arena, NOTE_LABEL, text, &match);)
        if (map_find(&labels, match.groups[1]))
            mask_label(masked, match.start, match.groups[1], MASK_CALL_OPEN);
}

/* cmark takes quadratic time on piles of open brackets, and on endless words full of what may
 * start a bare link. Past what any author writes, those marks are hidden and so stay text. */
static void mask_excess(char *masked, size_t length)
{
    size_t open_brackets = 0;
    size_t word = 0;
    bool line_is_blank = true;
    for (size_t i = 0; i < length; i++) {
        char c = masked[i];
        word = ascii_is_space(c) ? 0 : word + 1;
        if (c == '\n' && line_is_blank)
            open_brackets = 0;
        line_is_blank = c == '\n' || (line_is_blank && word == 0);
        open_brackets += c == '[';
        bool may_link = c == '.' || c == '@' || (c == ':' && masked[i + 1] == '/');
        if ((c == '[' && open_brackets > LIMIT_NESTING) || (may_link && word > LONGEST_LINKED_WORD))
            hide_markup(masked, i, i + 1);
        if (c == ']' && open_brackets)
            open_brackets--;
    }
}

/* Each use of a link's definition is a copy of it, so a long one cannot be used without end. */
static void mask_repeated_links(Arena *arena, Str text, char *masked)
{
    Map sizes = {0};
    for (Match match = {0}; regex_next(arena, LINK_DEFINITION, text, &match);) {
        if (match.groups[2].len <= SHORT_DEFINITION)
            continue;
        size_t *size = map_slot(arena, &sizes, utf8_squash(arena, match.groups[1]));
        *size = MAX(*size, match.groups[2].len);
    }
    size_t copied = 0;
    for (Match use = {0}; sizes.count && regex_next(arena, LINK_LABEL "(?!:)", text, &use);) {
        const size_t *size = map_find(&sizes, utf8_squash(arena, use.groups[1]));
        copied += size ? *size : 0;
        if (size && copied > MOST_COPIED_BYTES && masked[use.start] == '[')
            hide_markup(masked, use.start, use.start + 1);
    }
}

Str markdown_mask(Arena *arena, Str text)
{
    Str masked = str_copy(arena, text);
    if (str_contains(text, S("$")))
        mask_maths(arena, text, (char *)masked.ptr);
    if (str_contains(text, S("[^")))
        mask_footnotes(arena, text, (char *)masked.ptr);
    if (str_contains(text, S("]:")))
        mask_repeated_links(arena, text, (char *)masked.ptr);
    mask_excess((char *)masked.ptr, masked.len);
    return masked;
}

static char unmask(char c)
{
    if (c >= MASK_MATH_OPEN && c <= MASK_LABEL_CLOSE)
        return MASKED[(int)c];
    if (c >= FIRST_HIDDEN && c < FIRST_HIDDEN + (int)sizeof(HIDDEN) - 1)
        return HIDDEN[c - FIRST_HIDDEN];
    return c;
}

Str markdown_unmask(Arena *arena, Str text)
{
    size_t first = 0;
    while (first < text.len && unmask(text.ptr[first]) == text.ptr[first])
        first++;
    if (first == text.len)
        return text;
    Str copy = str_copy(arena, text);
    for (char *c = (char *)copy.ptr + first; c < copy.ptr + copy.len; c++)
        *c = unmask(*c);
    return copy;
}

size_t markdown_find_mask(Str text)
{
    size_t at = 0;
    while (at < text.len && (text.ptr[at] < MASK_MATH_OPEN || text.ptr[at] > MASK_LABEL_CLOSE))
        at++;
    return at;
}

/* The cost is reckoned from the bytes alone, since cmark cannot be stopped once it has begun. */
#include "readers/overflow.h"

#include "base/limits.h"
#include "base/utf8.h"

enum {
    BUDGET_BYTES = 768 * MIB
};

/* Not in the middle of a line, or else of a word, unless that is all there is. */
static Str cut_before(Str text, size_t offset)
{
    Str start = utf8_prefix(text, offset);
    size_t last = str_find_last(start, '\n');
    last = last == STR_NOT_FOUND ? str_find_last(start, ' ') : last;
    return last == STR_NOT_FOUND ? start : str_slice(start, 0, last + 1);
}

Str overflow_trim(Str text, const Prices *prices)
{
    size_t cost = 0;
    size_t line_ends = 0; /* since the last visible byte */
    bool in_markers = true;
    for (size_t at = 0; at < text.len; at++) {
        char c = text.ptr[at];
        cost += prices->anywhere[(unsigned char)c];
        if (ascii_is_space(c)) {
            line_ends += c == '\n';
            in_markers |= c == '\n';
        } else {
            size_t marker = in_markers ? prices->as_marker[(unsigned char)c] : 0;
            bool repeats = at > 0 && text.ptr[at - 1] == c;
            cost += MAX(repeats ? 0 : marker, line_ends > 1 ? prices->paragraph : 0U);
            in_markers &= marker > 0 || ascii_is_digit(c);
            line_ends = 0;
        }
        if (cost > BUDGET_BYTES)
            return cut_before(text, at);
    }
    return text;
}

void overflow_add(Manuscript *manuscript, Document *doc, size_t offset)
{
    Str rest = str_skip(manuscript->source, offset);
    if (str_trim(rest).len == 0)
        return;
    size_t line = 1;
    for (size_t i = 0; i < offset; i++)
        line += manuscript->source.ptr[i] == '\n';
    manuscript_add_block(manuscript, (Block){BLOCK_CODE, str_trim_any(rest, "\n")});
    doc_warn(
        manuscript->arena, doc,
        "This file has more headings, blocks and marks than can be kept apart, so from line "
        "%zu on it is one block of text in the last section. Split it to get all its sections.",
        line);
}

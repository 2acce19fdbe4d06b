/* Ranges are kept as they were written; they are few, and may overlap. */
#include "doc/pages.h"

#include "base/regex.h"

static bool parse_range(Arena *arena, Str text, int page_count, PageRange *range, Error *err)
{
    Match match;
    int64_t first = 0;
    if (!regex_find(arena, "^\\s*([0-9]+)\\s*(?:([-–])\\s*([0-9]*)\\s*)?$", text, &match) ||
        !str_to_int(match.groups[1], &first) || first == 0)
        return FAIL(err, ERROR_USAGE,
                    "Cannot read \"%.*s\" as pages. Write them like 3-5,9, from 1.", STR_ARG(text));
    int64_t last = match.groups[2].len ? INT64_MAX : first;
    if (str_to_int(match.groups[3], &last) && last < first)
        return FAIL(err, ERROR_USAGE, "The pages \"%.*s\" run backwards. Write them like 3-5,9.",
                    STR_ARG(text));
    if (first > page_count)
        return FAIL(err, ERROR_NOT_FOUND, "There is no page %.*s: the last is page %d.",
                    STR_ARG(match.groups[1]), page_count);
    *range = (PageRange){(int)first, (int)MIN(last, page_count)};
    return true;
}

bool pages_parse(Arena *arena, Str text, int page_count, Pages *pages, Error *err)
{
    if (text.len && page_count == 0)
        return FAIL(err, ERROR_NOT_FOUND, "This document has no pages. Choose a section instead.");
    while (text.len) {
        PageRange range;
        if (!parse_range(arena, str_cut(&text, ','), page_count, &range, err))
            return false;
        VEC_PUSH(arena, pages, range);
    }
    return true;
}

bool pages_touch(const Pages *pages, int first, int last)
{
    VEC_EACH (const PageRange, range, pages)
        if (range->first <= last && first <= range->last)
            return true;
    return pages->count == 0;
}

Str pages_name(Arena *arena, const Strs *labels, int first, int last)
{
    if (!first)
        return S("");
    Str own =
            last > first ? str_format(arena, "%d-%d", first, last) : str_format(arena, "%d", first),
        printed = {0};
    if ((size_t)MAX(first, last) <= labels->count && labels->items[first - 1].len)
        printed = last > first ? str_format(arena, "%.*s-%.*s", STR_ARG(labels->items[first - 1]),
                                            STR_ARG(labels->items[last - 1]))
                               : labels->items[first - 1];
    const char *word = last > first ? "pp." : "p.";
    return printed.len && !str_equal(printed, own)
               ? str_format(arena, "%s %s (printed %.*s)", word, own.ptr, STR_ARG(printed))
               : str_format(arena, "%s %s", word, own.ptr);
}

/* Finds the tags in HTML that has not been parsed, for the passes that prepare it for gumbo. */
#ifndef LECTERN_HTML_DOM_TAGS_H
#define LECTERN_HTML_DOM_TAGS_H

#include "base/str.h"

#include <gumbo.h>

typedef struct {
    GumboTag tag;
    Str name;
    size_t start, end; /* of the whole tag; one that is cut short ends past the text */
    size_t attributes;
    bool is_end, self_closing;
} Tag;

/* Finds the first tag at or after `at`, past any comments. */
bool tags_next(Str html, size_t at, Tag *tag);

/* Where the content of an element that holds no tags, such as <script>, ends. */
size_t tags_end_of_raw_text(Str html, const Tag *tag);

/* About how many elements the text opens, by a count of what looks like a start tag. */
size_t tags_count(Str html);

/* Rewrites XHTML so that it means the same as HTML, which knows neither <script/> nor CDATA. Any
 * other text is returned as it is. */
Str tags_from_xhtml(Arena *arena, Str html);

/* Whether an element never has content, as <br>; and whether it holds text and no tags. */
bool tags_is_void(GumboTag tag);
bool tags_is_raw(GumboTag tag);
bool tags_is_formatting(GumboTag tag); /* it stays in force until its own end tag */
bool tags_may_stay_open(GumboTag tag); /* the next of its kind closes it */

#endif

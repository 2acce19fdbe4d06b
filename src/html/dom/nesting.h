/* The parser takes time in the square of a page's depth, and hundreds of bytes for each element,
 * so both are bounded before it runs. */
#ifndef LECTERN_HTML_DOM_NESTING_H
#define LECTERN_HTML_DOM_NESTING_H

#include "base/error.h"

enum {
    NESTING_MAX_ELEMENTS = 1000000 /* about three times the HTML standard on one page */
};

#define NESTING_ADVICE "Try another copy of the page, or one in several parts."

/* Makes `*html` safe to parse, or fails with ERROR_LIMIT. Elements whose end tags may be left out,
 * such as <p> and <li>, do not count as nested. Formatting tags that pile up unclosed, such as
 * <font>, are taken out, as are the insides of programs and style sheets; no text is. */
bool nesting_bound(Arena *arena, Str *html, Error *err);

#endif

/* One quick pass over a page's tags, which spares the parser work. */
#ifndef LECTERN_HTML_DOM_PREPARE_H
#define LECTERN_HTML_DOM_PREPARE_H

#include "base/error.h"

enum {
    HTML_MAX_ELEMENTS = 1000000 /* about three times the HTML standard on one page */
};

#define HTML_LIMIT_ADVICE "Try another copy of the page, or one in several parts."

/* Fails with ERROR_LIMIT for a page that plainly has too many elements or attributes, or lies too
 * deep. Else it takes out formatting tags that pile up unclosed, such as <font>, and the insides of
 * programs and style sheets. It takes out no text. The sheets for screens go to `sheets`. */
bool html_prepare(Arena *arena, Str *html, Strs *sheets, Error *err);

/* Fills `err` for a page that is nested too deep, and returns false. */
bool html_refuse_depth(Error *err);

#endif

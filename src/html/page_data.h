/* The JSON that a page carries. Parsed, it can take a hundred times its size, so callers parse each
 * piece in an arena of its own, and a piece of more than a few MiB counts as none. */
#ifndef LECTERN_HTML_PAGE_DATA_H
#define LECTERN_HTML_PAGE_DATA_H

#include "base/json.h"
#include "html/dom/dom.h"

/* Whether the element is a script of JSON-LD. */
bool page_data_is_linked(const DomNode *node);

/* NULL if the text is no JSON, or too long. */
json_t *page_data_parse(Arena *scratch, Str text);

/* The same for the text of a script. */
json_t *page_data_of(Arena *scratch, const DomNode *script);

#endif

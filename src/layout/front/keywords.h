/* The authors' keywords. keywords_find (steps.h) looks for a paragraph of them. */
#ifndef LECTERN_LAYOUT_FRONT_KEYWORDS_H
#define LECTERN_LAYOUT_FRONT_KEYWORDS_H

#include "layout/layout.h"

/* Sets the layout's keywords from a list such as "Keywords: snails; walls", if the text is one. */
bool keywords_take(Layout *layout, Str text);

#endif

/* Finds what a page is for, and drops what surrounds it. */
#ifndef LECTERN_HTML_CONTENT_CONTENT_H
#define LECTERN_HTML_CONTENT_CONTENT_H

#include "html/dom/dom.h"

/* Returns the elements that hold the main content, in reading order, with the boilerplate inside
 * them marked `dropped`; none if the page has no body. Maths is left whole, even where it is
 * hidden. What is dropped already stays so. A page that carries its text only as data gives
 * elements of a new tree. */
DomNodes content_find(Arena *arena, DomNode *html);

#endif

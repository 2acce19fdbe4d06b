/* What a page's own styles plainly do to its elements. */
#ifndef LECTERN_HTML_DOM_STYLES_H
#define LECTERN_HTML_DOM_STYLES_H

#include "html/dom/dom.h"

/* Sets `is_hidden` and `is_struck` on the elements, from their style attributes and from `sheets`,
 * the texts of the page's <style> elements. */
void styles_apply(DomNode *html, const Strs *sheets);

#endif

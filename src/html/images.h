/* A page's pictures, as opposed to its icons, spacers and trackers. */
#ifndef LECTERN_HTML_IMAGES_H
#define LECTERN_HTML_IMAGES_H

#include "html/links.h"

/* What an <img> shows once it has loaded, at its largest. No `url` if it is no picture. */
Hyperlink images_picture(LinkBase *base, const DomNode *image);

/* A few pictures that may stand for the page, best first: those that it names for Open Graph and
 * Twitter, then those among the document's blocks, and failing all those any others. */
Hyperlinks images_candidates(LinkBase *base, const DomNode *html, const Document *doc);

/* Whether the element is a picture of a formula, whose alternative text is its LaTeX. */
bool images_is_formula(const DomNode *element);

#endif

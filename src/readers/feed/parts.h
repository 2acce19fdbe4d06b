/* The elements of a feed, whichever dialect and prefixes it uses. */
#ifndef LECTERN_READERS_FEED_PARTS_H
#define LECTERN_READERS_FEED_PARTS_H

#include "text/xml.h"

/* The text of an element, such as a title or a description. */
typedef struct {
    Str source;
    bool is_html;
} FeedText;

/* Whether `node` has this name. RSS's and Atom's own elements have no prefix, and the others their
 * customary one, as in "dc:creator". */
bool feed_is(const xmlNode *node, const char *name);

/* The first child, or the next sibling, of this name. */
const xmlNode *feed_child(const xmlNode *parent, const char *name);
const xmlNode *feed_next(const xmlNode *node, const char *name);

#define FEED_EACH(child, parent, name) \
    for (const xmlNode *child = feed_child(parent, name); child; child = feed_next(child, name))

/* Plain text, escaped HTML or XHTML, as the element declares or else as it looks. */
FeedText feed_text(Arena *arena, const xmlNode *node);

/* The same on one line, without markup. */
Str feed_line(Arena *arena, const xmlNode *node);

/* About how many bytes a reader would see of it. */
size_t feed_text_size(FeedText text);

#endif

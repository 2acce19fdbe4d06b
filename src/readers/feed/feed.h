/* RSS 2.0, RSS 1.0 and Atom as a document: the feed's own description, then a section an item, with
 * its date, authors, links and content. */
#ifndef LECTERN_READERS_FEED_FEED_H
#define LECTERN_READERS_FEED_FEED_H

#include "doc/document.h"

/* Links are made absolute against `url`, which may be empty. */
Document *feed_read(Arena *arena, Str utf8, Str url, Error *err);

#endif

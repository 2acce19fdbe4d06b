/* A web page as a Document: its main content, with what its metadata says of it. */
#ifndef LECTERN_READERS_PAGE_PAGE_H
#define LECTERN_READERS_PAGE_PAGE_H

#include "doc/document.h"

/* Reads HTML in UTF-8 that came from `url`, which is empty for a file. Fails with ERROR_BAD_INPUT
 * for a bot challenge or a page with no text, and with ERROR_LIMIT for one nested too deeply. */
Document *page_read(Arena *arena, Str utf8, Str url, Error *err);

/* Reads the HTML that pandoc made of a manuscript, all of which is content. `title` may be empty.
 * With `numbers_floats`, tables and figures get the numbers that LaTeX would give them. */
Document *page_read_converted(Arena *arena, Str utf8, Str title, bool numbers_floats, Error *err);

#endif

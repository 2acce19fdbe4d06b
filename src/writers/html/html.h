/* A document as HTML. Whatever the document says is escaped here, so it stays text. */
#ifndef LECTERN_WRITERS_HTML_HTML_H
#define LECTERN_WRITERS_HTML_HTML_H

#include "base/buf.h"
#include "doc/document.h"

typedef struct {
    Buf out;
    const Document *doc;
    Str pictures; /* the path under which a figure is at SECTION-BLOCK; empty if there are none */
    Strs marks;   /* views of the document's own text that are to be highlighted */
} HtmlWriter;

/* Safe between tags, and in an attribute between double quotes. */
void html_escape(Buf *out, Str text);

/* A URL that a link may lead to; empty for any other, such as a script. */
Str html_safe_url(Str url);

/* inline.c: the bytes of a block from `start` to `end`, with the spans that start there. */
void html_write_inline(HtmlWriter *writer, const Block *block, size_t start, size_t end);

/* inline.c: text with marks (see doc/marks.h), whose formulas are to be typeset. */
void html_write_marked(HtmlWriter *writer, Str text);
Str html_of_marked(Arena *arena, Str text);

/* blocks.c: a section's heading has the id s0, s1, …, and a block from a PDF says where it is
 * printed. */
void html_write_abstract(HtmlWriter *writer);
void html_write_section(HtmlWriter *writer, size_t index);

#endif

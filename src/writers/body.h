/* A flow of headings and blocks as Markdown or as plain text. */
#ifndef LECTERN_WRITERS_BODY_H
#define LECTERN_WRITERS_BODY_H

#include "base/buf.h"
#include "doc/flow.h"

typedef enum {
    STYLE_MARKDOWN,
    STYLE_TEXT,
} Style;

/* What the writer remembers from one item to the next. Copy it to try an item out. */
typedef struct {
    Style style;
    int page;     /* the last one that was marked */
    bool in_list; /* the last item was a list item */
} BodyState;

/* Writes an item, after the line breaks that set it off and a page mark if it is on a new page. */
void body_write_item(Buf *out, BodyState *state, const FlowItem *item);

/* Writes a document's title, or nothing if it has none. */
void body_write_title(Buf *out, Style style, Str title);

/* The whole of a document, from its title to its bibliography. */
Str body_write_document(Arena *arena, const Document *doc, Style style);

/* The item as far as it is shown: the words inside a figure only when it is in focus. */
Str body_shown_text(const FlowItem *item);

#endif

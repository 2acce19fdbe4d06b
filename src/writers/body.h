/* A flow of headings and blocks as Markdown or as plain text. */
#ifndef LECTERN_WRITERS_BODY_H
#define LECTERN_WRITERS_BODY_H

#include "base/buf.h"
#include "doc/flow.h"

typedef enum {
    STYLE_MARKDOWN,
    STYLE_TEXT,
} BodyStyle;

/* What the writer remembers from one item to the next. Copy it to try an item out. */
typedef struct {
    BodyStyle style;
    int page;       /* the last one that was marked */
    bool in_list;   /* the last item was a list item */
    bool in_source; /* the last item was verbatim */
} BodyState;

/* Writes an item, after the line breaks that set it off and a page mark if it is on a new page. */
void body_write_item(Buf *out, BodyState *state, const FlowItem *item);

/* Writes a document's title, or nothing if it has none. */
void body_write_title(Buf *out, BodyStyle style, Str title);

/* The selection as this style shows it. Plain text is always given as it was written, and so is
 * Markdown when Markdown is wanted. */
Flow body_flow(Arena *arena, const Document *doc, const Selection *selection, BodyStyle style);

/* Whether that flow is the document's source, which has its own title. */
bool body_is_source(const Document *doc, BodyStyle style);

/* Where something is: "p. 4", or in a video "4:05"; empty in a document that has neither. */
Str body_place(Arena *arena, const Document *doc, int page, int time);

/* A video's watch URL, made to start at a second. */
Str body_url_at(Arena *arena, Str video_url, int time);

/* The whole of a document, from its title to its bibliography. */
Str body_write_document(Arena *arena, const Document *doc, BodyStyle style);

/* The item as far as it is shown: the words inside a figure only when it is in focus. */
Str body_shown_text(const FlowItem *item);

#endif

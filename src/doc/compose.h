/* Builds one block from the pieces that a reader meets as it walks its markup.
 *
 *     Composer composer = compose_new(arena);
 *     compose_text(&composer, S("  See\n"));
 *     size_t link = compose_open(&composer, SPAN_LINK, url);
 *     compose_text(&composer, S("this "));
 *     compose_close(&composer, link);
 *     Block block = compose_finish(&composer, BLOCK_PARAGRAPH);    "See this", a link on "this"
 *
 * All text is sanitized. No span is empty, or starts or ends with white space. */
#ifndef LECTERN_DOC_COMPOSE_H
#define LECTERN_DOC_COMPOSE_H

#include "base/buf.h"
#include "doc/document.h"
#include "doc/table.h"

typedef struct {
    Buf text;
    Spans spans;
    char pending;     /* the space or newline that is owed if more text comes */
    size_t words_end; /* of the text, without the tabs and newlines of empty cells and rows */
    size_t caption_len;
    bool in_row, in_note; /* of a table */
    size_t line_start;    /* where that row or note begins, with its newline */
    TableBuilder table;
} Composer;

/* An open super- or subscript. */
typedef struct {
    size_t start;      /* of its sign */
    size_t first_span; /* the spans from here on are inside it */
    size_t words_end;  /* before it */
} OpenScript;

Composer compose_new(Arena *arena);

/* Adds text, with each run of white space as one space, and none at either end of a line. */
void compose_text(Composer *composer, Str text);

/* Parts what came before from what comes next. In a table's row or note, a line break is a space.
 */
void compose_space(Composer *composer);
void compose_line(Composer *composer);

/* Spans may nest and overlap. One that is never closed runs to the end of the block. */
size_t compose_open(Composer *composer, SpanType type, Str target);
void compose_close(Composer *composer, size_t span);

/* Writes what comes between these calls as ^2 or _{t-1}; `sign` is '^' or '_'. */
OpenScript compose_open_script(Composer *composer, char sign);
void compose_close_script(Composer *composer, OpenScript script);

/* Makes the text so far the caption of a table or figure; its content starts on the next line. */
void compose_end_caption(Composer *composer);

/* Start a row of a table, a cell that spans so many rows and columns, and after the last row a
 * note. Rows and notes with no text are left out. */
void compose_row(Composer *composer, bool is_header);
void compose_cell(Composer *composer, size_t rows, size_t columns);
void compose_note(Composer *composer);

/* Returns the block, whose text may be empty, and leaves the composer as new. Spans and scripts
 * that were open must not be closed after this. */
Block compose_finish(Composer *composer, BlockType type);

#endif

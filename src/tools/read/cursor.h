/* A cursor says all that is needed to go on reading: the parse, the mode, the selection and the
 * place. The server keeps nothing for it, so it works in any process and after a restart. */
#ifndef LECTERN_TOOLS_READ_CURSOR_H
#define LECTERN_TOOLS_READ_CURSOR_H

#include "tools/reply/pager.h"

typedef struct {
    Str fingerprint;
    Engine route; /* so that the parse can be made again when nothing is stored */
    int mode;
    Selection selection;
    Position position;
    Str lang;            /* the `lang` argument, without which the URL would mean other captions */
    size_t online_page;  /* as in an Answer */
    Str against;         /* as in an Answer */
    int64_t first_citer; /* likewise */
} Cursor;

Str cursor_format(Arena *arena, const Cursor *cursor);

/* Its numbers are not checked against any document. */
bool cursor_parse(Arena *arena, Str text, Cursor *cursor, Error *err);

/* Fails with the error for a cursor that was not copied exactly. */
bool cursor_reject(Error *err);

#endif

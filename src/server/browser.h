/* The reading room over HTTP: which browsers may come in, and the headers that keep its pages safe.
 */
#ifndef LECTERN_SERVER_BROWSER_H
#define LECTERN_SERVER_BROWSER_H

#include "mcp/http/message.h"
#include "web/room.h"

typedef struct {
    Room *room;
    Str token;      /* empty if none is needed */
    Str public_url; /* LECTERN_READER_URL, or empty */
} Door;

/* Whether a request is for the room at all. */
bool browser_wants(Arena *arena, Str method, Str path);

/* Whether a request comes from one of the room's own pages. */
bool browser_is_same_origin(Arena *arena, const Door *door, HttpConnection *connection);

/* Judges a request by its headers. */
Refusal browser_judge(Arena *arena, const Door *door, HttpConnection *connection, Str method,
                      Str path);

HttpAnswer browser_answer(Arena *arena, const Door *door, HttpConnection *connection, Str method,
                          Str path, Str body);

#endif

/* The reading room: the library as web pages. It knows nothing of HTTP's transport or of who may
 * come in, which are server/'s. Any number of threads may use it at once. */
#ifndef LECTERN_WEB_ROOM_H
#define LECTERN_WEB_ROOM_H

#include "tools/tools.h"

typedef struct Room Room;

/* One request. */
typedef struct {
    Arena *arena;
    Room *room;
    bool is_post;
    Str path;
    json_t *fields; /* of the query and of any form: an array of strings for each name */
    Str body;
} Visit;

typedef struct {
    unsigned status;
    const char *type;
    Str body;
    Str location;  /* of a redirection */
    int kept_secs; /* for which a browser may keep it */
    Str page_size; /* of a page's picture: its width and height in points */
} WebReply;

Room *room_new(Arena *arena, Toolbox *toolbox);

/* Cancels the additions in progress. */
void room_close(Room *room);

bool room_has_route(Arena *arena, bool is_post, Str path);

/* Whether a path gives the same to everyone, and so needs no token. */
bool room_is_public(Str path);

/* A failure is a page too. */
WebReply room_answer(const Visit *visit);

/* The page that asks for the token, and then leads on to `next`. */
WebReply room_ask_for_token(const Visit *visit, Str next, bool was_wrong);

/* The first value of a field, on one line; empty if there is none. */
Str visit_field(const Visit *visit, const char *name);

/* Where to go after a form: its field `next`, if that is a path here. */
Str visit_next(const Visit *visit);

#endif

/* Spare connections: those past the server's bound, which it accepts only to tell them so. Each is
 * closed soon after it opens, so that silent ones do not use up the room for the rest. */
#ifndef LECTERN_SERVER_SPARES_H
#define LECTERN_SERVER_SPARES_H

#include "base/vec.h"

#include <pthread.h>
#include <stdint.h>

typedef struct {
    int socket;
    int64_t deadline;
} Spare;

/* Any thread may use it, once `lock` is initialised and `arena` is one that nothing else grows. */
typedef struct {
    pthread_mutex_t lock;
    Arena *arena;
    VEC(Spare) open;
} Spares;

void spares_add(Spares *spares, int socket);

/* Call it before the socket is closed, as its number may then go to another file. */
void spares_remove(Spares *spares, int socket);

/* Shuts down those whose time is up. Whoever serves one then sees its end, and closes it. */
void spares_end_overdue(Spares *spares);

#endif

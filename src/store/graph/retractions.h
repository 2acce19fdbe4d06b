/* The retractions that the library has heard of. One is learned late and in one place, from a
 * service or a JATS file, and must then show on every stored copy and in every bibliography. Parses
 * never change, so works are checked as they are loaded. */
#ifndef LECTERN_STORE_GRAPH_RETRACTIONS_H
#define LECTERN_STORE_GRAPH_RETRACTIONS_H

#include "doc/document.h"
#include "store/store.h"

/* Records that a service calls this work retracted. A failure costs only that. */
void retractions_learn(Arena *arena, Store *store, const Work *work);

/* Sets `is_retracted` on a work, or on entries, where that is known. */
void retractions_check(Arena *arena, Store *store, Work *work);
void retractions_check_entries(Arena *arena, Store *store, References *entries);

/* The rest is for store/ alone. */

/* Records a stored paper that says so itself, in the caller's transaction. It counts only while
 * that paper is stored, since any file can claim any identifier. */
void retractions_add_document(Arena *arena, Store *store, const Work *work);

/* Whether a service has said so of one of the work's identifiers. */
bool retractions_are_proven(Arena *arena, Store *store, const Work *work);

#endif

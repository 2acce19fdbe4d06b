/* Asking the scholarly services, through the library's cache. */
#ifndef LECTERN_INGEST_RESOLVE_ONLINE_H
#define LECTERN_INGEST_RESOLVE_ONLINE_H

#include "ingest/library.h"
#include "services/record.h"

/* Starts the lookups of one call, which may be any number. `deadline` is on the steady clock, or 0.
 * With `force`, cached answers are replaced, not used. It writes to the store, so it must not be
 * used inside a transaction. */
Inquiry *online_begin(Arena *arena, Library *library, const Task *task, int64_t deadline,
                      bool force);

/* Corrects a work from Crossref by its DOI, from arXiv by its id, or else by a search of Crossref
 * whose hit is checked to be the same work. `raw` is the entry as printed, and may be empty.
 * `record->work` has the service's fields, and the work's own where the service has none.
 *
 * ERROR_NOT_FOUND means that no record is this work; other errors are those of service_get_json. */
bool online_correct(Inquiry *inquiry, const Work *work, Str raw, Record *record, Error *err);

/* If a service has called the work retracted, has the library remember it. */
void online_note_retraction(const Inquiry *inquiry, const Work *work);

#endif

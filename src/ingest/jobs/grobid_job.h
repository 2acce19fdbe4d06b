/* Getting GROBID's answer for a file: from the store, or by a request that may outlast the call. */
#ifndef LECTERN_INGEST_JOBS_GROBID_JOB_H
#define LECTERN_INGEST_JOBS_GROBID_JOB_H

#include "ingest/parse.h"

/* The answer that is stored; an empty one when there is none, or the request is forced. */
bool grobid_job_stored_answer(Arena *arena, const ParseRequest *request, GrobidAnswer *answer,
                              Error *err);

/* The stored answer, or else a new one, which the caller should store. If a call that waits for
 * this work nears its deadline, it fails with ERROR_TIMEOUT, while a job goes on waiting and stores
 * the answer itself. */
bool grobid_job_answer(Arena *arena, const ParseRequest *request, GrobidAnswer *answer,
                       bool *is_new, Error *err);

/* Whether a parse's note is that of such a failure, so that asking again will get the answer. */
bool grobid_job_was_left(Str note);

#endif

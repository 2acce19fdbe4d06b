/* One request's way through the replicas, until one answers it. For use by the GROBID client alone.
 */
#ifndef LECTERN_SERVICES_GROBID_UPLOAD_H
#define LECTERN_SERVICES_GROBID_UPLOAD_H

#include "services/grobid/pool.h"

/* One PDF, or one list of references. */
typedef struct {
    const char *route;
    const char *subject; /* what a message calls it */
    HttpParts form;
    Str fields; /* URL-encoded, in place of `form` */
} Upload;

/* Errors are those of grobid_process_pdf. */
bool upload_send(Arena *arena, ReplicaPool *pool, const Upload *upload, const Task *task, Str *tei,
                 Error *err);

#endif

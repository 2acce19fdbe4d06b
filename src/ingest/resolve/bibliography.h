/* Finding the identifiers that a bibliography does not print. */
#ifndef LECTERN_INGEST_RESOLVE_BIBLIOGRAPHY_H
#define LECTERN_INGEST_RESOLVE_BIBLIOGRAPHY_H

#include "services/record.h"

typedef struct {
    size_t by_scholar, by_crossref; /* entries that were resolved */
    size_t unmatched;               /* no service has a record that is this entry */
    size_t left;                    /* Crossref was not heard on them: a later call may do better */
    Strs troubles;                  /* the messages of the services that failed */
} Resolution;

/* Whether it has a DOI, an arXiv id or a PMID. */
bool bibliography_is_resolved(const Reference *entry);

/* Looks up the entries that are not resolved: in Semantic Scholar's list for the work that cites
 * them, and then in Crossref. An entry that is found gets the fields it lacked. */
Resolution bibliography_resolve(Inquiry *inquiry, const Work *citing, References *entries);

#endif

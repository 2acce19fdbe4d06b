/* Semantic Scholar, which knows who cites whom, and in what words. SEMANTIC_SCHOLAR_API_KEY, if
 * set, goes with each request. Errors are those of service_get_json. */
#ifndef LECTERN_SERVICES_SEMANTIC_SCHOLAR_H
#define LECTERN_SERVICES_SEMANTIC_SCHOLAR_H

#include "services/record.h"

/* The papers nearest to a topic or title, best first. `limit` is at most 100. */
bool scholar_search(Inquiry *inquiry, Str query, size_t limit, Records *records, Error *err);

/* A work's bibliography, as far as it was matched to known papers, in no useful order. A work is
 * found by its identifiers, or else by its title. A publisher may withhold the list, which is then
 * empty. After a failure, `records` has what came before it. */
bool scholar_references(Inquiry *inquiry, const Work *work, Records *records, Error *err);

enum {
    SCHOLAR_PAGE_SIZE = 100
};

typedef struct {
    Records records; /* each with its `contexts` */
    bool has_more;
} CitingPage;

/* One page, counted from 0, of the works that cite `work`. */
bool scholar_citations(Inquiry *inquiry, const Work *work, size_t number, CitingPage *page,
                       Error *err);

#endif

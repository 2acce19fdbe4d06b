/* What a scholarly service says of a work, and the tidying that all their answers need. */
#ifndef LECTERN_SERVICES_RECORD_H
#define LECTERN_SERVICES_RECORD_H

#include "doc/document.h"
#include "services/service.h"

/* How long answers are cached: a work's details hardly change, but lists of works grow. */
#define RECORD_KEEP_MS (30 * DAY_MS)
#define RECORD_LIST_KEEP_MS DAY_MS

/* Every text is sanitized, on one line, and without markup. */
typedef struct {
    Work work;
    Str abstract;
    int64_t citations; /* how many works cite it; 0 also when the service does not say */
    Strs contexts;     /* of a citing work: the sentences in which it cites */
} Record;

typedef VEC(Record) Records;

/* A string value, or the first of an array of them, without its HTML or JATS tags and entities. */
Str record_text(Arena *arena, const json_t *value);

/* The same for a member of an object. */
Str record_member(Arena *arena, const json_t *object, const char *key);

/* Sets the work's DOI if `text` is one, or its arXiv id if that is what the DOI stands for. */
void record_set_doi(Arena *arena, Work *work, Str text);

/* A year, or 0 for a number that cannot be one. */
int record_year(int64_t number);

/* The words of a query, without the signs that a service would take for operators. */
Str record_query_words(Arena *arena, Str query);

#endif

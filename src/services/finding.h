/* What a catalogue of papers answers about one of them: what it is, and where it can be had. */
#ifndef LECTERN_SERVICES_FINDING_H
#define LECTERN_SERVICES_FINDING_H

#include "services/record.h"

typedef struct {
    Str url;
    bool is_page;  /* a page about the paper, which may lead to its file */
    bool is_draft; /* a preprint or an author's manuscript, not the published version */
} OpenCopy;

typedef VEC(OpenCopy) OpenCopies;

/* What the catalogue does not say is empty. */
typedef struct {
    Record record;
    Str pmcid;         /* PMC1234567 */
    bool is_closed;    /* Europe PMC does not give its text to programs */
    OpenCopies copies; /* those that are free to read, best first */
} Finding;

/* Adds a place that OpenAlex or Unpaywall lists: its file if that is known, else its page. Both
 * call a `version` "publishedVersion", "acceptedVersion" or "submittedVersion". */
void finding_add_location(Arena *arena, Finding *finding, Str pdf_url, Str page_url, Str version);

#endif

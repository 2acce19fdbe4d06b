/* The search for one paper's full text: what is known so far, and the trying of one place.
 * ingest/resolve/resolve.c decides which places, and in what order. */
#ifndef LECTERN_INGEST_RESOLVE_COPY_SEARCH_H
#define LECTERN_INGEST_RESOLVE_COPY_SEARCH_H

#include "base/map.h"
#include "ingest/resolve/landing.h"
#include "services/finding.h"

typedef struct {
    /* Set by the caller, who zeroes the rest. */
    Arena *arena;
    Http *http;
    const Task *task;
    int64_t deadline; /* on the steady clock */
    Card card;        /* what is known of the paper, by which each copy is checked */

    bool found;
    HttpResponse copy; /* once found */
    HttpResponse page; /* the last page that was read and was not the paper; else no body */
    Strs troubles;     /* failures that may pass, as sentences */
    Strs rejected;     /* the URLs of PDFs that did not show themselves to be the paper */
    Map tried;
} CopySearch;

/* Whether there is still reason and time to look. */
bool copy_search_goes_on(const CopySearch *search);

/* Notes a failure, unless it only says that the paper is not there. */
void copy_search_note(CopySearch *search, const Error *err);

/* Takes the facts that are not yet known. */
void copy_search_learn(CopySearch *search, const Work *work, Str abstract);

/* Tries a place that is said to be open, so that a refusal is a trouble. A page is followed to its
 * PDF. No place is tried twice. Says whether the paper has been found. */
bool copy_search_try_open(CopySearch *search, OpenCopy copy);

/* Tries a place that may well be closed, so that a refusal is an answer. */
bool copy_search_try_guarded(CopySearch *search, Str url);

#endif

/* A choice of pages, written as in "3-5,9". */
#ifndef LECTERN_DOC_PAGES_H
#define LECTERN_DOC_PAGES_H

#include "base/error.h"

typedef struct {
    int first, last;
} PageRange;

/* With no ranges, every page is chosen. */
typedef VEC(PageRange) Pages;

/* Adds the pages that `text` names, of a document that has `page_count`. "7-" runs to the end, as
 * does a range that passes it; one that starts past the end is an error. */
bool pages_parse(Arena *arena, Str text, int page_count, Pages *pages, Error *err);

/* Whether any page from `first` to `last` is chosen. */
bool pages_touch(const Pages *pages, int first, int last);

/* "p. 4", or "p. 4 (printed 2088)" where `labels`, a Document's, give the page another number. A
 * later `last` makes it "pp. 4-5 (printed 2088-2089)". Empty for page 0. */
Str pages_name(Arena *arena, const Strs *labels, int first, int last);

#endif

/* What the files that find headings share. candidates.c lists whatever could be a heading; the
 * others judge those in groups, never one by one, and accept some by giving them a depth. */
#ifndef LECTERN_LAYOUT_HEADINGS_CANDIDATES_H
#define LECTERN_LAYOUT_HEADINGS_CANDIDATES_H

#include "layout/layout.h"

typedef enum {
    ALIGNED_LEFT,
    ALIGNED_INDENTED,
    ALIGNED_CENTRE,
} LineAlignment;

typedef struct {
    Heading heading; /* its depth is 0 until it is accepted */
    Str text;        /* with what may be its number */
    size_t end;      /* the index after its last line */
    size_t run_in;   /* if a paragraph starts on its last line, the offset at which it does */
    LineAlignment alignment;
    bool distinct; /* its style is not the body's */
    bool space_above;
    bool prose_below;
    bool numbered; /* its number is part of a chain, and so is believed */
} HeadingCandidate;

typedef VEC(HeadingCandidate) HeadingCandidates;

/* In reading order; no two share a line. */
HeadingCandidates candidates_collect(const Layout *layout);

/* chains.c: accepts the numbered headings of the body, and says whether there are any. */
bool chains_accept_body(const Layout *layout, HeadingCandidates *candidates);

/* chains.c: accepts lettered headings, under the accepted ones and as appendices after them. */
void chains_accept_letters(const Layout *layout, HeadingCandidates *candidates);

/* classes.c: the style of an unnumbered paper's top level, as one of its headings; or NULL. */
const HeadingCandidate *classes_find_top(const Layout *layout, const HeadingCandidates *candidates);

/* classes.c: accepts the unnumbered headings under the accepted ones. */
void classes_accept_subsections(const Layout *layout, HeadingCandidates *candidates);

/* bookmarks.c: accepts what the PDF's bookmarks name, if they can be trusted. */
void bookmarks_accept(const Layout *layout, HeadingCandidates *candidates);

#endif

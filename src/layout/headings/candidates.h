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
    bool isolated; /* it is set as the body is, but is short and has space above and below */
    bool is_part;  /* of a book, over its chapters */
    const ContentsEntry *listed; /* that names it, if any */
    bool space_above;
    bool prose_below;
    bool numbered; /* its number is part of a chain, and so is believed */
} HeadingCandidate;

typedef VEC(HeadingCandidate) HeadingCandidates;

/* In reading order; no two share a line. */
HeadingCandidates candidates_collect(const Layout *layout);

/* The text after an ornament or a word such as "Chapter". */
Str candidates_without_prefix(Str text);

/* From the key of a page and a title to a candidate's index. Of two alike, an accepted one wins. */
Map candidates_index(const Layout *layout, const HeadingCandidates *candidates);
Str candidates_key(Arena *arena, int page, Str title);

/* extent.c: takes in the lines of a candidate that starts at `heading.line`. */
void extent_gather(const Layout *layout, HeadingCandidate *candidate);

/* extent.c: the style of a line, or of the words that lead into it as a run-in heading does. */
Style extent_lead_style(const Layout *layout, const Line *line);

bool candidates_is_distinct(const Layout *layout, Style style);

/* contents.c: ties the candidates to the entries of the printed contents. */
void contents_vouch(const Layout *layout, HeadingCandidates *candidates);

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

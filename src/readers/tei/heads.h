/* Which of GROBID's heads are headings, and how deep: the first half of building the outline. */
#ifndef LECTERN_READERS_TEI_HEADS_H
#define LECTERN_READERS_TEI_HEADS_H

#include "readers/tei/parts.h"
#include "text/numbering.h"

typedef enum {
    SCHEME_NONE,
    SCHEME_ARABIC,
    SCHEME_ROMAN
} Scheme;

/* The order of the parts of a paper. */
typedef enum {
    GROUP_MAIN,
    GROUP_BACK,
    GROUP_APPENDIX,
    GROUP_SUPPLEMENT
} Group;

typedef struct {
    TeiDiv div;
    Str printed; /* the whole head, with its number */
    Numbering number;
    Str title;
    bool in_chain;
    int depth; /* 0 when it is no heading */
    Group group;
    Numbering rank; /* the number that it sorts by: its own, or that of the heading above it */
    size_t index;
} Head;

typedef struct {
    Arena *arena;
    VEC(Head) heads;
    Scheme scheme;
    Map chained;          /* the printed numbers of the heads in a chain */
    int highest;          /* the first part of the highest of them */
    size_t chain_end;     /* the index after the last head of the main chain in the body */
    bool has_subsections; /* numbered ones */
    bool has_capitals;    /* its main names are set in capitals */
    bool is_imrad;        /* it has a section named Methods or Results */
    bool is_nested;       /* the divs are a tree already */
} HeadList;

/* A head for each div in order, or two where a parent and its child were fused. */
HeadList tei_judge_heads(Arena *arena, const TeiDivs *divs);

#endif

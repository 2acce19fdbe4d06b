/* What the steps of merge.c share.
 *
 * "The layout" is the layout engine's reading of the PDF, as a row of units: its abstract,
 * headings, blocks and bibliography entries. A position counts letters through all of them. Each
 * step looks GROBID's text up in the layout, marks the positions that it accounts for, and leaves
 * the blocks that it wants as fragments. The last step sorts the fragments into the layout's
 * sections. */
#ifndef LECTERN_READERS_MERGE_PARTS_H
#define LECTERN_READERS_MERGE_PARTS_H

#include "base/buf.h"
#include "doc/document.h"
#include "readers/merge/align.h"

enum {
    MIN_SENTENCE_WORDS = 8 /* by the count of merge_prose_words */
};

typedef enum {
    UNIT_ABSTRACT,
    UNIT_HEADING,
    UNIT_BLOCK,
    UNIT_REFERENCE,
} UnitType;

typedef struct {
    UnitType type;
    size_t owner; /* the index of its section in the layout, or of its reference */
    Block block;
    Letters letters;
    size_t start, end; /* positions */
    bool stands;       /* the reader gets it as the layout has it, so GROBID's copy must go */
    const Block *first_source, *last_source; /* GROBID's paragraphs that have its words, if any */
    const Section *section;                  /* that has the first of them */
} Unit;

typedef enum {
    COVERAGE_NONE,     /* GROBID dropped it */
    COVERAGE_OWED,     /* GROBID has it, so the reader must get it */
    COVERAGE_REPLACED, /* the reader gets something of GROBID's in its stead */
    COVERAGE_TAKEN,    /* the reader gets these very letters already */
} Coverage;

/* A stretch of a text that is printed in one unit. */
typedef struct {
    size_t index, position, len; /* as in a Piece */
    Unit *unit;
    bool is_spare; /* the reader gets it anyway: its unit stands, or GROBID gave it twice */
} Overlap;

/* A text of GROBID's, and where it is printed. */
typedef struct {
    Letters letters;
    VEC(Overlap) hits; /* in the text's order */
    size_t matched;    /* letters */
} Trace;

typedef struct {
    Block block;
    size_t position;
    const Unit *unit;       /* that it was cut from; NULL if it is GROBID's */
    const Section *section; /* GROBID's that has its words, if they are running text */
    size_t order;
} Fragment;

typedef struct {
    Arena *arena;
    Document *doc;    /* GROBID's */
    Document *layout; /* the layout engine's */
    bool lacks_text;  /* some of the PDF could not be read, though GROBID may have read it */
    bool hides_text;  /* some of its text cannot be seen, and GROBID may have read that too */
    VEC(Unit) units;  /* never empty */
    Aligner *aligner;
    uint8_t *marks; /* a Coverage for each position */
    Buf *standing;  /* for each page, the letters of the units that stand on it */
    VEC(Fragment) fragments;
} Merge;

/* The steps, in order. */
void merge_list_units(Merge *merge);
void merge_header(Merge *merge);
void merge_references(Merge *merge);
void merge_floats(Merge *merge);
void merge_prose(Merge *merge);
void merge_restore(Merge *merge);
void merge_tree(Merge *merge, bool is_the_layouts);

/* units.c */

Trace merge_trace(const Merge *merge, Str text, size_t near);
Unit *merge_unit_at(const Merge *merge, size_t position);

/* The unit of the trace's longest hit, or NULL. */
Unit *merge_main_unit(const Trace *trace);

/* Raises the marks from `start` to `end`, or those of a trace. */
void merge_mark(Merge *merge, size_t start, size_t end, Coverage mark);
void merge_mark_trace(Merge *merge, const Trace *trace, Coverage mark);

/* Whether most words of a text, in any order, are in the units that stand on or next to a page. */
bool merge_is_repeated(const Merge *merge, Str text, int page);

/* The number of words in a text that is mostly words in lower case; else 0. */
size_t merge_prose_words(Str text);

/* The page on which a letter of a hit is printed, counted from the hit's start. */
int merge_page_of(const Overlap *hit, size_t letter);

/* Gives a block the pages that its trace shows, and a box if it has none. */
void merge_locate(Block *block, const Trace *trace);

/* The part of a block from one letter to another, without white space at its ends. */
Block merge_slice(Arena *arena, const Block *block, const Letters *letters, size_t from, size_t to);

void merge_add_fragment(Merge *merge, Fragment fragment);

/* restore.c */

/* Whether a section of the layout is, as plain text, the bibliography that GROBID has. */
bool merge_is_bibliography(const Merge *merge, const Section *section);

/* prose.c */

/* Gives the units the citations that a block has over the same letters. */
void merge_lend_citations(Arena *arena, const Block *block, const Trace *trace);

#endif

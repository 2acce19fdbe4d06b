/* What changed between two versions of a document.
 *
 * Both are cut into units: sentences, headings, table rows and formulas. A unit whose wording the
 * other version has, wherever that is, has not changed; so moved and reflowed text is no change,
 * and neither are the numbers of citations and footnotes. The rest are paired by their words. */
#ifndef LECTERN_DISTILL_DIFF_DIFF_H
#define LECTERN_DISTILL_DIFF_DIFF_H

#include "doc/document.h"

/* In order of weight. */
typedef enum {
    DIFF_NUMBER,
    DIFF_CELL,
    DIFF_FORMULA,
    DIFF_SECTION_ADDED,
    DIFF_SECTION_REMOVED,
    DIFF_REWORDED,
    DIFF_ADDED,
    DIFF_REMOVED,
    DIFF_KIND_COUNT,
} DiffKind;

/* A stretch of text with marks (see doc/marks.h). One that is the same in both has only `after`. */
typedef struct {
    bool is_changed;
    Str before, after;
} DiffPiece;
typedef VEC(DiffPiece) DiffPieces;

typedef struct {
    DiffKind kind;
    Str place;   /* a section's heading, or "Table 2, row “Big”, column “BLEU”" */
    Str section; /* the heading alone */
    int page;    /* in the newer version, unless it was removed */
    DiffPieces pieces;
} Revision;
typedef VEC(Revision) Revisions;

/* By kind, and then in reading order. All blocks must be loaded. */
Revisions diff_documents(Arena *arena, const Document *older, const Document *newer);

/* The group that a kind is listed under, such as "Added sections". */
Str diff_group_name(DiffKind kind);

#endif

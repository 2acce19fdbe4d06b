/* What the files that read a bibliography share. bibliography.c looks for places where a list may
 * start; a splitter divides the rows from there on into drafts; the drafts that read like
 * references become the layout's entries. */
#ifndef LECTERN_LAYOUT_BIBLIOGRAPHY_BIBLIOGRAPHY_H
#define LECTERN_LAYOUT_BIBLIOGRAPHY_BIBLIOGRAPHY_H

#include "layout/placed.h"

typedef enum {
    LABEL_NONE,
    LABEL_BRACKETED, /* [12] */
    LABEL_ENCLOSED,  /* (12) */
    LABEL_DOTTED,    /* 12. or 12) */
    LABEL_BARE,      /* 12, raised or not */
    LABEL_KEY,       /* [Knu84] */
} LabelForm;

typedef struct {
    LabelForm form;
    Str text;   /* without its punctuation */
    int number; /* 0 for a key; "S3" has 3 */
    size_t len; /* with its punctuation */
} EntryLabel;

/* Unclaimed lines that stand side by side in one column, such as a label and its text. */
typedef struct {
    const Line *first, *last;
    const Line *main; /* the one with most letters */
    EntryLabel label;
} ListRow;

typedef VEC(ListRow) ListRows;

/* What may be an entry. */
typedef struct {
    ListRows rows;
    bool detached; /* something other than the space between entries precedes it */
} Draft;

typedef VEC(Draft) Drafts;

/* rows.c */

EntryLabel entry_label_read(Str text);

/* Reads the next row at or after line `*next`, and steps past it. It stops at a heading. */
bool row_read(const Layout *layout, size_t *next, ListRow *row);

/* Whether `row` is set like the list that `model` opens, and is not a part of a float. */
bool row_fits(const ListRow *row, const ListRow *model);

bool row_is_under(const ListRow *row, const ListRow *above);

/* In ems: from the baseline of `above` down to that of `row`, and from its left edge rightward. */
float row_drop(const ListRow *row, const ListRow *above);
float row_shift(const ListRow *row, const ListRow *above);

/* Whether the text goes on after this row, for all that its punctuation says. */
bool row_breaks_off(const ListRow *row);

/* numbered.c and shaped.c: the drafts from line `*next` on. They leave
 * `*next` after the last line that they looked at. */
Drafts drafts_by_number(const Layout *layout, size_t *next, EntryLabel first);
Drafts drafts_by_shape(const Layout *layout, size_t *next);

/* text.c */

/* The rows as one text, label included, with broken words, URLs and DOIs mended. */
Str draft_text(const Layout *layout, const Draft *draft);

/* Whether it has a year, or what stands for one, such as a URL or "in press". */
bool entry_is_dated(Arena *arena, Str text);

/* Whether it opens with a name as bibliographies write them, or the dash that repeats one. */
bool entry_opens_with_author(Arena *arena, Str text);

/* Whether it has the initials, page ranges or words that prose with a year in it lacks. */
bool entry_is_bibliographic(Arena *arena, Str text);

/* Whether it opens as the publisher's notes after a bibliography do. */
bool entry_is_notice(Arena *arena, Str text);

#endif

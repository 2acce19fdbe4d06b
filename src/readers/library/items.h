/* The entries of a reference manager's library, in the forms that those programs export.
 *
 *     BibTeX ─ bibtex_split ─ lectern-bib ─ bibtex_items ─┐
 *     RIS ─ ris_items ────────────────────────────────────┼─ a CSL item ─ item_from_csl ─▶ Item
 *     CSL-JSON ─ csl_items ───────────────────────────────┘
 *
 * A bad entry becomes an item that has only its place and its problem, and costs no other. */
#ifndef LECTERN_READERS_LIBRARY_ITEMS_H
#define LECTERN_READERS_LIBRARY_ITEMS_H

#include "base/json.h"
#include "readers/card/card.h"
#include "readers/evidence.h"

typedef struct {
    Str place;   /* in its file, as in "line 12" */
    Str problem; /* why it cannot be imported */
    Str id;      /* the program's own name for it, which outlasts any change; may be empty */
    Card card;   /* `card.work.key` is its citation key, if it has one */
    Strs labels;
    Strs files; /* the paths of its PDFs as they may be meant, the likeliest first */
    Annotations notes;
} Item;

typedef VEC(Item) Items;

typedef enum {
    EXPORTED_NOTHING,
    EXPORTED_BIBTEX,
    EXPORTED_RIS,
    EXPORTED_CSL,
} ExportedForm;

/* Which of them a file is, by its extension or by how it starts. */
ExportedForm items_form_of(const Evidence *file);

/* It keeps `csl` as the user's own entry. */
Item item_from_csl(Arena *arena, const json_t *csl);

/* Adds the labels in a list such as "moss; lichen" or "moss, lichen". */
void item_add_labels(Arena *arena, Item *item, Str list);

/* Adds a note of the reader's, in plain text or HTML, that is on no page. */
void item_add_note(Arena *arena, Item *item, Str note);

/* Sets a date of a CSL item from "2024", "2024-01-31", "2024/01/31/" or the like. */
void item_set_date(Arena *arena, json_t *csl, const char *name, Str date);

/* Adds a name to one of a CSL item's lists of them. */
void item_add_name(json_t *csl, const char *list, Author name);

bool csl_items(Arena *arena, Str text, Items *items, Error *err);
Items ris_items(Arena *arena, Str text);

/* A BibTeX file cut into its entries. */
typedef struct {
    size_t line;
    Str type; /* in lower case */
    Str key;
} BibtexHead;

typedef struct {
    VEC(BibtexHead) heads;
    Str bodies;   /* for lectern-bib: the text of each, with a NUL after it */
    Strs folders; /* that JabRef says the files are in */
} BibtexFile;

BibtexFile bibtex_split(Arena *arena, Str text);

/* `parsed` is what lectern-bib wrote for `file->bodies`. */
Items bibtex_items(Arena *arena, const BibtexFile *file, Str parsed);

#endif

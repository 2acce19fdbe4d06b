/* What cite.c asks of each style of citing: where, in one text, it finds which entries. */
#ifndef LECTERN_REFS_CITE_STYLES_H
#define LECTERN_REFS_CITE_STYLES_H

#include "base/map.h"
#include "doc/document.h"

typedef struct {
    size_t start, end;
    size_t reference; /* index in the bibliography */
    bool shared;      /* the same bytes cite other works too, as in "3-5" or "2019a,b" */
} Mention;

typedef VEC(Mention) Mentions;

/* labels.c. Entries by their labels, or by their places if none has a label. */
typedef struct {
    const References *references;
    Map first;    /* from a label to 1 + the index of the first entry that has it */
    size_t *next; /* for each entry, 1 + the index of the next with its label, or 0 */
    bool has_keys;
    bool by_place;
} LabelIndex;

/* names.c. Entries by a name of their first author and a year. */
typedef struct {
    size_t reference;
    size_t next;  /* 1 + the index of another with the same key, or 0 */
    char suffix;  /* the "a" of "2019a" */
    int standing; /* how surely the name is the first author's, and the year the work's */
} NameEntry;

typedef struct {
    const References *references;
    Map first; /* from "smith 2019" to 1 + an index in `entries` */
    VEC(NameEntry) entries;
    Str *openings; /* for each reference, its folded first words, which name all its authors */
} NameIndex;

/* One search, of one block. */
typedef struct {
    Arena *arena;
    const LabelIndex *labels;
    const NameIndex *names;
    Str text;
    int page;
    Mentions found;
} CiteSearch;

LabelIndex cite_index_labels(Arena *arena, const References *references);
NameIndex cite_index_names(Arena *arena, const References *references);

void cite_find_bracketed(CiteSearch *search);
void cite_find_parenthesised(CiteSearch *search);
void cite_find_raised(CiteSearch *search);
void cite_find_names(CiteSearch *search);

#endif

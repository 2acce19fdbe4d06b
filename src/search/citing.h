/* What the replies about citations share: the sentences that cite an entry, and finding entries. */
#ifndef LECTERN_SEARCH_CITING_H
#define LECTERN_SEARCH_CITING_H

#include "doc/document.h"
#include "text/terms.h"

typedef struct {
    Str text;    /* a sentence, or a table's row */
    Str section; /* the name that reads it */
    int page;
} CitingSentence;

typedef VEC(CitingSentence) CitingSentences;

/* The sentences of the loaded blocks that cite any of these entry ids, each once, in order. `names`
 * is from doc_section_names. */
CitingSentences citing_sentences(Arena *arena, const Document *doc, const Str *names,
                                 const Map *ids);

/* "“We follow [4].” — 3.1 Data · p. 4" */
Str citing_format(Arena *arena, const Strs *page_labels, const CitingSentence *sentence);

/* The words that entries are looked for by. */
typedef struct {
    Vocabulary *vocabulary;
    Strs stems, words;
} EntryQuery;

EntryQuery entry_query(Arena *arena, Str text);

/* How many of the query's stems the entry has. */
size_t entry_query_count(Arena *arena, const EntryQuery *query, const Reference *entry);

#endif

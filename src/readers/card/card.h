/* A catalogue card: what is known of a paper without its text. It is kept beside a copy of the
 * paper, whose metadata it corrects, or in place of one when no copy is open. It is written as one
 * JSON object:
 *
 *     {"lectern_card": 1, "title": "…", "authors": [{"given": "…", "family": "…"}], "year": 2024,
 *      "venue": "…", "doi": "…", "abstract": "…", "warnings": ["…"]} */
#ifndef LECTERN_READERS_CARD_CARD_H
#define LECTERN_READERS_CARD_CARD_H

#include "doc/document.h"

#define CARD_START "{\"lectern_card\":"
#define CARD_TYPE "application/vnd.lectern.card+json"

typedef struct {
    Work work;
    Str abstract;
    Strs warnings;
    Strs keywords;
    Str date; /* of an imported work: as much as is known of 2024-01-31 */
} Card;

Str card_write(Arena *arena, const Card *card);

/* Corrects a copy's metadata by a written card. The copy keeps its own abstract if it has one. */
void card_apply(Arena *arena, Str json, Document *doc);

/* Whether it has the fields of the user's own entry, which no catalogue's may replace. */
bool card_is_imported(Arena *arena, Str json);

#endif

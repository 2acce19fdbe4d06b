/* People's names, as bibliographies and bylines print them. */
#ifndef LECTERN_REFS_NAMES_NAMES_H
#define LECTERN_REFS_NAMES_NAMES_H

#include "doc/document.h"
#include "refs/parse/scan.h"

/* One name in any order: "Ada van Example", "van Example, Ada", "van Example AB". An organisation
 * or a single word has only `family`. The parts are views of `text`. */
Author names_split_one(Arena *arena, Str text);

/* A text that is nothing but names: "Ada Example, Bo Sample and Cy Test", "Example, A.; Sample, B."
 */
Authors names_split_list(Arena *arena, Str text);

typedef struct {
    Authors authors;
    const Token *end; /* past the last name and any "et al." */
} NameList;

/* Reads names for as long as they go on, which may be not at all. */
NameList names_read(Arena *arena, const Token *start);

#endif

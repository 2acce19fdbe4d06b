/* A list of references as people paste it. */
#ifndef LECTERN_REFS_PARSE_LISTS_H
#define LECTERN_REFS_PARSE_LISTS_H

#include "base/str.h"

/* Takes the next entry off a list, as one line; empty at a blank line. An entry goes on in the
 * lines that are indented further than its first; and, in a numbered list, up to the next number.
 */
Str reference_take_entry(Arena *arena, Str *list);

/* Writes out the authors where a dash stands for those of the entry before. */
Str reference_repeat_authors(Arena *arena, Str text, Str previous);

#endif

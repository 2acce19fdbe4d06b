/* Reads a bibliography entry, in any of the usual styles, into its fields. */
#ifndef LECTERN_REFS_PARSE_PARSE_H
#define LECTERN_REFS_PARSE_PARSE_H

#include "doc/document.h"

/* `raw` is one entry, without its label. It never fails: a field that is not found stays empty,
 * and many physics entries have no title at all. The fields may be views of `raw`. */
Work reference_parse(Arena *arena, Str raw);

/* Takes a leading "[4]", "[Knu84]", "(4)" or "4." off `*entry`, and returns it without its
 * punctuation. Empty when there is none. */
Str reference_take_label(Str *entry);

#endif

/* Citation keys, such as example-tides-3f2a: the first author, the first word of the title that
 * says anything, and a digest of the whole title.
 *
 * A key depends on the work alone, so it is the same in every export. It has no year, which differs
 * between a preprint and its published version, and between the papers that cite them. */
#ifndef LECTERN_WRITERS_BIBLIOGRAPHY_KEYS_H
#define LECTERN_WRITERS_BIBLIOGRAPHY_KEYS_H

#include "writers/bibliography/entry.h"

/* The work's own key, if it has one that BibTeX can take. Else lower-case ASCII letters, digits and
 * hyphens, starting with a letter. */
Str keys_make(Arena *arena, const Entry *entry);

/* Makes a bibliography: each work once, with the fields of its fullest entry and the key of its
 * oldest, in the order of the keys. Different works that have one key each get a further digest.
 * The order of `entries` does not matter. */
Entries keys_merge(Arena *arena, const Entries *entries);

#endif

/* Finds the stretches of one text in another, much longer one.
 *
 * Only letters and digits are compared, without case, so it does not matter how two programs
 * spaced, hyphenated or punctuated the same glyphs. Here "letter" means either. */
#ifndef LECTERN_READERS_MERGE_ALIGN_H
#define LECTERN_READERS_MERGE_ALIGN_H

#include "base/str.h"

/* A text, reduced to one byte for each of its letters. */
typedef struct {
    Str text;
    Str keys;
    const uint32_t *offsets; /* of each letter in `text`, and then the length of `text` */
} Letters;

Letters letters_of(Arena *arena, Str text);

/* Only the keys, for a fifth of the memory. */
Str letters_keys(Arena *arena, Str text);

/* The offset just past the letter at `index`. */
size_t letters_end(const Letters *letters, size_t index);

/* The index of the first letter at or after a byte. */
size_t letters_index(const Letters *letters, size_t offset);

/* Where to cut the text before the letter at `index`: at the space before it, so that punctuation
 * stays with its word. The first letter gives 0, and the count of letters gives the end. */
size_t letters_cut(const Letters *letters, size_t index);

/* `len` letters that are the same from `index` in the short text and `position` in the long one. */
typedef struct {
    size_t index, position, len;
} Piece;

typedef VEC(Piece) Pieces;

typedef struct Aligner Aligner;

/* `keys` are those of the long text. */
Aligner *aligner_new(Arena *arena, Str keys);

/* The pieces of a text, in its own order, each of whole words. Of several copies, it prefers the
 * first at or after the position `near`. A few symbols are too short to be found. */
Pieces aligner_find(const Aligner *aligner, const Letters *letters, size_t near);

#endif

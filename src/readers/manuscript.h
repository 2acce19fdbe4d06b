/* A file that is given back as it is, on its way to becoming a Document: its reader notes the
 * headings and blocks in order, and the source is then cut at the headings. */
#ifndef LECTERN_READERS_MANUSCRIPT_H
#define LECTERN_READERS_MANUSCRIPT_H

#include "doc/document.h"

typedef struct {
    size_t offset; /* of its first line in the source */
    int level;     /* from 1; levels may be skipped */
    Str text;      /* with its number */
    size_t first_block;
} Headline;

typedef struct {
    Arena *arena;
    Str source;
    VEC(Headline) headlines;
    Blocks blocks;
} Manuscript;

/* A heading with no text is left out, and so is such a block unless it is an image. */
void manuscript_add_heading(Manuscript *manuscript, size_t offset, int level, Str text);
void manuscript_add_block(Manuscript *manuscript, Block block);

/* Fills the sections of `doc`. A first heading that is alone on level 1 becomes the title and stays
 * in the opening section, unless `doc` has another title. */
void manuscript_finish(const Manuscript *manuscript, Document *doc);

#endif

/* A drawn character, measured in the frame of its own baseline: `start` and `end` run along the
 * writing direction and `baseline` across it. For ordinary text they are just x and y. */
#ifndef LECTERN_PDF_WORKER_GLYPH_H
#define LECTERN_PDF_WORKER_GLYPH_H

#include "base/utf8.h"

enum {
    GLYPH_MAX_RUNES = 4
};

typedef struct {
    Rune runes[GLYPH_MAX_RUNES]; /* several for a ligature, or a letter with marks */
    float start, end, baseline;
    float dx, dy; /* the writing direction, a unit vector */
    float size;
    uint32_t color;
    uint16_t font;
    uint8_t rune_count;
    bool math;
    bool space_before;
} Glyph;

typedef VEC(Glyph) Glyphs;

/* Removes glyphs that are drawn again in the same place, as for fake bold or a shadow. */
void glyphs_drop_repeats(Arena *arena, Glyphs *glyphs);

/* Joins each accent to the letter that it is drawn over or under. */
void glyphs_compose_accents(Glyphs *glyphs);

bool glyphs_share_direction(const Glyph *a, const Glyph *b);

/* Makes one glyph of each tall bracket or bar that is built of pieces. */
void glyphs_join_brackets(Glyphs *glyphs);

#endif

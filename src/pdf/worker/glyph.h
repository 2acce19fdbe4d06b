/* A drawn character, measured in the frame of its own baseline: `start` and `end` run along the
 * writing direction and `baseline` across it. For ordinary text they are just x and y. */
#ifndef LECTERN_PDF_WORKER_GLYPH_H
#define LECTERN_PDF_WORKER_GLYPH_H

#include "base/utf8.h"
#include "pdf/pdf.h"

enum {
    GLYPH_MAX_RUNES = 4
};

typedef struct {
    Rune runes[GLYPH_MAX_RUNES]; /* several for a ligature, or a letter with marks */
    float start, end, baseline;
    float dx, dy; /* the writing direction, a unit vector */
    float size;
    float height; /* as in a PdfWord */
    struct FontGlyph *source;
    int number; /* in its font */
    uint32_t color;
    uint16_t font;
    uint8_t rune_count;
    uint8_t traits; /* PdfTrait bits */
    bool math;
    bool is_unpainted; /* by its rendering mode, or because it is transparent */
    bool is_stencil;   /* other paint shows through it, so its own colour says nothing */
    bool is_hidden;
    bool space_before;
} Glyph;

typedef VEC(Glyph) Glyphs;

/* Takes out the hidden glyphs and returns them. A glyph that is drawn again in the same place, as
 * for fake bold or a shadow, is kept once, and as one that is seen if any copy is. */
Glyphs glyphs_part_hidden(Arena *arena, Glyphs *glyphs);

/* Joins each accent to the letter that it is drawn over or under. */
void glyphs_compose_accents(Glyphs *glyphs);

bool glyphs_share_direction(const Glyph *a, const Glyph *b);

/* The point of the page that is `along` a glyph's baseline, and `rise` ems above it. */
PdfTarget glyph_point(const Glyph *glyph, float along, float rise);

#endif

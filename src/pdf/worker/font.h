/* What a font looks like, and what its glyphs mean. */
#ifndef LECTERN_PDF_WORKER_FONT_H
#define LECTERN_PDF_WORKER_FONT_H

#include "pdf/worker/symbols.h"

#include <mupdf/fitz.h>

typedef struct {
    fz_font *source;
    Str name;
    uint32_t style; /* WireStyle bits */
    float em;       /* its real size over its stated size: 1, except in some Type 3 fonts */
    bool type3;
    const Corrections *corrections; /* NULL for most */
} Font;

/* The result lives as long as `source`. */
Font font_describe(fz_context *context, fz_font *source);

/* The character that a glyph shows, given the one that the file claims. */
Rune font_read_glyph(fz_context *context, const Font *font, int glyph, Rune claimed);

/* The ligature that a glyph is named as; or 0. */
Rune font_find_ligature(fz_context *context, const Font *font, int glyph);

/* How many ems under a glyph's origin the baseline of its text lies. */
float font_baseline_drop(fz_context *context, const Font *font, int glyph);

#endif

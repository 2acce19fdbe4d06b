/* What a font looks like, and what its glyphs mean. Both are worked out once for a document. */
#ifndef LECTERN_PDF_WORKER_FONTS_FONT_H
#define LECTERN_PDF_WORKER_FONTS_FONT_H

#include "base/alphabets.h"
#include "pdf/worker/fonts/shapes.h"
#include "pdf/worker/fonts/symbols.h"
#include "pdf/worker/glyph.h"

enum {
    FONT_SHELVES = 256, /* of as many glyphs each */
    FONT_ASCII = 128,
};

/* What one glyph of a font shows. Lengths are in the font's own units. */
typedef struct FontGlyph {
    Rune claimed;                /* by the file */
    Rune runes[GLYPH_MAX_RUNES]; /* several for a ligature */
    uint8_t rune_count;          /* 0 until the glyph is met */
    bool is_named;               /* its name says so, and not only the file's claim */
    bool is_examined;            /* its shape has been compared with its character */
    bool is_contested; /* another glyph claims the same letter; this one is yet to be examined */
    bool is_hidden_ligature; /* it claims one letter, but looks like several */
    bool is_unsure;
    bool is_centred; /* on the axis of its formula, as a bracket is */
    float advance;
    fz_rect ink; /* only of the signs in a font of symbols */
} FontGlyph;

typedef struct {
    Typeface source;
    Str name;
    uint32_t style; /* WireStyle bits */
    Alphabet alphabet;
    float em; /* its real size over its stated size: 1, except in some Type 3 fonts */
    bool type3;
    bool is_companion;              /* a bitmap font with the signs that go with text: ° × • */
    bool is_disguised;              /* some of its glyphs are signs that claim to be letters */
    const char32_t *encoding;       /* of one of TeX's fonts: a character for each code */
    const Corrections *corrections; /* NULL for most */
    FontGlyph *claimants[FONT_ASCII]; /* the first glyph that claimed each character */
    FontGlyph *shelves[FONT_SHELVES];
    int page;        /* the last that used it */
    uint16_t number; /* on that page */
} Font;

/* The fonts of a document. A zeroed one is empty. */
typedef struct {
    Arena *arena;
    Map places; /* the address of an fz_font, to 1 + its index in `all` */
    VEC(Font *) all;
} Fonts;

/* Call it before each page. It lets go of the fonts when there are very many. */
void fonts_begin_page(fz_context *context, Fonts *fonts);

Font *fonts_find(fz_context *context, Fonts *fonts, Typeface typeface);

/* What a glyph shows, given the character that the file claims for it. */
FontGlyph *font_glyph(fz_context *context, Fonts *fonts, Font *font, int number, Rune claimed);

/* Whether a character says nothing of what is shown. */
bool font_is_unknown(Rune rune);

#endif

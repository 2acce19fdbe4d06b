/* The known shapes: those of the fonts that MuPDF has built in. Drawing them takes longer than
 * reading a paper, so the build does it once, with specimens/main.c. */
#ifndef LECTERN_PDF_WORKER_FONTS_SPECIMENS_H
#define LECTERN_PDF_WORKER_FONTS_SPECIMENS_H

#include "pdf/worker/fonts/shapes.h"

typedef enum {
    FACE_ROMAN,
    FACE_ITALIC,
    FACE_BOLD,
    FACE_SANS,
    FACE_SYMBOL,
    FACE_DINGBATS,
    FACE_COUNT,
} Face;

typedef struct {
    Rune rune;
    Face face;
} SpecimenName;

/* In order of character. The names stand apart, so that a search touches little memory. */
extern const SpecimenName SPECIMEN_NAMES[];
extern const Shape SPECIMEN_SHAPES[];
extern const size_t SPECIMEN_COUNT;

/* How a shape compares with a character. */
typedef struct {
    Rune rune;      /* 0 if no face has the character */
    float distance; /* 0 for the very same shape; over 0.2 there is little likeness */
    Face face;
    fz_rect ink;
} Likeness;

/* Compares a shape, whose ink is `em` times too large, with the face that suits it best. */
Likeness specimens_compare(const Shape *shape, float em, Rune rune);

#endif

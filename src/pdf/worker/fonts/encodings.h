/* The character at each code of TeX's fonts. */
#ifndef LECTERN_PDF_WORKER_FONTS_ENCODINGS_H
#define LECTERN_PDF_WORKER_FONTS_ENCODINGS_H

#include "base/utf8.h"

enum {
    TEX_CODES = 128,
    TEX_UPPER_CODES = 64,
};

extern const char32_t TEX_TEXT[TEX_CODES + 1];        /* known as T1 */
extern const char32_t TEX_OLDER_TEXT[TEX_CODES + 1];  /* OT1 */
extern const char32_t TEX_VARIABLES[TEX_CODES + 1];   /* OML */
extern const char32_t TEX_SIGNS[TEX_CODES + 1];       /* OMS */
extern const char32_t TEX_LARGE_SIGNS[TEX_CODES + 1]; /* OMX */

/* The next codes of T1, and of its companion TS1, which has only signs. After these, both are
 * nearly Latin-1. */
extern const char32_t TEX_ACCENTED[TEX_UPPER_CODES + 1];
extern const char32_t TEX_TEXT_SIGNS[TEX_UPPER_CODES + 1];

/* A file that was printed to PDF again may claim a sign's code as its character: X for ∑. That
 * shows where the font has no such character. `encoding` may be NULL. */
Rune encodings_correct(const char32_t *encoding, Rune claimed);

#endif

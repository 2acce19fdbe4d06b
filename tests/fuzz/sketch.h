/* A PDF as text, which a person can write and a fuzzer can change without breaking it.
 *
 *     page 612 792
 *     72 90 12 b 1 Introduction        left, baseline, size, font and words
 *     72 +12 10 r We follow|4|.        12 points below the line before; |4| is a superscript
 *     rule 72 300 540 301              a box; also `image`, `shade` and `drawing`
 *     link 72 80 99 92 1 https://…     a box, a page and a URL
 *     mark 1 2 Method                  a bookmark's depth, page and title
 *
 * The fonts are r (roman), b (bold), i (italic), t (typewriter) and m (mathematics), and in upper
 * case they run up the page. Every byte of a word is half as wide as the size. */
#ifndef LECTERN_TESTS_SKETCH_H
#define LECTERN_TESTS_SKETCH_H

#include "pdf/pdf.h"

/* What the worker would write for that PDF. */
Str sketch_to_wire(Arena *arena, Str sketch);

/* Decodes the worker's output. NULL where the product would refuse it, or find no text in it. */
Pdf *sketch_decode(Arena *arena, Str wire);

/* Runs the built-in engines on a PDF, and checks what they make. */
void sketch_check_engines(Arena *arena, const Pdf *pdf);

#endif

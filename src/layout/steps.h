/* The steps of the engine, in the order that layout.c runs them. Each is in the file named by its
 * prefix. */
#ifndef LECTERN_LAYOUT_STEPS_H
#define LECTERN_LAYOUT_STEPS_H

#include "layout/layout.h"

/* These work on lines in the order they are drawn, and may add, remove and move them. */
void lines_read(Layout *layout);
void numbers_remove(Layout *layout);
void strays_return(Layout *layout);
void lines_join(Layout *layout);
void furniture_remove(Layout *layout);
void changing_heads_mark(Layout *layout);
void furniture_sweep(Layout *layout);           /* takes out the lines that a step has marked */
void folios_find(Layout *layout, size_t first); /* in the furniture from `first` on */
void order_lines(Layout *layout);
void initials_join(Layout *layout);

/* These work on lines in reading order, and claim those that they understand. */
void typography_measure(Layout *layout);
void hyphens_learn(Layout *layout);
void title_find(Layout *layout);
void contents_find(Layout *layout);
void floats_find(Layout *layout);
void headings_find(Layout *layout);
void outline_follow(Layout *layout);
void bibliography_find(Layout *layout);
void footnotes_find(Layout *layout);
void listings_find(Layout *layout);
void formulas_find(Layout *layout);
void paragraphs_build(Layout *layout);

/* These work on blocks in reading order. */
void lists_find(Layout *layout);
void theorems_find(Layout *layout);
void footnotes_link(Layout *layout);
void abstract_find(Layout *layout);
void keywords_find(Layout *layout);
void authors_find(Layout *layout);
void imprint_gather(Layout *layout);

#endif

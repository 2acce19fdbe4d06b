/* Finds the headings of a plain text. */
#ifndef LECTERN_READERS_TEXT_HEADINGS_H
#define LECTERN_READERS_TEXT_HEADINGS_H

#include "base/str.h"

typedef struct {
    Str lines; /* a view of all of it in the text, rules included */
    Str words;
    int level; /* from 1 */
} TextHeading;

typedef VEC(TextHeading) TextHeadings;

/* In the order of the text. */
TextHeadings plain_text_headings(Arena *arena, Str text);

/* Takes the next run of lines that are not blank from `*rest`; empty when there is none. */
Str plain_text_next_paragraph(Str *rest);

#endif

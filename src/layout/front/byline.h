/* Reading people's names from a byline, and tying them to what the title page says of them. */
#ifndef LECTERN_LAYOUT_FRONT_BYLINE_H
#define LECTERN_LAYOUT_FRONT_BYLINE_H

#include "layout/layout.h"

/* An author as the byline prints them. */
typedef struct {
    Author author;
    Strs marks; /* the superscripts after the name: "1", "b", "†" */
} Signature;

typedef struct {
    VEC(Signature) signatures;
    size_t others; /* the pieces between separators that are no names */
    bool open;     /* it ends with a separator, so more is to come */
} Byline;

/* A line's text for byline_parse: its marks in braces, and a comma for each wide gap. */
Str byline_text(Arena *arena, const Line *line);

Byline byline_parse(Arena *arena, Str text);

/* Whether the text has a word such as University or Laboratory. */
bool byline_names_institution(Arena *arena, Str text);

/* affiliations.c: gives the authors the affiliations and addresses that are surely theirs. */
void affiliations_tie(const Layout *layout, int page, Byline *byline);

#endif

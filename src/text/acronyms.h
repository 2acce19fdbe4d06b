/* The acronyms that a text defines, as in "a conditional random field (CRF)". */
#ifndef LECTERN_TEXT_ACRONYMS_H
#define LECTERN_TEXT_ACRONYMS_H

#include "base/str.h"

typedef struct {
    Str short_form; /* without a plural's "s" */
    Str long_form;
} Acronym;

typedef VEC(Acronym) Acronyms;

/* Appends each definition in `text`, as views of it. Either form may be the one in brackets. */
void acronyms_find(Arena *arena, Str text, Acronyms *acronyms);

/* Whether `short_form` stands in the text as a word, in its own case and perhaps in the plural. */
bool acronym_is_used(Str text, Str short_form);

#endif

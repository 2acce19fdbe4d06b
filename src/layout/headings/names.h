/* The words by which the parts of a paper announce themselves, in several languages. */
#ifndef LECTERN_LAYOUT_HEADINGS_NAMES_H
#define LECTERN_LAYOUT_HEADINGS_NAMES_H

#include "base/str.h"
#include "doc/headings.h"

/* The length of an opening "Abstract", with its punctuation; 0 if the text does not open so. */
size_t names_abstract_label(Arena *arena, Str text);

/* Whether the text opens as a part of a structured abstract does: "Methods: We …". */
bool names_opens_abstract_part(Arena *arena, Str text);

/* The length of an opening "Keywords", with its punctuation; 0 if the text does not open so. */
size_t names_keywords_label(Arena *arena, Str text);

/* Whether the text opens with what follows an abstract: keywords, a copyright line and the like. */
bool names_follows_abstract(Arena *arena, Str text);

/* Whether a line of a title ends with a word or a mark that more must follow. */
bool names_is_open_ended(Arena *arena, Str text);

/* These are quick enough to ask of every line. */
bool names_is_references(Arena *arena, Str text);
bool names_is_caption(Str text); /* it opens as "Table 2" or "Theorem 1" does */
bool names_is_bullet(Str text);

#endif

/* What sections are called in an index, and so in the `section` argument. */
#ifndef LECTERN_DOC_NAMES_H
#define LECTERN_DOC_NAMES_H

#include "doc/document.h"

#define NAME_OF_REFERENCES "References"
#define NO_PARENT SIZE_MAX

/* "Abstract"; a video's is its "Description". */
Str doc_abstract_name(const Document *doc);

/* "3.1 Data"; "(opening)" for the untitled section. */
Str section_heading(Arena *arena, const Section *section);

/* For each section, the index of its parent, or NO_PARENT. */
const size_t *doc_section_parents(Arena *arena, const Document *doc);

/* A different name for each section: its heading, or where headings repeat, "Results > Setup", or
 * where even those do, "Setup #2". */
const Str *doc_section_names(Arena *arena, const Document *doc);

#endif

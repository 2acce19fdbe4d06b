/* A published work: its names, its entry, its address, and its missing fields. */
#ifndef LECTERN_DOC_WORK_H
#define LECTERN_DOC_WORK_H

#include "doc/document.h"

#define RETRACTION_WARNING "This paper has been retracted."

/* Whom it is cited by: its authors, or failing those its editors. */
const Authors *work_creators(const Work *work);

/* Those as "Ada Example, Bo Sample", ending in "et al." when there are more than `most`. */
Str work_authors(Arena *arena, const Work *work, size_t most);

/* A bibliography entry made from the fields. */
Str work_describe(Arena *arena, const Work *work);

/* The best URL to read it by: arXiv's, its DOI's, PubMed's, or the one it gives. May be empty. */
Str work_url(Arena *arena, const Work *work);

/* Gives a work the fields that it lacks and `other` has. */
void work_fill_gaps(Work *work, const Work *other);

/* A title or an entry as people are shown it: led by "RETRACTED: " if the work is. */
Str work_flag_retraction(Arena *arena, const Work *work, Str text);
Str work_shown_title(Arena *arena, const Work *work);

/* The type with one of WORK_TYPE_NAMES; WORK_UNKNOWN for any other name. */
WorkType work_type_named(Str name);

#endif

/* Whether two descriptions are of one work. A preprint and its published version are one. Titles
 * that differ in any word or number are of different works: "Part I" and "Part II", a paper and
 * the comment on it, a title and a longer one that starts with it. */
#ifndef LECTERN_REFS_MATCH_H
#define LECTERN_REFS_MATCH_H

#include "doc/document.h"

/* Whether they share a DOI, arXiv id or PMID; or a title, with the year or first author; or, as
 * entries without titles do, a first author, volume and page. An identifier counts for nothing when
 * both title and authors speak against it. */
bool match_works(Arena *arena, const Work *a, const Work *b);

/* Whether two titles are the same but for case, accents, spacing, hyphenation, punctuation and a
 * leading article. An empty title is the same as none. */
bool match_titles(Arena *arena, Str a, Str b);

/* Whether one title may be the other, reworded for publication: they share most of their words,
 * and differ in more than a number. That alone is no evidence that they are one work. */
bool match_reworded_title(Arena *arena, Str a, Str b);

/* What titles that match have in common. */
Str match_title_key(Arena *arena, Str title);

/* Keys for an index: two works that match have at least one in common. */
Strs match_keys(Arena *arena, const Work *work);

#endif

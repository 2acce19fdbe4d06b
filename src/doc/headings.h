/* What a heading means, in every language that lectern knows. Every reader asks here. */
#ifndef LECTERN_DOC_HEADINGS_H
#define LECTERN_DOC_HEADINGS_H

#include "doc/document.h"

typedef enum {
    NAME_NONE,
    NAME_FRONT_MATTER, /* Abstract, Keywords, Contents */
    NAME_BODY,         /* Introduction, Methods, Results and the other usual top-level sections */
    NAME_BACK_MATTER,  /* Acknowledgements, Funding */
    NAME_REFERENCES,
    NAME_APPENDIX,
} SectionName;

/* The part of a paper of which a title, without its number, is no more than the name. */
SectionName heading_names(Arena *arena, Str title);

/* Whether a heading, with or without a number, is that of a bibliography. */
bool heading_is_references(Arena *arena, Str heading);

/* The role that a title announces; ROLE_NONE for most. */
Role role_from_title(Arena *arena, Str title);

/* The role of which `name` is no more than a name: "Methodology", but not "Methods for parsing". */
Role role_from_name(Arena *arena, Str name);

/* Gives each section that has no role the one of its heading or of its parent. */
void role_assign_all(Arena *arena, Document *doc);

#endif

/* What a section is for, told from its heading in any of several languages. */
#ifndef LECTERN_DOC_ROLE_H
#define LECTERN_DOC_ROLE_H

#include "doc/document.h"

/* The role that a heading, without its number, announces; ROLE_NONE for most. */
Role role_from_title(Arena *arena, Str title);

/* The role of which `name` is no more than a name: "Methodology", but not "Methods for parsing". */
Role role_from_name(Arena *arena, Str name);

/* Gives each section that has no role the one of its heading or of its parent. */
void role_assign_all(Arena *arena, Document *doc);

#endif

/* HTML's named characters, such as &eacute;, where they turn up outside HTML. */
#ifndef LECTERN_TEXT_ENTITY_H
#define LECTERN_TEXT_ENTITY_H

#include "base/str.h"

/* The one or two characters that a name such as "eacute" stands for; empty if HTML has none. */
Str entity_text(Arena *arena, Str name);

#endif

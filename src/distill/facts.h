/* Whether a sentence is a claim that can stand alone, told from English cue words and from
 * figures in any language. */
#ifndef LECTERN_DISTILL_FACTS_H
#define LECTERN_DISTILL_FACTS_H

#include "base/str.h"

/* 0 for a sentence that is no fact; otherwise up to 1, the more plainly it states a finding, a
 * figure, a definition or a requirement. */
double facts_strength(Arena *arena, Str sentence);

/* Whether it needs what came before, as "This is faster" does. */
bool facts_leans_on_context(Arena *arena, Str sentence);

#endif

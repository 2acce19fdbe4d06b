/* Finds the super- and subscripts that the model writes as 10^{-3}, m^2 and CO_2. */
#ifndef LECTERN_WRITERS_BIBLIOGRAPHY_SCRIPTS_H
#define LECTERN_WRITERS_BIBLIOGRAPHY_SCRIPTS_H

#include "base/str.h"

typedef struct {
    size_t start, end; /* with its sign and braces */
    Str text;          /* without them */
    bool is_raised;
} ScriptMatch;

/* Finds the next one after `script->end`; start with a zeroed one. */
bool scripts_next(Arena *arena, Str text, ScriptMatch *script);

#endif

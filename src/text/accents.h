/* The two ways to spell an accented letter: "é" as one character, or as "e" and a combining mark,
 * which is how macOS names files. Each function returns `text` itself if it changes nothing. */
#ifndef LECTERN_TEXT_ACCENTS_H
#define LECTERN_TEXT_ACCENTS_H

#include "base/str.h"

/* Joins letters with their marks, and Hangul jamo into syllables. Unlike NFC, it replaces no
 * character that stands alone, and joins nothing to a sign, such as the ">" of a tag. */
Str accents_compose(Arena *arena, Str text);

/* NFD. */
Str accents_decompose(Arena *arena, Str text);

#endif

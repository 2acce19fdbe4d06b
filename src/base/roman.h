/* Roman numerals, as pages are numbered with them. */
#ifndef LECTERN_BASE_ROMAN_H
#define LECTERN_BASE_ROMAN_H

#include "base/str.h"

enum {
    ROMAN_MAX = 399
};

/* `number` is from 1 to ROMAN_MAX. */
Str roman_write(Arena *arena, int number, bool in_capitals);

/* The value of a numeral in small letters; 0 if the text is none. */
int roman_read(Arena *arena, Str text);

#endif

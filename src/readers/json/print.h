/* JSON laid out for a reader who pays by the token: short values stay on one line, and long ones
 * get a line an entry, indented by one space. */
#ifndef LECTERN_READERS_JSON_PRINT_H
#define LECTERN_READERS_JSON_PRINT_H

#include "base/vec.h"
#include "readers/json/scan.h"

/* Neighbours in one container. */
typedef VEC(DataEntry) DataEntries;

Str data_print_value(Arena *arena, const Data *data, Str value);

/* Some entries of a container, as a container of their own. Those of JSON Lines get a line each. */
Str data_print_entries(Arena *arena, const Data *data, Str container, const DataEntries *entries);

/* How much of a string's content, or of any other text, makes a piece of at most `max_bytes`. It
 * ends after a line, a sentence or a word if it can, and never inside an escape or a character. */
size_t data_piece_length(Str text, size_t max_bytes);

#endif

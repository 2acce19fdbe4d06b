/* JSON and JSON Lines as a document.
 *
 * Sections follow the key path, as in "paths > /users > get". Small neighbours share a section that
 * is named after them, and an array comes in batches, numbered by index and named by their items'
 * name, title or id. Key order, repeated keys and the spelling of numbers are kept. */
#ifndef LECTERN_READERS_JSON_JSON_H
#define LECTERN_READERS_JSON_JSON_H

#include "doc/document.h"

/* Broken JSON fails with its line and column. In JSON Lines, a broken line is kept as text, with a
 * warning. */
Document *data_read(Arena *arena, Str utf8, Error *err);

#endif

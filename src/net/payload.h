/* JSON from the other end of a connection, which may be made to swell or be slightly wrong. */
#ifndef LECTERN_NET_PAYLOAD_H
#define LECTERN_NET_PAYLOAD_H

#include "base/error.h"
#include "base/json.h"

/* Parses text into a value that the arena owns. Half a surrogate pair, as JavaScript writes for a
 * string that was cut inside an emoji, reads as U+FFFD. Fails with ERROR_BAD_INPUT, or with
 * ERROR_LIMIT past `most_values`: parsed, each takes some hundred bytes. */
json_t *payload_parse(Arena *arena, Str text, size_t most_values, Error *err);

/* The same for a service's answer, with a bound far above any real one. NULL on failure. */
json_t *payload_parse_answer(Arena *arena, Str text);

/* The same for an answer at the start of `text`, whatever follows it. */
json_t *payload_parse_start(Arena *arena, Str text);

#endif

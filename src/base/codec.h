/* SHA-256 and base64 on libcrypto, and compression on zlib. */
#ifndef LECTERN_BASE_CODEC_H
#define LECTERN_BASE_CODEC_H

#include "base/str.h"

/* The digest as 64 lower-case hex digits. */
Str codec_sha256(Arena *arena, Str bytes);

/* 64 hex digits that nobody can guess; empty if the system has no randomness to give. */
Str codec_random(Arena *arena);

/* The standard alphabet, padded, on one line. */
Str codec_base64_encode(Arena *arena, Str bytes);

/* Accepts both alphabets, white space anywhere, and missing padding. */
bool codec_base64_decode(Arena *arena, Str text, Str *bytes);

Str codec_deflate(Arena *arena, Str bytes);

/* False unless `deflated` gives exactly `size` bytes. */
bool codec_inflate(Arena *arena, Str deflated, size_t size, Str *bytes);

#endif

/* What every target needs. A target defines `fuzz_one`, and aborts when a promise is broken. */
#ifndef LECTERN_TESTS_FUZZ_H
#define LECTERN_TESTS_FUZZ_H

#include "doc/document.h"

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))

/* Tries one input, which has no NUL after it. The arena is freed afterwards. */
void fuzz_one(Arena *arena, Str input);

/* The entry point that libFuzzer calls, and replay.c too. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

_Noreturn void fuzz_fail(const char *promise, const char *file, int line);

/* A copy with nothing after it, so that AddressSanitizer sees a read past its end. */
Str fuzz_exact(Arena *arena, Str text);

/* Such a copy of the input's next line, or of its next part, which ends at a line "%%". */
Str fuzz_line(Arena *arena, Str *input);
Str fuzz_part(Arena *arena, Str *input);

/* Reads bytes as a file of this name and type is read, sniffing and decoding included, and checks
 * the document or the error. */
void fuzz_file(Arena *arena, Str bytes, const char *name, const char *content_type);

/* An arena for what is made once and serves every input. */
Arena *fuzz_lasting_arena(void);

/* A file of the project, by its path from the root. */
Str fuzz_fixture(Arena *arena, const char *path);

#endif

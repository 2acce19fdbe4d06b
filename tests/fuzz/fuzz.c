#include "fuzz.h"

#include "check.h"
#include "ingest/parse.h"
#include "sandbox.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena *arena = arena_new();
    fuzz_one(arena, fuzz_exact(arena, (Str){(const char *)data, size}));
    sandbox_clear();
    arena_free(arena);
    return 0;
}

void fuzz_fail(const char *promise, const char *file, int line)
{
    (void)fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, promise);
    abort();
}

Str fuzz_exact(Arena *arena, Str text)
{
    char *copy = NEW_ARRAY(arena, char, text.len);
    if (text.len)
        memcpy(copy, text.ptr, text.len);
    return (Str){copy, text.len};
}

Str fuzz_line(Arena *arena, Str *input)
{
    return fuzz_exact(arena, str_cut(input, '\n'));
}

Str fuzz_part(Arena *arena, Str *input)
{
    Str separator = S("\n%%\n");
    Str part = str_slice(*input, 0, str_find(*input, separator));
    *input = str_skip(*input, part.len + separator.len);
    return fuzz_exact(arena, part);
}

void fuzz_file(Arena *arena, Str bytes, const char *name, const char *content_type)
{
    StoredFile file = {.url = str_format(arena, "https://example.org/files/%s", name),
                       .name = str_from(name),
                       .content_type = str_from(content_type)};
    Parsed parsed;
    Error err = {0};
    if (parse_file(arena, &(ParseRequest){.file = &file, .bytes = bytes}, &parsed, &err))
        check_document(arena, parsed.doc);
    else
        check_error(&err);
}

Arena *fuzz_lasting_arena(void)
{
    static Arena *arena;
    if (!arena)
        arena = arena_new();
    return arena;
}

Str fuzz_fixture(Arena *arena, const char *path)
{
    return sandbox_read_outside(arena, str_format(arena, SOURCE_DIR "/%s", path));
}

/* Markdown, with its front matter, footnotes and maths. */
#include "fuzz.h"

void fuzz_one(Arena *arena, Str input)
{
    fuzz_file(arena, input, "notes.md", "text/markdown");
}

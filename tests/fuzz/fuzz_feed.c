/* RSS and Atom. */
#include "fuzz.h"

void fuzz_one(Arena *arena, Str input)
{
    fuzz_file(arena, input, "feed.xml", "application/rss+xml");
}

/* An article in JATS. */
#include "fuzz.h"

void fuzz_one(Arena *arena, Str input)
{
    fuzz_file(arena, input, "article.xml", "application/xml");
}

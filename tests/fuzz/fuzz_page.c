/* A web page in any encoding: an article, a paper in HTML, or anything else. */
#include "fuzz.h"

void fuzz_one(Arena *arena, Str input)
{
    fuzz_file(arena, input, "page.html", "text/html");
}

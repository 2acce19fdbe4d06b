/* JSON, JSON Lines, and the catalogue card of a paper. */
#include "fuzz.h"

void fuzz_one(Arena *arena, Str input)
{
    fuzz_file(arena, input, "data.json", "application/json");
}

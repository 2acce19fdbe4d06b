/* Bytes with no name or type to go by: sniffing, guessing the encoding, and plain text. */
#include "fuzz.h"

void fuzz_one(Arena *arena, Str input)
{
    fuzz_file(arena, input, "file", "");
}

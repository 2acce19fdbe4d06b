/* TEI, as GROBID writes it or as lectern does. */
#include "fuzz.h"

void fuzz_one(Arena *arena, Str input)
{
    fuzz_file(arena, input, "paper.tei.xml", "application/tei+xml");
}

/* GROBID's answer, merged with a fixed PDF. */
#include "check.h"
#include "fuzz.h"
#include "readers/merge/merge.h"
#include "sketch.h"

void fuzz_one(Arena *arena, Str input)
{
    static const Pdf *pdf;
    if (!pdf) {
        Str sketch = fuzz_fixture(arena, "tests/fuzz/seeds/layout/paper.txt");
        pdf = sketch_decode(fuzz_lasting_arena(), sketch_to_wire(arena, sketch));
        REQUIRE(pdf);
    }
    Error err;
    const Document *doc = merge_read(arena, input, pdf, &err);
    if (doc)
        check_document(arena, doc);
}

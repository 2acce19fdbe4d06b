/* GROBID's answer, repaired against a fixed PDF. */
#include "check.h"
#include "fuzz.h"
#include "readers/merge/merge.h"
#include "readers/tei/tei.h"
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
    Document *doc = tei_read(arena, input, &err);
    if (!doc)
        return;
    merge_with_pdf(arena, doc, pdf);
    check_document(arena, doc);
}

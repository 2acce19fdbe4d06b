/* The built-in engines, and the merge with a fixed TEI, on a PDF that is given as a sketch. Most
 * changes to the worker's own output only break it; any change to a sketch is another page. */
#include "check.h"
#include "fuzz.h"
#include "readers/merge/merge.h"
#include "sketch.h"

void fuzz_one(Arena *arena, Str input)
{
    static Str tei;
    if (!tei.len)
        tei = fuzz_fixture(fuzz_lasting_arena(), "tests/fuzz/seeds/merge/paper.xml");
    const Pdf *pdf = sketch_decode(arena, sketch_to_wire(arena, input));
    if (!pdf)
        return;
    sketch_check_engines(arena, pdf);

    Error err;
    Document *doc = merge_read(arena, tei, pdf, &err);
    REQUIRE(doc);
    check_document(arena, doc);
}

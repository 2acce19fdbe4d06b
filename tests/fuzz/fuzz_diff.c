/* Two versions in Markdown. A version has no change from itself. */
#include "base/utf8.h"
#include "check.h"
#include "distill/diff/diff.h"
#include "fuzz.h"
#include "readers/format.h"

static const Document *read_part(Arena *arena, Str *input)
{
    Error err;
    Evidence file = evidence_gather(arena, utf8_sanitize(arena, fuzz_part(arena, input)),
                                    S("text/markdown"), S(""));
    return FORMAT_MARKDOWN.read(&file, &err);
}

void fuzz_one(Arena *arena, Str input)
{
    const Document *older = read_part(arena, &input), *newer = read_part(arena, &input);
    if (!older || !newer)
        return;
    REQUIRE(diff_documents(arena, older, older).count == 0);
    Revisions revisions = diff_documents(arena, older, newer);
    VEC_EACH (const Revision, revision, &revisions) {
        REQUIRE(revision->pieces.count && check_is_clean(revision->place));
        VEC_EACH (const DiffPiece, piece, &revision->pieces)
            REQUIRE(check_is_clean(piece->before) && check_is_clean(piece->after));
    }
}

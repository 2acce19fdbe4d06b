/* Captions in any of their formats, alone and as part of a video. */
#include "base/json.h"
#include "check.h"
#include "fuzz.h"
#include "readers/video/captions.h"

void fuzz_one(Arena *arena, Str input)
{
    Cues cues = {0};
    Error err = {0};
    if (!captions_read(arena, input, &cues, &err)) {
        check_error(&err);
        return;
    }
    VEC_EACH (const Cue, cue, &cues) {
        REQUIRE(cue->text.len && check_is_clean(cue->text));
        REQUIRE(cue->start_ms >= (cue == cues.items ? 0 : cue[-1].start_ms));
    }
    json_t *bundle = json_pack("{si ss ss ss so}", "lectern_video", 1, "id", "aB3_-xYz012", "title",
                               "A Talk", "description", "0:00 Start\n0:10 Middle\n0:30 End",
                               "captions", json_from_str(input));
    fuzz_file(arena, json_print(arena, json_own(arena, bundle)), "watch", "");
}

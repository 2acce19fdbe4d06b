/* YouTube's three answers, as the parts of the input: the player, the captions and the watch page.
 */
#include "check.h"
#include "fuzz.h"
#include "sandbox.h"
#include "services/youtube/youtube.h"

void fuzz_one(Arena *arena, Str input)
{
    sandbox_answer("/youtubei/", fuzz_part(arena, &input));
    sandbox_answer("/timedtext", fuzz_part(arena, &input));
    sandbox_answer("/watch", fuzz_part(arena, &input));
    const Str languages[] = {S(""), S("de,en-gb")};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        YoutubeRequest request = {.video = {S("aB3_-xYz012"), languages[i]}};
        Str bundle = {0};
        Error err = {0};
        if (youtube_fetch(arena, NULL, &request, &bundle, &err))
            fuzz_file(arena, bundle, "watch", "");
        else
            check_error(&err);
    }
}

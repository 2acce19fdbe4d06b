/* YouTube's URLs, the three caption formats, and the cutting of cues into paragraphs. */
#include "support.h"

#include "base/buf.h"
#include "base/json.h"
#include "readers/video/captions.h"
#include "readers/video/video.h"
#include "services/youtube/parts.h"

static void every_url_form_gives_the_id(void **state)
{
    static const char *const URLS[] = {
        "https://www.youtube.com/watch?v=aB3_-xYz012",
        "http://youtube.com/watch?app=desktop&v=aB3_-xYz012&t=5s#top",
        "https://M.YouTube.com/watch/?v=aB3_-xYz012",
        "https://music.youtube.com/watch?v=aB3_-xYz012&list=PL1",
        "https://www.youtube-nocookie.com/embed/aB3_-xYz012?rel=0",
        "https://www.youtubekids.com/watch?v=aB3_-xYz012",
        "https://youtube.com/shorts/aB3_-xYz012/",
        "https://youtube.com/live/aB3_-xYz012",
        "https://youtube.com/v/aB3_-xYz012&fs=1",
        "https://youtube.com/e/aB3_-xYz012",
        "https://youtu.be/aB3_-xYz012?si=abc",
    };
    for (size_t i = 0; i < COUNT_OF(URLS); i++) {
        YoutubeVideo video = {0};
        assert_true(youtube_parse_url(*state, str_from(URLS[i]), &video));
        assert_str(youtube_url(*state, video), "https://www.youtube.com/watch?v=aB3_-xYz012");
    }
}

static void other_urls_are_no_videos(void **state)
{
    static const char *const URLS[] = {
        "https://www.youtube.com/embed/videoseries?list=PL1",
        "https://www.youtube.com/embed/live_stream?channel=UC1",
        "https://www.youtube.com/playlist?v=aB3_-xYz012",
        "https://www.youtube.com/watch?v=aB3_-xYz0123",
        "https://www.youtube.com/watch?rv=aB3_-xYz012",
        "https://notyoutube.com/watch?v=aB3_-xYz012",
        "https://youtube.com.example.org/watch?v=aB3_-xYz012",
        "https://youtube.com@example.org/watch?v=aB3_-xYz012",
    };
    for (size_t i = 0; i < COUNT_OF(URLS); i++)
        assert_false(youtube_parse_url(*state, str_from(URLS[i]), &(YoutubeVideo){0}));
}

static void captions_come_only_from_youtube(void **state)
{
    assert_str(youtube_caption_url(*state, S("https://www.youtube.com/t?v=1&fmt=vtt&xosf=1&s=a,b")),
               "https://www.youtube.com/t?v=1&s=a,b&fmt=srv3");
    static const char *const URLS[] = {
        "",
        "http://www.youtube.com/t",
        "https://www.youtube.com:8443/t",
        "https://www.youtube.com.example.org/t",
        "https://www.youtube.com@example.org/t",
        "//example.org/t",
    };
    for (size_t i = 0; i < COUNT_OF(URLS); i++)
        assert_str(youtube_caption_url(*state, str_from(URLS[i])), "");
}

static Str cues_of(Arena *arena, const char *captions)
{
    Cues cues = {0};
    Error err = {0};
    assert_true(captions_read(arena, str_from(captions), &cues, &err));
    Buf shown = buf_new(arena);
    VEC_EACH (const Cue, cue, &cues)
        buf_format(&shown, "%d %.*s|", (int)cue->start_ms, STR_ARG(cue->text));
    return buf_str(&shown);
}

static void legacy_xml_is_unescaped_twice(void **state)
{
    assert_str(cues_of(*state, "<transcript><text start='1.25'>It&amp;#39;s\n&lt;i>caf&amp;eacute;"
                               "&lt;/i></text><text start='2' dur='1'/><text start='3'>a &amp;lt;b "
                               "and c&amp;gt; R&amp;D; &amp;#x110000;</text></transcript>"),
               "1250 It's café|3000 a <b and c> R&D; &#x110000;|");
}

static void srv3_times_each_word(void **state)
{
    assert_str(cues_of(*state, "<timedtext><body><p t='10' d='900'><s>no</s><s t='50'> no</s>"
                               "<s t='90'>body</s></p><p t='500' a='1'>\n</p>"
                               "<p t='700' d='5'>x &amp;lt;<br/>y</p>"
                               "<p t='700' d='5'>x &amp;lt;<br/>y</p></body></timedtext>"),
               "10 no|60 nobody|700 x &lt; y|");
}

static void json3_keeps_its_order_whatever_the_times(void **state)
{
    assert_str(cues_of(*state, "{\"events\": [{\"tStartMs\": 0}, {\"tStartMs\": 90, \"segs\": ["
                               "{\"utf8\": \"a\"}, {\"utf8\": \" b\", \"tOffsetMs\": 5}]},"
                               "{\"segs\": [{\"utf8\": \"\\n\"}]},"
                               "{\"tStartMs\": -1e300, \"segs\": [{\"utf8\": \"c\"}]}]}"),
               "90 a|95 b|95 c|");
}

static void unknown_captions_are_bad_input(void **state)
{
    static const char *const BROKEN[] = {"", "WEBVTT", "{}", "<html/>", "<transcript><text>"};
    for (size_t i = 0; i < COUNT_OF(BROKEN); i++) {
        Error err = {0};
        assert_false(captions_read(*state, str_from(BROKEN[i]), &(Cues){0}, &err));
        assert_int_equal(err.kind, ERROR_BAD_INPUT);
    }
}

/* Random speech with random chapters; `spoken` gets its words. */
static Str random_bundle(Arena *arena, uint64_t *seed, Buf *spoken)
{
    Buf captions = buf_new(arena);
    json_t *chapters = json_array();
    size_t time = 0;
    for (size_t i = 0, count = 1 + support_random(seed, 400); i < count; i++) {
        time += support_random(seed, support_random(seed, 50) ? 3000 : 200000);
        Str word = str_format(arena, "W%zu%s", i, support_random(seed, 6) ? "" : ".");
        buf_add_part(spoken, S(" "), word);
        buf_format(&captions, "<p t='%zu'>%s</p>", time, word.ptr);
        if (support_random(seed, 40) == 0)
            json_array_append_new(chapters, json_pack("{si ss}", "start",
                                                      (int)(time + support_random(seed, 9000)),
                                                      "title", "C"));
    }
    Str xml = str_format(arena, "<timedtext><body>%s</body></timedtext>", captions.ptr);
    return json_print(
        arena, json_own(arena, json_pack("{ss so}", "captions", xml.ptr, "chapters", chapters)));
}

static void no_word_is_dropped_or_repeated(void **state)
{
    uint64_t seed = 7;
    for (int round = 0; round < 100; round++) {
        Buf spoken = buf_new(*state);
        Error err = {0};
        const Document *doc = video_read(*state, random_bundle(*state, &seed, &spoken), &err);
        assert_non_null(doc);
        Buf read = buf_new(*state);
        VEC_EACH (const Section, section, &doc->sections) {
            VEC_EACH (const Block, block, &section->blocks) {
                buf_add_part(&read, S(" "), block->text);
                assert_true(block == section->blocks.items || block->time - block[-1].time >= 30);
            }
        }
        assert_str(buf_str(&read), spoken.ptr);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_url_form_gives_the_id),
        TEST(other_urls_are_no_videos),
        TEST(captions_come_only_from_youtube),
        TEST(legacy_xml_is_unescaped_twice),
        TEST(srv3_times_each_word),
        TEST(json3_keeps_its_order_whatever_the_times),
        TEST(unknown_captions_are_bad_input),
        TEST(no_word_is_dropped_or_repeated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

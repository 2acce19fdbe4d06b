/* The cues are dealt out to the chapters, and each chapter's are cut into paragraphs at the best
 * break that comes 30 to 60 seconds in. Every cue goes to exactly one paragraph. */
#include "readers/video/video.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "readers/format.h"
#include "readers/video/captions.h"

#define CLOCK "((?:[0-9]{1,3}:)?[0-9]{1,3}:[0-5][0-9])"
#define DASHES "[\\s\\-–—:|•·*]"
#define CLOCK_THEN_TITLE \
    "^" DASHES "*+[(\\[]?" CLOCK "(?:\\s?[-–]\\s?[0-9]+:[0-9:]+)?[)\\]]?" DASHES "++(.+)"
#define TITLE_THEN_CLOCK "^" DASHES "*+(.+?)" DASHES "+[(\\[]?" CLOCK "[)\\]]?$"

enum {
    PARAGRAPH_LEAST_MS = 30 * SECOND_MS,
    PARAGRAPH_MOST_MS = 60 * SECOND_MS,
    SPEECH_MS_PER_BYTE = 60,
    /* As a place to break, the end of a sentence is as good as a pause of this length. */
    SENTENCE_END_WORTH_MS = 5 * SECOND_MS,
    /* Chapters are marked by hand and to the second, so they miss their sentence by this much. */
    CHAPTER_SLACK_MS = 2 * SECOND_MS,
    CHAPTER_SLACK_CUES = 12,
    /* One time in a description points at a moment; it takes more to make a table of contents. */
    LEAST_LISTED_CHAPTERS = 2,
    CHAPTER_LINE_BYTES = 200,
};

typedef struct {
    int64_t start_ms;
    Str title;
} Chapter;

typedef VEC(Chapter) Chapters;

/* Of "1:02:03" or "2:03"; -1 for anything else. */
static int64_t clock_ms(Arena *arena, Str text)
{
    if (!regex_test(arena, "^" CLOCK "$", text))
        return -1;
    int64_t seconds = 0;
    for (int64_t part = 0; text.len && str_to_int(str_cut(&text, ':'), &part);)
        seconds = seconds * 60 + part;
    return seconds * SECOND_MS;
}

/* One that is out of order or past the end is no chapter. */
static void add_chapter(Arena *arena, Chapters *chapters, Chapter chapter, int64_t length_ms)
{
    int64_t earliest = chapters->count ? VEC_LAST(chapters)->start_ms + 1 : 0;
    chapter.title = utf8_collapse_spaces(arena, chapter.title);
    if (chapter.title.len && chapter.start_ms >= earliest && chapter.start_ms < length_ms)
        VEC_PUSH(arena, chapters, chapter);
}

static Chapters marked_chapters(Arena *arena, const json_t *list, int64_t length_ms)
{
    Chapters chapters = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const json_t *start = json_object_get(item, "start");
        int64_t start_ms =
            json_is_integer(start) ? json_integer_value(start) : clock_ms(arena, json_str(start));
        add_chapter(arena, &chapters, (Chapter){start_ms, json_member_str(item, "title")},
                    length_ms);
    }
    return chapters;
}

/* `clock_group` is the group of `pattern` that has the time; the other of two has the title. */
static Chapters listed_chapters(Arena *arena, const Strs *lines, const char *pattern,
                                size_t clock_group, int64_t length_ms)
{
    Chapters chapters = {0};
    Match match;
    VEC_EACH (const Str, line, lines)
        if (line->len <= CHAPTER_LINE_BYTES && regex_find(arena, pattern, *line, &match))
            add_chapter(arena, &chapters,
                        (Chapter){clock_ms(arena, match.groups[clock_group]),
                                  match.groups[3 - clock_group]},
                        length_ms);
    return chapters.count >= LEAST_LISTED_CHAPTERS ? chapters : (Chapters){0};
}

static Chapters find_chapters(Arena *arena, const json_t *bundle, const Strs *description)
{
    int64_t seconds = 0;
    bool has_length = str_to_int(json_member_str(bundle, "seconds"), &seconds) && seconds > 0;
    int64_t length_ms = (has_length ? MIN(seconds, INT32_MAX) : INT32_MAX) * SECOND_MS;
    Chapters chapters = marked_chapters(arena, json_object_get(bundle, "chapters"), length_ms);
    if (chapters.count == 0)
        chapters = listed_chapters(arena, description, CLOCK_THEN_TITLE, 1, length_ms);
    if (chapters.count == 0)
        chapters = listed_chapters(arena, description, TITLE_THEN_CLOCK, 2, length_ms);
    return chapters;
}

static bool is_one_of(Rune rune, Str set)
{
    for (size_t at = 0; at < set.len;)
        if (utf8_next(set, &at) == rune)
            return true;
    return false;
}

static bool ends_in_title(Str text)
{
    static const char *const TITLES[] = {"Mr.", "Mrs.", "Ms.", "Dr.", "Prof.", "St.", "vs."};
    return str_lookup(str_skip(text, str_find_last(text, ' ') + 1), TITLES, COUNT_OF(TITLES)) >= 0;
}

/* Another cue must follow. A stop before a small letter only abbreviates. */
static bool sentence_ends_after(const Cue *cue)
{
    size_t at = cue->text.len;
    Rune last = utf8_previous(cue->text, &at);
    while (at > 0 && is_one_of(last, S("\"')]”’»」")))
        last = utf8_previous(cue->text, &at);
    return is_one_of(last, S(".?!…。？！؟।")) && !ends_in_title(cue->text) &&
           !rune_is_lower(utf8_first(cue[1].text));
}

/* A caption stays on screen after it is spoken, so its length tells better when speech stopped. */
static int64_t pause_after(const Cue *cue)
{
    int64_t spoken = cue->start_ms + (int64_t)cue->text.len * SPEECH_MS_PER_BYTE;
    return cue[1].start_ms - (cue->end_ms ? MIN(cue->end_ms, spoken) : spoken);
}

/* The index just past the paragraph that starts at `first`, at most `end`. */
static size_t paragraph_end(const Cue *cues, size_t first, size_t end)
{
    int64_t start = cues[first].start_ms;
    if (cues[end - 1].start_ms - start < PARAGRAPH_MOST_MS)
        return end;
    size_t best = end;
    int64_t best_merit = INT64_MIN;
    for (size_t i = first; i + 1 < end && cues[i].start_ms - start < PARAGRAPH_MOST_MS; i++) {
        if (cues[i + 1].start_ms - start < PARAGRAPH_LEAST_MS)
            continue;
        int64_t merit =
            pause_after(&cues[i]) + (sentence_ends_after(&cues[i]) ? SENTENCE_END_WORTH_MS : 0);
        if (merit > best_merit) {
            best = i + 1;
            best_merit = merit;
        }
    }
    return best;
}

static void add_paragraphs(Arena *arena, Document *doc, const Cue *cues, size_t first, size_t end)
{
    while (first < end) {
        Block block = {BLOCK_PARAGRAPH, .time = (int)(cues[first].start_ms / SECOND_MS)};
        Buf text = buf_new(arena);
        for (size_t stop = paragraph_end(cues, first, end); first < stop; first++)
            buf_add_part(&text, S(" "), cues[first].text);
        block.text = buf_str(&text);
        doc_add_block(arena, doc, block);
    }
}

static int64_t distance(const Cue *cue, int64_t time_ms)
{
    return MAX(cue->start_ms - time_ms, time_ms - cue->start_ms);
}

/* The cue, from `first` on, that opens a chapter: the nearest that starts a sentence, if one is
 * near, else the first at or after its time. */
static size_t chapter_opening(const Cues *cues, size_t first, int64_t start_ms)
{
    const Cue *items = cues->items;
    size_t exact = first;
    while (exact < cues->count && items[exact].start_ms < start_ms)
        exact++;
    size_t best = exact;
    int64_t nearest = CHAPTER_SLACK_MS;
    size_t end = MIN(cues->count, exact + CHAPTER_SLACK_CUES);
    for (size_t i = exact - MIN(exact - first, (size_t)CHAPTER_SLACK_CUES); i < end; i++) {
        if (distance(&items[i], start_ms) < nearest &&
            (i == 0 || sentence_ends_after(&items[i - 1]))) {
            best = i;
            nearest = distance(&items[i], start_ms);
        }
    }
    return best;
}

static void add_sections(Arena *arena, Document *doc, const Cues *cues, const Chapters *chapters)
{
    size_t first = 0;
    Section section = {.title = chapters->count ? S("Opening") : S("Transcript"), .depth = 1};
    for (size_t i = 0; i <= chapters->count; i++) {
        const Chapter *next = i < chapters->count ? &chapters->items[i] : NULL;
        size_t end = next ? chapter_opening(cues, first, next->start_ms) : cues->count;
        if (i > 0 || end > first)
            doc_add_section(arena, doc, section);
        add_paragraphs(arena, doc, cues->items, first, end);
        first = end;
        if (next) {
            section.title = next->title;
            section.time = (int)(next->start_ms / SECOND_MS);
        }
    }
}

static Str detail(Arena *arena, const json_t *bundle, const char *key)
{
    return utf8_collapse_spaces(arena, json_member_str(bundle, key));
}

static void read_details(Arena *arena, Document *doc, const json_t *bundle)
{
    doc->work.title = detail(arena, bundle, "title");
    doc->work.venue = S("YouTube");
    Author channel = {.family = detail(arena, bundle, "channel")};
    if (channel.family.len)
        VEC_PUSH(arena, &doc->work.authors, channel);
    doc->date = detail(arena, bundle, "date");
    int64_t year = 0;
    if (str_to_int(str_slice(doc->date, 0, 4), &year) && year > 0)
        doc->work.year = (int)year;

    bool automatic = json_is_true(json_object_get(bundle, "automatic"));
    doc->language = str_format(arena, "%.*s%s", STR_ARG(detail(arena, bundle, "language")),
                               automatic ? ", automatic" : "");
    if (automatic)
        doc_warn(arena, doc, "The captions are automatic, so names and numbers may be misheard.");
    Str failure = detail(arena, bundle, "page_failure");
    if (failure.len)
        doc_warn(arena, doc, "The date is missing, and chapters may be: %.*s.", STR_ARG(failure));
}

static Strs split_lines(Arena *arena, Str text)
{
    Strs lines = {0};
    for (Str rest = utf8_sanitize(arena, text); rest.len;) {
        Str line = utf8_collapse_spaces(arena, str_cut(&rest, '\n'));
        if (line.len)
            VEC_PUSH(arena, &lines, line);
    }
    return lines;
}

Document *video_read(Arena *arena, Str bundle, Error *err)
{
    const json_t *root = json_parse(arena, bundle);
    Cues cues = {0};
    if (!captions_read(arena, json_member_str(root, "captions"), &cues, err))
        return NULL;
    if (cues.count == 0) {
        error_set(err, ERROR_BAD_INPUT,
                  "This video's captions have no words in them. Try another lang.");
        return NULL;
    }
    Document *doc = doc_new(arena, KIND_VIDEO);
    read_details(arena, doc, root);
    Strs description = split_lines(arena, json_member_str(root, "description"));
    doc->abstract = str_join(arena, &description, S("\n\n"));
    Chapters chapters = find_chapters(arena, root, &description);
    add_sections(arena, doc, &cues, &chapters);
    return doc;
}

static bool is_video(const Evidence *file)
{
    return str_starts(file->bytes, S("{\"lectern_video\":"));
}

static Document *read_file(const Evidence *file, Error *err)
{
    return video_read(file->arena, file->bytes, err);
}

const Format FORMAT_VIDEO = {
    .name = "video",
    .read = read_file,
    .is_proven = is_video,
};

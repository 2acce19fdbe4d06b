/* Mode verify: the selection is laid out as one text, so that a quotation may run from one block or
 * page into the next, and what is found there is traced back to its blocks. The verdict comes
 * first, and each later part of the reply takes what room is left. */
#include "tools/read/answer.h"

#include "base/utf8.h"
#include "distill/verify.h"
#include "doc/marks.h"
#include "text/sentences.h"
#include "tools/read/locator.h"
#include "tools/reply/echo.h"
#include "writers/inline.h"

#include <string.h>

enum {
    CONTEXT_MAX_BYTES = 300, /* on either side of a match */
    DIFFERENCE_MAX_BYTES = 120,
    DIFFERENCES_SHOWN = 8,
    PLACES_SHOWN = 5,
    FRAME_TOKENS = 6, /* for the marks around a cut passage */
};

/* A block, and where it starts in the one text. */
typedef struct {
    size_t start;
    Block block;
    Str section;
    bool is_spoken;
} Segment;

typedef struct {
    Buf text;
    VEC(Segment) segments;
} Scroll;

static void add_segment(Scroll *scroll, Segment segment)
{
    segment.start = scroll->text.len;
    VEC_PUSH(scroll->text.arena, &scroll->segments, segment);
    buf_add(&scroll->text, segment.block.text);
    buf_add_char(&scroll->text, '\n');
}

static bool interrupts_prose(const Block *block)
{
    return block_takes_caption(block) || block->type == BLOCK_FOOTNOTE ||
           block->type == BLOCK_IMAGE;
}

/* What is struck out is not what the document says. The offsets of the rest stay as they are. */
static Block without_struck(Arena *arena, Block block)
{
    Spans kept = {0};
    char *text = NULL;
    VEC_EACH (const Span, span, &block.spans) {
        if (span->type != SPAN_STRUCK) {
            VEC_PUSH(arena, &kept, *span);
            continue;
        }
        text = text ? text
                    : memcpy(NEW_ARRAY(arena, char, block.text.len + 1), block.text.ptr,
                             block.text.len);
        memset(text + span->start, ' ', span->end - span->start);
    }
    block.spans = kept;
    block.text.ptr = text ? text : block.text.ptr;
    return block;
}

/* Floats and footnotes may stand in the middle of a sentence, so they go after the prose. */
static void add_flow(Scroll *scroll, const Flow *flow, bool floats)
{
    Str section = {0};
    VEC_EACH (const FlowItem, item, flow) {
        section = item->heading_depth ? item->block.text : section;
        Str name = section;
        if (block_takes_caption(&item->block) && item->block.label.len)
            name = item->block.label;
        if (interrupts_prose(&item->block) != floats)
            continue;
        Block standing = without_struck(scroll->text.arena, item->block);
        Block marked = block_with_marks(scroll->text.arena, &standing);
        if (marked.type == BLOCK_FORMULA && marked.language.len)
            marked.text = str_format(scroll->text.arena, "$$%.*s$$", STR_ARG(marked.text));
        add_segment(scroll, (Segment){0, marked, name, item->video_url.len > 0});
    }
}

/* The whole of a document also has its title, and its references keep their pages. */
static Scroll unroll(Arena *arena, const Document *doc, const Selection *selection)
{
    Scroll scroll = {buf_new(arena)};
    Flow flow = flow_from_selection(arena, doc, selection);
    if (selection_is_whole(selection)) {
        add_segment(&scroll, (Segment){.block.text = doc->work.title, .section = S("Title")});
        for (size_t i = 0; i < doc->references.count; i++)
            flow.items[flow.count - doc->references.count + i].block.page =
                doc->references.items[i].page;
    }
    add_flow(&scroll, &flow, false);
    add_flow(&scroll, &flow, true);
    return scroll;
}

static const Segment *segment_at(const Scroll *scroll, size_t offset)
{
    const Segment *segment = scroll->segments.items;
    while (segment < VEC_LAST(&scroll->segments) && segment[1].start <= offset)
        segment++;
    return segment;
}

static Str place_of(const Answer *answer, const Scroll *scroll, Occurrence occurrence)
{
    const Segment *first = segment_at(scroll, occurrence.start);
    const Segment *last = segment_at(scroll, occurrence.end - 1);
    bool has_place = first->is_spoken || first->block.page;
    return locator_format(answer,
                          (Locator){first->section,
                                    block_page_at(&first->block, occurrence.start - first->start),
                                    block_page_at(&last->block, occurrence.end - 1 - last->start),
                                    has_place ? first->block.time : -1});
}

/* The occurrence, widened to whole sentences where they end close by. */
static Str in_context(const Scroll *scroll, Occurrence occurrence)
{
    const Segment *last = segment_at(scroll, occurrence.end - 1);
    Str text = str_slice(buf_str(&scroll->text), 0, last->start + last->block.text.len);
    size_t start = segment_at(scroll, occurrence.start)->start;
    size_t end = sentence_end(text, start);
    for (; end < occurrence.end; end = sentence_end(text, end))
        start = end <= occurrence.start ? end : start;
    return str_slice(text, occurrence.start - start <= CONTEXT_MAX_BYTES ? start : occurrence.start,
                     end - occurrence.end <= CONTEXT_MAX_BYTES ? end : occurrence.end);
}

static Str escaped(Arena *arena, Str text)
{
    Buf out = buf_new(arena);
    inline_write_text(&out, utf8_collapse_spaces(arena, text), PLACE_LINE_START);
    return buf_str(&out);
}

static void add_if_room(Answer *answer, Str paragraph)
{
    if (budget_cost(&answer->budget, paragraph) < answer->budget.left)
        answer_add(answer, paragraph);
}

/* Its context goes before any of the match does. It may take two thirds of the room. */
static void add_wording(Answer *answer, const Scroll *scroll, Occurrence occurrence)
{
    Arena *arena = answer->arena;
    Budget share = {answer->budget.unit, answer->budget.left - answer->budget.left / 3};
    share.left -= MIN(share.left, (size_t)FRAME_TOKENS);
    Str wording = escaped(arena, in_context(scroll, occurrence));
    if (budget_cost(&share, wording) > share.left)
        wording =
            escaped(arena, str_slice(buf_str(&scroll->text), occurrence.start, occurrence.end));
    size_t length = pager_fit_text(wording, &share);
    answer_add(answer, str_format(arena, "> %.*s%s", STR_ARG(str_slice(wording, 0, length)),
                                  length < wording.len ? "[…]" : ""));
}

static Str in_quotes(Arena *arena, Str text)
{
    return str_format(arena, "“%s”", echo_escaped(arena, text, DIFFERENCE_MAX_BYTES).ptr);
}

static Str describe(Arena *arena, const Difference *difference)
{
    static const char *const LEADS[] = {[CHANGE_WORDS] = "The",
                                        [CHANGE_NUMBER] = "**Number:** the",
                                        [CHANGE_NEGATION] = "**Negation:** the"};
    if (difference->change == CHANGE_FORMULA)
        return str_format(arena,
                          "- **Formula:** the quotation changes it, or has only a part of it");
    const char *lead = LEADS[difference->change];
    const char *quoted = in_quotes(arena, difference->quoted).ptr;
    const char *actual = in_quotes(arena, difference->actual).ptr;
    if (difference->quoted.len == 0)
        return str_format(arena, "- %s quotation leaves out %s", lead, actual);
    if (difference->actual.len == 0)
        return str_format(arena, "- %s quotation adds %s", lead, quoted);
    return str_format(arena, "- %s document has %s, not %s", lead, actual, quoted);
}

/* Changed negations and numbers come first, since they change the meaning. */
static void add_differences(Answer *answer, const Verification *result)
{
    Buf list = buf_new(answer->arena);
    Budget room = answer->budget;
    budget_spend(&room, S("\n\n- Differences not shown: 1000"));
    size_t shown = 0;
    for (int change = CHANGE_NEGATION; change >= CHANGE_WORDS; change--) {
        VEC_EACH (const Difference, difference, &result->differences) {
            if ((int)difference->change != change || shown == DIFFERENCES_SHOWN)
                continue;
            Str line = describe(answer->arena, difference);
            if (budget_cost(&room, line) >= room.left)
                continue;
            budget_spend(&room, str_format(answer->arena, "\n%s", line.ptr));
            buf_add_part(&list, S("\n"), line);
            shown++;
        }
    }
    if (shown < result->differences.count)
        buf_add_part(&list, S("\n"),
                     str_format(answer->arena, "- Differences not shown: %zu",
                                result->differences.count - shown));
    add_if_room(answer, buf_str(&list));
}

/* A closed paper may well say what its abstract does not. */
static Str verdict_of_absence(const Answer *answer, const Verification *result, const char *scope)
{
    const Document *doc = answer->reading->doc;
    if (doc->kind == KIND_PAPER && doc->sections.count == 0)
        return str_format(answer->arena,
                          "**Absent** from the %s, but the full text is not stored: the paper may "
                          "still say this.",
                          doc->abstract.len ? "abstract" : "title");
    if (result->has_ellipsis)
        return str_format(
            answer->arena,
            "**Absent.** No one passage of the %s has all of this wording, or one close to it. "
            "If an ellipsis joins distant parts, verify each alone.",
            scope);
    return str_format(answer->arena,
                      "**Absent.** Neither this wording nor one close to it is in the %s. "
                      "%s finds sentences on the same subject.",
                      scope, answer_spell(answer, "mode", S("quotes")));
}

static Str verdict(const Answer *answer, const Verification *result)
{
    const char *scope = selection_is_whole(&answer->selection) ? "document" : "chosen part";
    if (result->found == FOUND_ABSENT)
        return verdict_of_absence(answer, result, scope);
    if (result->found == FOUND_NEAR)
        return str_format(answer->arena, "**Near, not exact.** The %s says:", scope);
    if (result->occurrences.count == 1)
        return str_format(answer->arena, "**Exact.** The %s says:", scope);
    return str_format(answer->arena,
                      "**Exact**, in %zu places. The %s says:", result->occurrences.count, scope);
}

static void add_other_places(Answer *answer, const Scroll *scroll, const Verification *result)
{
    Str previous = place_of(answer, scroll, result->occurrences.items[0]);
    for (size_t i = 1; i < MIN(result->occurrences.count, (size_t)PLACES_SHOWN); i++) {
        Str place = place_of(answer, scroll, result->occurrences.items[i]);
        if (!str_equal(place, previous))
            add_if_room(answer, str_format(answer->arena, "Also: %.*s", STR_ARG(place)));
        previous = place;
    }
}

bool mode_verify(Answer *answer, Error *err)
{
    Arena *arena = answer->arena;
    Str quotation = utf8_sanitize(arena, answer->query);
    if (quotation.len == 0)
        return FAIL(err, ERROR_USAGE, "Mode verify needs the quotation to look for, as in %s.",
                    answer_spell(answer, "query", S("the quoted words")));
    if (!reading_load_selection(arena, answer->reading, &answer->selection, err) ||
        !reading_load_references(arena, answer->reading, err))
        return false;
    Scroll scroll = unroll(arena, answer->reading->doc, &answer->selection);
    Verification result;
    if (!verify_quotation(arena, buf_str(&scroll.text), quotation, &result, err))
        return false;
    answer_add(answer, verdict(answer, &result));
    if (result.found == FOUND_ABSENT)
        return true;

    Occurrence first = result.occurrences.items[0];
    Str place = place_of(answer, &scroll, first);
    place = str_format(arena, "\n\nAt: %.*s", STR_ARG(place));
    budget_spend(&answer->budget, place);
    add_wording(answer, &scroll, first);
    buf_add(&answer->out, place);
    add_differences(answer, &result);
    add_other_places(answer, &scroll, &result);
    return true;
}

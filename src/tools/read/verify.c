/* Mode verify: the selection is laid out as one text, so that a quotation may run from one block or
 * page into the next, and what is found there is traced back to its blocks. The verdict comes
 * first, and each later part of the reply takes what room is left. */
#include "tools/read/answer.h"

#include "base/utf8.h"
#include "distill/scroll.h"
#include "distill/verify.h"
#include "text/sentences.h"
#include "tools/read/locator.h"
#include "tools/reply/echo.h"
#include "writers/inline.h"

enum {
    CONTEXT_MAX_BYTES = 300, /* on either side of a match */
    DIFFERENCE_MAX_BYTES = 120,
    DIFFERENCES_SHOWN = 8,
    PLACES_SHOWN = 5,
    FRAME_TOKENS = 6, /* for the marks around a cut passage */
};

static Str place_of(const Answer *answer, const Scroll *scroll, Occurrence occurrence)
{
    const Segment *first = scroll_segment_at(scroll, occurrence.start);
    const Segment *last = scroll_segment_at(scroll, occurrence.end - 1);
    bool has_place = first->is_spoken || first->block.page;
    return locator_format(
        answer,
        (Locator){first->section, block_page_at(&first->block, occurrence.start - first->start),
                  block_page_at(&last->block, occurrence.end - 1 - last->start),
                  has_place ? first->block.time : -1,
                  str_slice(buf_str(&scroll->text), occurrence.start, occurrence.end)});
}

/* The occurrence, widened to whole sentences where they end close by. */
static Str in_context(const Scroll *scroll, Occurrence occurrence)
{
    const Segment *last = scroll_segment_at(scroll, occurrence.end - 1);
    Str text = str_slice(buf_str(&scroll->text), 0, last->start + last->block.text.len);
    size_t start = scroll_segment_at(scroll, occurrence.start)->start;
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
    Scroll scroll = scroll_of(arena, answer->reading->doc, &answer->selection);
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

/* Modes markdown, text and transcript: the selected text itself. The reply that ends a part of a
 * document then adds, as far as the budget allows, the footnotes and references that the part
 * cites, the tables that it discusses, and the sentences that mention a figure or table. */
#include "tools/read/answer.h"

#include "base/map.h"
#include "tools/read/landmarks.h"
#include "tools/read/mentions.h"

#include <stdlib.h>

/* Labels start again on each page in some journals, so the nearest note is the one meant. */
static const Block *find_footnote(const Blocks *footnotes, Str label, int page)
{
    const Block *nearest = NULL;
    VEC_EACH (const Block, block, footnotes)
        if (str_equal(block->label, label) &&
            (!nearest || abs(block->page - page) < abs(nearest->page - page)))
            nearest = block;
    return nearest;
}

/* The footnotes that the flow calls and does not hold. */
static bool gather_footnotes(Answer *answer, const Flow *flow, Flow *notes, Error *err)
{
    Arena *arena = answer->arena;
    Map labels = {0};
    Blocks footnotes = {0};
    VEC_EACH (const FlowItem, item, flow)
        if (item->block.type == BLOCK_FOOTNOTE)
            map_add(arena, &labels, item->block.label);
    VEC_EACH (const FlowItem, item, flow) {
        VEC_EACH (const Span, span, &item->block.spans) {
            if (span->type != SPAN_FOOTNOTE || !map_add(arena, &labels, span->target))
                continue;
            if (!footnotes.count && !reading_footnotes(arena, answer->reading, &footnotes, err))
                return false;
            const Block *note = find_footnote(&footnotes, span->target, item->block.page);
            if (note) {
                VEC_PUSH(arena, notes, (FlowItem){.block = *note});
                VEC_LAST(notes)->block.page = 0;
            }
        }
    }
    return true;
}

static void add_cited_references(Answer *answer, const References *cited)
{
    Arena *arena = answer->arena;

    Flow list = flow_from_references(arena, S("References cited"), cited);
    Answer before = *answer;
    BodyStyle style = answer_style(answer);
    if (cited->count == 0 ||
        pager_write_whole_items(&answer->out, &list, style, &answer->budget) == list.count)
        return;

    buf_truncate(&answer->out, before.out.len);
    answer->budget = before.budget;
    Str hint = str_format(arena, "[%s lists all %zu references cited here.]",
                          answer_spell(answer, "mode", S("references")), cited->count);
    Str paid = str_format(arena, "\n\n%s", hint.ptr);
    if (budget_cost(&answer->budget, paid) > answer->budget.left)
        return;
    budget_spend(&answer->budget, paid);
    (void)pager_write_whole_items(&answer->out, &list, style, &answer->budget);
    buf_add(&answer->out, paid);
}

bool mode_body(Answer *answer, Error *err)
{
    if (answer->query.len)
        return mode_passages(answer, err);
    Arena *arena = answer->arena;
    Reading *reading = answer->reading;
    if (!reading_load_selection(arena, reading, &answer->selection, err))
        return false;
    BodyStyle style = answer_style(answer);
    Document shown = *reading->doc;
    if (answer->mode == MODE_TRANSCRIPT && selection_is_whole(&answer->selection))
        shown.abstract = S(""); /* the description is not spoken */
    Flow flow = body_flow(arena, &shown, &answer->selection, style);
    if (!answer->continues && selection_is_whole(&answer->selection) &&
        !body_is_source(reading->doc, style))
        answer_add_byline(answer);
    if (flow.count == 0 && !answer->continues) {
        if (!doc_is_record(reading->doc)) /* which has a warning that says so */
            answer_add(answer, S("There is no text here."));
        return true;
    }
    if (!answer_add_flow(answer, &flow, err))
        return false;
    if (selection_is_whole(&answer->selection) || answer->position.item < flow.count)
        return true;

    Flow notes = {0};
    References cited;
    if (!gather_footnotes(answer, &flow, &notes, err) ||
        !reading_cited_references(arena, reading, &flow, &cited, err))
        return false;
    (void)pager_write_whole_items(&answer->out, &notes, style, &answer->budget);
    if (answer->selection.parts.count && !landmarks_add_discussed(answer, &flow, err))
        return false;
    mentions_add(answer);
    add_cited_references(answer, &cited);
    return true;
}

/* Mode notes: the reader's highlights and comments, in order of page. Each line says which it is,
 * so that none is taken for the author's when it is read alone. */
#include "tools/read/answer.h"

static void add_item(Arena *arena, Flow *flow, Str text, int depth)
{
    VEC_PUSH(arena, flow,
             (FlowItem){.block = {.type = BLOCK_LIST_ITEM, .text = text, .depth = depth}});
}

static void add_note(Arena *arena, const Document *doc, const Annotation *note, Flow *flow)
{
    Str page = pages_name(arena, &doc->page_labels, note->page, 0);
    Str place = page.len ? str_format(arena, " (%.*s)", STR_ARG(page)) : S("");
    if (note->text.len)
        add_item(arena, flow,
                 str_format(arena, "Highlighted%.*s: “%.*s”", STR_ARG(place), STR_ARG(note->text)),
                 0);
    if (note->comment.len)
        add_item(arena, flow,
                 str_format(arena, "Reader's comment%.*s: %.*s",
                            STR_ARG(note->text.len ? S("") : place), STR_ARG(note->comment)),
                 note->text.len > 0);
}

bool mode_notes(Answer *answer, Error *err)
{
    Arena *arena = answer->arena;
    if (answer->selection.parts.count)
        return FAIL(err, ERROR_USAGE, "Notes are kept by page. Narrow them as in %s.",
                    answer_spell(answer, "pages", S("3-5")));
    Flow flow = {0};
    VEC_PUSH(arena, &flow,
             (FlowItem){.heading_depth = 1,
                        .block.text = S("The reader's own notes, not the author's")});
    VEC_EACH (const Annotation, note, &answer->notes)
        if (pages_touch(&answer->selection.pages, note->page, note->page))
            add_note(arena, answer->reading->doc, note, &flow);
    if (flow.count > 1)
        return answer_add_flow(answer, &flow, err);
    answer_add(answer, S("The reader has no highlights or comments here."));
    return true;
}

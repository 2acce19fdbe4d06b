/* Mode references: the bibliography, or the part of it that the selection cites. */
#include "tools/answer.h"

#include "doc/names.h"

static bool wants_all(const Selection *selection)
{
    VEC_EACH (const Part, part, &selection->parts)
        if (part->type == PART_REFERENCES)
            return true;
    return selection_is_whole(selection);
}

bool mode_references(Answer *answer, Error *err)
{
    Arena *arena = answer->arena;
    Reading *reading = answer->reading;
    if (!reading_load_references(arena, reading, err))
        return false;
    References references = reading->doc->references;
    Str heading = S(NAME_OF_REFERENCES);
    if (!wants_all(&answer->selection)) {
        if (!reading_load_selection(arena, reading, &answer->selection, err))
            return false;
        Flow text = flow_from_selection(arena, reading->doc, &answer->selection);
        references = flow_cited_references(arena, reading->doc, &text);
        heading = S("References cited");
    }
    if (references.count == 0) {
        answer_add(answer, reading->doc->references.count
                               ? S("This part cites no references.")
                               : S("No bibliography was found in this document."));
        return true;
    }
    Flow list = flow_from_references(arena, heading, &references);
    return answer_add_flow(answer, &list, err);
}

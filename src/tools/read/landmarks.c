/* Each takes only what is left of the budget, and gives a shorter form when that is little. */
#include "tools/read/landmarks.h"

#include "base/map.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/label.h"
#include "doc/marks.h"
#include "tools/read/mentions.h"
#include "writers/inline.h"

enum {
    GIST_BYTES = 48,
    MAX_DESCRIBED = 30, /* with more, the list would outweigh the index */
    MAX_DISCUSSED = 200,
};

static bool is_listed(const Block *block)
{
    return block_takes_caption(block) || str_starts(block->label, S("Theorem")) ||
           str_starts(block->label, S("Proposition")) || str_starts(block->label, S("Corollary"));
}

/* The first words of a caption, or a theorem's name. */
static Str gist_of(Arena *arena, const Block *block)
{
    Match name;
    if (!block_takes_caption(block))
        return regex_find(arena, "^\\S+ \\S+ \\(([^()\\\\]{3,48})\\)", block->text, &name)
                   ? name.groups[1]
                   : S("");
    size_t start = label_at_start(arena, block->text).end;
    start = MIN(start, block->caption_len);
    while (start < block->caption_len && ascii_is_any(block->text.ptr[start], " .:|-"))
        start++;
    Str rest = str_slice(block->text, start, block->caption_len),
        gist = utf8_prefix(rest, GIST_BYTES);
    size_t stop = str_find(gist, S(". ")), space = str_find_last(gist, ' ');
    if (stop != STR_NOT_FOUND || (gist.len < rest.len && space != STR_NOT_FOUND))
        gist.len = MIN(stop, space);
    Block part =
        block_slice(arena, block, start, MAX(start, block_before_formula(block, start + gist.len)));
    return str_trim_end(block_marked_text(arena, &part), " .,:;");
}

static Str write_list(Arena *arena, const Blocks *landmarks, bool with_gists)
{
    Buf list = buf_new(arena);
    VEC_EACH (const Block, block, landmarks) {
        Str gist = with_gists ? gist_of(arena, block) : S("");
        buf_add(&list, list.len ? S("; ") : S("Also by name: "));
        inline_write_text(&list, block->label, PLACE_MID_LINE);
        if (gist.len) {
            buf_add(&list, S(" ("));
            inline_write_text(&list, gist, PLACE_MID_LINE);
            buf_add_char(&list, ')');
        }
    }
    return buf_str(&list);
}

static bool add_if_it_fits(Answer *answer, Str paragraph)
{
    bool fits = budget_cost(&answer->budget, paragraph) + 2 <= answer->budget.left;
    if (fits && paragraph.len)
        answer_add(answer, paragraph);
    return fits;
}

bool landmarks_add_list(Answer *answer, Error *err)
{
    Arena *arena = answer->arena;
    Blocks all, listed = {0};
    if (!reading_landmarks(arena, answer->reading, &all, err))
        return false;
    Map seen = {0};
    VEC_EACH (const Block, block, &all)
        if (is_listed(block) && map_add(arena, &seen, block->label))
            VEC_PUSH(arena, &listed, *block);
    if (listed.count > MAX_DESCRIBED || !add_if_it_fits(answer, write_list(arena, &listed, true)))
        (void)add_if_it_fits(answer, write_list(arena, &listed, false));
    return true;
}

static bool is_discussed(Arena *arena, const Flow *flow, Str label)
{
    bool is_mentioned = false;
    VEC_EACH (const FlowItem, item, flow) {
        if (str_equal(item->block.label, label))
            return false;
        is_mentioned = is_mentioned || (!block_is_aside(&item->block) &&
                                        mentions_label(arena, item->block.text, label));
    }
    return is_mentioned;
}

static bool mentions_any(Arena *arena, const Flow *flow)
{
    VEC_EACH (const FlowItem, item, flow)
        for (Label label = {0}; label_next(arena, item->block.text, &label);)
            if (label.kind != LABEL_FIGURE)
                return true;
    return false;
}

/* Writes a table, or an algorithm with its code, whole or not at all. */
static bool add_whole(Answer *answer, const Block *block, const Block *code, Str reserved)
{
    Flow flow = {0};
    VEC_PUSH(answer->arena, &flow, (FlowItem){.block = *block});
    if (code)
        VEC_PUSH(answer->arena, &flow, (FlowItem){.block = *code});
    size_t length = answer->out.len, cost = budget_cost(&answer->budget, reserved);
    Budget room = {answer->budget.unit, answer->budget.left - MIN(cost, answer->budget.left)};
    size_t before = room.left;
    bool fits =
        pager_write_whole_items(&answer->out, &flow, answer_style(answer), &room) == flow.count;
    if (fits)
        answer->budget.left -= before - room.left;
    else
        buf_truncate(&answer->out, length);
    return fits;
}

static Str pointer_to(const Answer *answer, const Strs *names)
{
    if (!names->count)
        return S("");
    return str_format(answer->arena, "[Discussed here, and printed elsewhere: %s]",
                      answer_spell(answer, "section", str_join(answer->arena, names, S("; "))));
}

bool landmarks_add_discussed(Answer *answer, const Flow *flow, Error *err)
{
    Arena *arena = answer->arena;
    Blocks all = {0}, discussed = {0};
    if (mentions_any(arena, flow) && !reading_landmarks(arena, answer->reading, &all, err))
        return false;
    Strs names = {0}, left_out = {0};
    for (size_t i = 0; i < MIN(all.count, (size_t)MAX_DISCUSSED); i++) {
        const Block *block = &all.items[i];
        bool is_algorithm = label_at_start(arena, block->label).kind == LABEL_CODE;
        if ((block->type != BLOCK_TABLE && !is_algorithm) ||
            !is_discussed(arena, flow, block->label))
            continue;
        VEC_PUSH(arena, &names, block->label);
        VEC_PUSH(arena, &discussed, *block);
        if (is_algorithm && i + 1 < all.count && block[1].type == BLOCK_CODE)
            VEC_PUSH(arena, &discussed, block[1]);
    }
    Str reserved = pointer_to(answer, &names);
    VEC_EACH (const Block, block, &discussed) {
        const Block *code =
            block < VEC_LAST(&discussed) && block[1].type == BLOCK_CODE ? block + 1 : NULL;
        if (block->type != BLOCK_CODE && !add_whole(answer, block, code, reserved))
            VEC_PUSH(arena, &left_out, block->label);
    }
    (void)add_if_it_fits(answer, pointer_to(answer, &left_out));
    return true;
}

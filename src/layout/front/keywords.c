/* Keywords follow their label on one of the first pages. They are divided by the strongest kind of
 * separator that the list has, or else stand one on a line. Their blocks leave the list. */
#include "layout/front/keywords.h"

#include "base/buf.h"
#include "base/regex.h"
#include "layout/placed.h"
#include "layout/steps.h"
#include "text/latex/plain.h"

enum {
    LAST_PAGE = 3,
    MAX_KEYWORD_BYTES = 100,
    MAX_LIST_BYTES = 600,
};

static const char *const SEPARATORS[] = {"[·•|⋅∙]", "[;；]", "[,，]| [–—] ", "\\. ", "\\n"};

static Strs split(Arena *arena, Str list)
{
    for (size_t i = 0; i < COUNT_OF(SEPARATORS); i++) {
        if (!regex_test(arena, SEPARATORS[i], list))
            continue;
        Str rest = regex_replace(arena, SEPARATORS[i], list, S("\t"));
        rest = regex_replace(arena, "\\n", rest, S(" "));
        Strs keywords = {0};
        while (rest.len > 0) {
            Str keyword = str_trim_any(str_cut(&rest, '\t'), " .");
            if (keyword.len > MAX_KEYWORD_BYTES)
                return (Strs){0};
            if (keyword.len > 0)
                VEC_PUSH(arena, &keywords,
                         str_contains(keyword, S("\\")) ? latex_to_plain(arena, keyword) : keyword);
        }
        return keywords;
    }
    return (Strs){0};
}

static bool take_list(Layout *layout, Str list)
{
    if (list.len <= MAX_LIST_BYTES)
        layout->keywords = split(layout->arena, list);
    return layout->keywords.count > 0;
}

bool keywords_take(Layout *layout, Str text)
{
    size_t label = names_keywords_label(layout->arena, text);
    return label > 0 && take_list(layout, str_skip(text, label));
}

/* Adds the block's text from `offset` on, with a newline for the space between two lines. */
static void add_lines(Buf *list, const PlacedBlock *placed, size_t offset)
{
    Str text = placed->block.text;
    VEC_EACH (const Origin, origin, &placed->origins) {
        if (origin->offset > offset && origin->offset <= text.len &&
            text.ptr[origin->offset - 1] == ' ') {
            buf_add_part(list, S("\n"), str_slice(text, offset, origin->offset - 1));
            offset = origin->offset;
        }
    }
    buf_add_part(list, S("\n"), str_skip(text, offset));
}

/* In a narrow column, each keyword may have become a block of its own. */
static bool is_next_in_column(const PlacedBlock *next)
{
    if (next->origins.count == 0 || next[-1].origins.count == 0)
        return false;
    const Line *line = placed_first_line(next), *last = VEC_LAST(&next[-1].origins)->line;
    return line_is_under(line, last) && line->style.font == last->style.font &&
           style_same_size(line->style, last->style) &&
           line->box.top - last->box.bottom < line->style.size / 2;
}

void keywords_find(Layout *layout)
{
    const PlacedBlock *blocks = layout->blocks.items;
    size_t count = layout->blocks.count;
    for (size_t i = 0; i < count && blocks[i].block.page <= LAST_PAGE; i++) {
        size_t label = names_keywords_label(layout->arena, blocks[i].block.text);
        if (label == 0)
            continue;
        Buf list = buf_new(layout->arena);
        add_lines(&list, &blocks[i], label);
        size_t end = i + 1;
        while (end < count && list.len <= MAX_LIST_BYTES &&
               !names_follows_abstract(layout->arena, blocks[end].block.text) &&
               (list.len == 0 || is_next_in_column(&blocks[end])))
            add_lines(&list, &blocks[end++], 0);
        if (layout->keywords.count == 0 && take_list(layout, buf_str(&list)))
            placed_remove(&layout->blocks, i, end);
        return;
    }
}

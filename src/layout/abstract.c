/* The abstract is the paragraphs after its label, up to the keywords, the first heading or a change
 * of size. Without a label, it is the first long paragraph before the first heading. Its passages
 * leave the list. */
#include "layout/steps.h"

#include "base/buf.h"
#include "layout/passage.h"

#include <string.h>

enum {
    LAST_PAGE = 3,
    MIN_UNLABELLED_BYTES = 400,
    MAX_BYTES = 4000, /* past this, the body has begun without a heading */
};

static const float SIDEBAR_SIZE = 0.82F; /* times the body's: anything smaller is an aside */

static size_t front_matter_end(const Layout *layout)
{
    size_t heading = layout->headings.count > 0 ? layout->headings.items[0].line : SIZE_MAX;
    size_t end = 0;
    while (end < layout->passages.count && layout->passages.items[end].line < heading &&
           layout->passages.items[end].block.page <= LAST_PAGE)
        end++;
    return end;
}

static void remove_passages(Passages *passages, size_t first, size_t end)
{
    memmove(&passages->items[first], &passages->items[end],
            (passages->count - end) * sizeof(Passage));
    passages->count -= end - first;
}

static Style closing_style(const Passage *passage)
{
    return VEC_LAST(&passage->origins)->line->style;
}

static void take_labelled(Layout *layout, size_t first, size_t limit, size_t label)
{
    const Passage *passages = layout->passages.items;
    Buf text = buf_new(layout->arena);
    buf_add(&text, str_skip(passages[first].block.text, label));
    size_t end = first + 1;
    for (; end < limit; end++) {
        const Passage *next = &passages[end];
        if (names_follows_abstract(layout->arena, next->block.text) ||
            names_abstract_label(layout->arena, next->block.text) > 0)
            break;
        if (text.len > 0 && (!style_same_size(closing_style(next), closing_style(next - 1)) ||
                             !line_is_prose(passage_first_line(next)) ||
                             text.len + next->block.text.len > MAX_BYTES))
            break;
        buf_add_part(&text, S("\n\n"), next->block.text);
    }
    layout->abstract_is_labelled = true;
    layout->abstract = buf_str(&text);
    if (text.len > 0)
        remove_passages(&layout->passages, first, end);
}

/* Lists of authors and affiliations are long too, but most of their words are capitalised. */
static bool reads_as_abstract(const Layout *layout, const Passage *passage)
{
    if (closing_style(passage).size < SIDEBAR_SIZE * layout->body.style.size)
        return false;
    size_t words = 0, small = 0;
    for (Str rest = passage->block.text; rest.len > 0; words++)
        small += ascii_is_lower(str_first(str_cut(&rest, ' ')));
    return passage->block.text.len >= MIN_UNLABELLED_BYTES && 3 * small > 2 * words;
}

void abstract_find(Layout *layout)
{
    const Passage *passages = layout->passages.items;
    size_t limit = front_matter_end(layout);
    for (size_t i = 0; i < limit; i++) {
        size_t label = names_abstract_label(layout->arena, passages[i].block.text);
        if (label > 0) {
            take_labelled(layout, i, limit, label);
            return;
        }
    }
    for (size_t i = 0; i < limit; i++) {
        if (reads_as_abstract(layout, &passages[i])) {
            layout->abstract = passages[i].block.text;
            remove_passages(&layout->passages, i, i + 1);
            return;
        }
    }
}

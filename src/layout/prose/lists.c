/* Turns paragraphs into list items. A bullet is enough; a dash or a counter needs a neighbour that
 * it follows or precedes. An item's depth comes from the margins of the items before it. */
#include "layout/prose/lists.h"

#include "base/utf8.h"
#include "layout/placed.h"
#include "layout/steps.h"

enum {
    MAX_DEPTH = 4,
    NEIGHBOUR_REACH = 8, /* blocks */
};

static const float NESTING_INDENT = 0.7F; /* ems */

static const char32_t BULLETS[] = U"•◦▪●○■□◆❖➢‣▶►✓";
static const char32_t DASHES[] = U"-–—*∗·⋅";
static const char *const ROMAN[] = {"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"};

static Str first_token(const Line *line)
{
    Str rest = line->text;
    Str token = str_cut(&rest, ' ');
    return rest.len > 0 ? token : (Str){0};
}

static Str counter_of(Str token)
{
    return str_trim_any(token, "().");
}

static bool is_counter(Str token)
{
    Str counter = counter_of(token);
    int64_t number = 0;
    if (!ascii_is_any(str_last(token), ".)") || token.len > counter.len + 2)
        return false;
    if (str_to_int(counter, &number))
        return counter.len <= 2;
    /* A capital with a full stop is more often an initial. */
    if (ascii_is_upper(str_first(counter)) && str_last(token) == '.')
        return false;
    return (counter.len == 1 && ascii_is_alpha(counter.ptr[0])) ||
           str_lookup(counter, ROMAN, COUNT_OF(ROMAN)) >= 0;
}

Marker lists_marker(const Line *line)
{
    Rune first = utf8_first(line->text);
    if (first >= 0x80 && rune_is_any(first, BULLETS) && utf8_length(line->text) > 2)
        return MARKER_BULLET;
    Str token = first_token(line);
    if (rune_is_any(first, DASHES) && utf8_length(token) == 1)
        return MARKER_DASH;
    return is_counter(token) ? MARKER_COUNTER : MARKER_NONE;
}

static bool counts_on(Str before, Str after)
{
    Str a = counter_of(before), b = counter_of(after);
    int64_t x = 0, y = 0;
    if (str_last(before) != str_last(after))
        return false;
    if (str_to_int(a, &x) && str_to_int(b, &y))
        return y == x + 1;
    int roman = str_lookup(a, ROMAN, COUNT_OF(ROMAN));
    return (a.len == 1 && b.len == 1 && b.ptr[0] == a.ptr[0] + 1) ||
           (roman >= 0 && str_lookup(b, ROMAN, COUNT_OF(ROMAN)) == roman + 1);
}

static Marker marker_of(const PlacedBlock *placed)
{
    if (placed->block.type != BLOCK_PARAGRAPH || placed->origins.items[0].line_offset > 0)
        return MARKER_NONE;
    return lists_marker(placed_first_line(placed));
}

/* The index of the item that comes next in the same list; or 0. */
static size_t find_successor(const PlacedBlocks *blocks, size_t index, Marker marker)
{
    Str token = first_token(placed_first_line(&blocks->items[index]));
    for (size_t i = index + 1; i < MIN(index + NEIGHBOUR_REACH, blocks->count); i++) {
        if (marker_of(&blocks->items[i]) != marker)
            continue;
        Str next = first_token(placed_first_line(&blocks->items[i]));
        if (marker == MARKER_COUNTER ? counts_on(token, next) : str_equal(token, next))
            return i;
    }
    return 0;
}

static bool counts_first(const PlacedBlock *placed)
{
    Str counter = counter_of(first_token(placed_first_line(placed)));
    return counter.len == 1 && ascii_is_any(counter.ptr[0], "1ai");
}

static void make_item(Layout *layout, PlacedBlock *placed, Marker marker)
{
    Line *first = &layout->lines.items[placed->line];
    Str token = first_token(first);
    first->taken = token.len;
    if (marker == MARKER_BULLET) {
        first->taken = 0;
        utf8_next(first->text, &first->taken);
    }
    first->taken += str_first(line_rest(first)) == ' ';
    LineList lines = {0};
    VEC_EACH (const Origin, origin, &placed->origins)
        VEC_PUSH(layout->arena, &lines, origin->line);
    *placed = placed_from_lines(layout, BLOCK_LIST_ITEM, &lines);
    placed->block.label = marker == MARKER_COUNTER ? token : (Str){0};
}

/* The latest item at each depth of the list being read. */
typedef struct {
    const Line *items[MAX_DEPTH];
    int count;
} Nesting;

static bool marked_alike(const Line *a, const Line *b)
{
    Str x = first_token(a), y = first_token(b);
    return lists_marker(a) == MARKER_COUNTER ? counts_on(x, y)
                                             : utf8_first(a->text) == utf8_first(b->text);
}

/* Margins compare only within a column; from one to the next, the markers tell. */
static bool is_nested_in(const Line *line, const Line *outer)
{
    if (!line_is_under(line, outer))
        return !marked_alike(outer, line);
    return line->box.left > outer->box.left + NESTING_INDENT * line->style.size;
}

static int nest(Nesting *nesting, const Line *line)
{
    int depth = 0;
    while (depth < MIN(nesting->count, MAX_DEPTH - 1) && is_nested_in(line, nesting->items[depth]))
        depth++;
    nesting->items[depth] = line;
    nesting->count = depth + 1;
    return depth;
}

void lists_find(Layout *layout)
{
    PlacedBlocks *blocks = &layout->blocks;
    bool *succeeds = NEW_ARRAY(layout->arena, bool, blocks->count);
    Nesting nesting = {0};
    for (size_t i = 0; i < blocks->count; i++) {
        PlacedBlock *placed = &blocks->items[i];
        Marker marker = marker_of(placed);
        size_t successor = marker == MARKER_NONE ? 0 : find_successor(blocks, i, marker);
        succeeds[successor] = successor > 0;
        bool sublist = marker == MARKER_COUNTER && nesting.count > 0 && counts_first(placed);
        if (marker == MARKER_BULLET || successor > 0 || succeeds[i] || sublist) {
            make_item(layout, placed, marker);
            placed->block.depth = nest(&nesting, placed_first_line(placed));
        } else if (placed->block.type == BLOCK_PARAGRAPH) {
            nesting.count = 0;
        }
    }
}

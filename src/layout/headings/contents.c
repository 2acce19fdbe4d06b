/* Reads a printed table of contents: rows that end in a page's number, after dots or a wide gap.
 * Each becomes an item of a list, so that it is taken for neither a heading nor a table, and an
 * entry in Layout.contents, which vouches for the heading that it names. */
#include "layout/steps.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "layout/headings/candidates.h"
#include "layout/placed.h"

#include <math.h>

enum {
    MIN_LED_ROWS = 3,     /* on a page, to need no title */
    MAX_WRAPPED_ROWS = 2, /* before the one with the number */
    MAX_DEPTH = 3,
    MIN_MATCHES = 3,
};

static const float INDENT_STEP = 0.7F; /* ems */

static const char LEADER_AND_FOLIO[] = "(?:(?: ?[.·…]){2,} ?| )(\\d{1,4}|[ivxl]{1,6})$";
static const char TITLE[] =
    "(?i)^(?:(?:table of |brief )?contents|inhalt(?:sverzeichnis)?|table des "
    "matières|sommaire|[íi]ndice|sum[áa]rio|spis treści|содержание|оглавление|目 ?录)$";

/* Lines that stand side by side. */
typedef struct {
    Line *first, *last;
    bool has_folio, has_leader;
} ContentsRow;

typedef VEC(ContentsRow) ContentsRows;

static ContentsRow row_from(Line *first, const Line *end)
{
    ContentsRow row = {first, first};
    size_t letters = first->letters;
    for (;; letters += row.last->letters) {
        row.has_leader |=
            str_contains(row.last->text, S(". . .")) || str_contains(row.last->text, S("...."));
        if (row.last + 1 == end || !lines_share_row(row.last, row.last + 1))
            break;
        row.last++;
    }
    const Word *folio = VEC_LAST(&row.last->words);
    Str text = str_skip(folio->printed->text, str_find_last(folio->printed->text, '.') + 1);
    bool is_apart =
        row.has_leader || folio->starts_cell || (row.last != first && row.last->words.count == 1);
    row.has_folio = is_apart && letters > 1 && text.len && first->role == LINE_TEXT &&
                    (!str_trim_any(text, "0123456789").len || !str_trim_any(text, "ivxl").len);
    return row;
}

/* The rows of an entry, up to the one with its number. */
static void add_entry(Layout *layout, const ContentsRow *first, const ContentsRow *last, int depth)
{
    LineList lines = {0};
    for (Line *line = first->first; line <= last->last; line++) {
        line->role = LINE_DISPLAY;
        VEC_PUSH(layout->arena, &lines, line);
    }
    PlacedBlock placed = placed_from_lines(layout, BLOCK_LIST_ITEM, &lines);
    ContentsEntry entry = {.depth = depth};
    Match folio;
    if (regex_find(layout->arena, LEADER_AND_FOLIO, placed.block.text, &folio)) {
        int64_t number = 0;
        entry.folio = str_to_int(folio.groups[1], &number) ? (int)number : 0;
        Block title = block_slice(layout->arena, &placed.block, 0, folio.start);
        entry.number = numbering_split(candidates_without_prefix(title.text), &entry.title);
        placed.block.spans = title.spans;
        placed.block.text =
            str_format(layout->arena, "%.*s … %.*s", STR_ARG(title.text), STR_ARG(folio.groups[1]));
        placed.origins.count = 1;
        VEC_PUSH(layout->arena, &layout->contents, entry);
    }
    VEC_PUSH(layout->arena, &layout->blocks, placed);
}

/* One more than the margins of other rows that lie to its left. */
static int depth_of(const ContentsRows *rows, const ContentsRow *row)
{
    float margin = row->first->box.left, step = INDENT_STEP * row->first->style.size;
    int depth = 1;
    for (; depth < MAX_DEPTH; depth++) {
        float next = -INFINITY;
        VEC_EACH (const ContentsRow, other, rows)
            if (other->has_folio && other->first->box.left < margin - step &&
                box_overlap_x(other->first->column, row->first->column) > 0)
                next = MAX(next, other->first->box.left);
        if (isinf(next))
            break;
        margin = next;
    }
    return depth;
}

static bool wraps_onto(const ContentsRow *row, const ContentsRow *next)
{
    return !row->has_folio && row->last->role == LINE_TEXT &&
           style_same_size(row->first->style, next->first->style) &&
           row->first->style.bold == next->first->style.bold &&
           line_is_under(next->first, row->first) && next->first->box.left > row->first->box.left &&
           numbering_split(next->first->text, NULL).depth < 2 && line_is_prose(row->last) &&
           !line_ends_sentence(row->last);
}

/* Says whether the page has contents. */
static bool read_page(Layout *layout, Line *first, const Line *end, bool goes_on)
{
    ContentsRows rows = {0};
    size_t led = 0, numbered = 0;
    bool is_titled = false;
    for (; first < end; first = VEC_LAST(&rows)->last + 1) {
        VEC_PUSH(layout->arena, &rows, row_from(first, end));
        const ContentsRow *row = VEC_LAST(&rows);
        led += row->has_folio && row->has_leader && row->last->cells < MIN_LED_ROWS;
        numbered += row->has_folio;
        is_titled |= first->words.count <= MIN_LED_ROWS && !numbered &&
                     regex_test(layout->arena, TITLE, first->text);
    }
    if (led < MIN_LED_ROWS && !(is_titled && numbered >= MIN_LED_ROWS) &&
        !(goes_on && 2 * numbered > rows.count))
        return false;
    VEC_EACH (const ContentsRow, row, &rows) {
        const ContentsRow *opening = row;
        while (opening > rows.items && row - opening < MAX_WRAPPED_ROWS &&
               wraps_onto(opening - 1, row))
            opening--;
        if (row->has_folio && row->last->cells <= MIN_LED_ROWS)
            add_entry(layout, opening, row, depth_of(&rows, opening));
    }
    return true;
}

void contents_find(Layout *layout)
{
    bool goes_on = false;
    for (size_t first = 0, end = 0; first < layout->lines.count; first = end) {
        end = lines_page_end(&layout->lines, first);
        goes_on =
            read_page(layout, layout->lines.items + first, layout->lines.items + end, goes_on);
    }
}

/* By how much the PDF's count of pages is ahead of the printed one, for most titles that match. */
static int commonest_offset(const Layout *layout, const HeadingCandidates *candidates)
{
    Arena *arena = layout->arena;
    Map folios = {0};
    VEC_EACH (const ContentsEntry, entry, &layout->contents)
        *map_slot(arena, &folios, utf8_squash(arena, entry->title)) = (size_t)entry->folio;
    Map votes = {0};
    size_t most = MIN_MATCHES - 1;
    int best = INT32_MIN;
    VEC_EACH (const HeadingCandidate, candidate, candidates) {
        const size_t *folio = map_find(&folios, utf8_squash(arena, candidate->heading.title));
        if (!folio || !*folio)
            continue;
        int offset = candidate->heading.page - (int)*folio;
        size_t count = ++*map_slot(arena, &votes, str_format(arena, "%d", offset));
        best = count > most ? offset : best;
        most = MAX(most, count);
    }
    return best;
}

void contents_vouch(const Layout *layout, HeadingCandidates *candidates)
{
    int offset = layout->contents.count ? commonest_offset(layout, candidates) : INT32_MIN;
    if (offset == INT32_MIN)
        return;
    Map index = candidates_index(layout, candidates);
    VEC_EACH (const ContentsEntry, entry, &layout->contents) {
        const size_t *found =
            map_find(&index, candidates_key(layout->arena, entry->folio + offset, entry->title));
        if (entry->folio && found && !candidates->items[*found].listed)
            candidates->items[*found].listed = entry;
    }
}

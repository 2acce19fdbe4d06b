/* The text and the pages are both reduced to their letters and digits. The text is then tiled with
 * the longest runs that the two have in common, so that a column's end, a running head or a table
 * in the midst of a sentence only starts a new tile. Short gaps between tiles, which are mostly
 * formulas, are tiled again with any run, however short. */
#include "readers/pdf/locate.h"

#include "base/regex.h"
#include "base/utf8.h"

#include <stdlib.h>

enum {
    SHORTEST_TILE = 8,
    GAP_SLACK = 24,   /* how many more letters than the text a short gap may have on the page */
    MOST_TEXT = 5000, /* letters of the text, and of the pages */
    MOST_PRINTED = 60000,
    LONGEST_STRAY = 80,
    MOST_RUNS = 100000,
};

typedef struct {
    const PdfLine *line;
    const PdfWord *word;
    int page;
    size_t start, end; /* of its letters among the pages' */
} Placed;

/* `length` letters are the same from `in_text` on as from `on_page`. */
typedef struct {
    size_t in_text, on_page, length;
} Run;
typedef VEC(Run) Runs;

typedef struct {
    size_t start, end;
} Range;

typedef struct {
    Arena *arena;
    Str text, printed;
    size_t *place_of;  /* for each letter of the text, 1 + its place on the pages, or 0 */
    size_t *source_of; /* and the other way round */
} Tiling;

static int longest_first(const void *left, const void *right)
{
    const Run *a = left, *b = right;
    if (a->length != b->length)
        return a->length > b->length ? -1 : 1;
    return a->on_page != b->on_page ? (a->on_page > b->on_page) - (a->on_page < b->on_page)
                                    : (a->in_text > b->in_text) - (a->in_text < b->in_text);
}

static Runs common_runs(const Tiling *tiling, Range text, Range page, size_t shortest)
{
    const char *a = tiling->text.ptr, *b = tiling->printed.ptr;
    Runs runs = {0};
    for (size_t i = text.start; i < text.end && runs.count < MOST_RUNS; i++) {
        for (size_t j = page.start; j < page.end; j++) {
            if (a[i] != b[j] || (i > text.start && j > page.start && a[i - 1] == b[j - 1]))
                continue;
            size_t length = 1;
            while (i + length < text.end && j + length < page.end && a[i + length] == b[j + length])
                length++;
            if (length >= shortest)
                VEC_PUSH(tiling->arena, &runs, (Run){i, j, length});
        }
    }
    if (runs.count)
        qsort(runs.items, runs.count, sizeof(Run), longest_first);
    return runs;
}

static bool is_free(const Tiling *tiling, const Run *run, size_t offset)
{
    return !tiling->place_of[run->in_text + offset] && !tiling->source_of[run->on_page + offset];
}

/* A run that longer ones have mostly taken is there by chance. */
static void tile(Tiling *tiling, Range text, Range page, size_t shortest)
{
    Runs runs = common_runs(tiling, text, page, shortest);
    VEC_EACH (const Run, run, &runs) {
        size_t free = 0;
        for (size_t i = 0; i < run->length; i++)
            free += is_free(tiling, run, i);
        for (size_t i = 0; free >= shortest && 2 * free >= run->length && i < run->length; i++) {
            if (!is_free(tiling, run, i))
                continue;
            tiling->place_of[run->in_text + i] = run->on_page + i + 1;
            tiling->source_of[run->on_page + i] = run->in_text + i + 1;
        }
    }
}

static bool is_short_gap(Range page, size_t letters)
{
    return page.end >= page.start && page.end - page.start <= 2 * letters + GAP_SLACK;
}

/* A phrase that a page has twice may have been tiled at the wrong place. That shows where the tiles
 * before and after it lie close together, and it lies elsewhere. */
static void lift_strays(Tiling *tiling)
{
    size_t *place_of = tiling->place_of;
    for (size_t start = 1; start < tiling->text.len; start++) {
        size_t last = place_of[start - 1], end = start;
        size_t limit = MIN(tiling->text.len, start + LONGEST_STRAY);
        while (last && end < limit && !is_short_gap((Range){last + 1, place_of[end]}, end - start))
            end++;
        bool is_stray = end < limit && (place_of[start] < last || place_of[start] > place_of[end]);
        for (size_t i = start; is_stray && i < end; i++) {
            if (place_of[i])
                tiling->source_of[place_of[i] - 1] = 0;
            place_of[i] = 0;
        }
    }
}

/* Letters of the page that are left over inside `wanted` belong to it too. */
static void tile_gaps(Tiling *tiling, Range wanted)
{
    for (size_t end = 1, start = 0; end < tiling->text.len; end++) {
        start = tiling->place_of[end - 1] ? end : start;
        if (!start || !tiling->place_of[end])
            continue;
        Range page = {tiling->place_of[start - 1], tiling->place_of[end] - 1};
        if (end == start || !is_short_gap(page, end - start))
            continue;
        tile(tiling, (Range){start, end}, page, 1);
        for (size_t i = page.start; start > wanted.start && end < wanted.end && i < page.end; i++)
            tiling->source_of[i] = tiling->source_of[i] ? tiling->source_of[i] : start + 1;
    }
}

static bool is_wanted(const Tiling *tiling, const Placed *word, Range wanted)
{
    size_t inside = 0;
    for (size_t i = word->start; i < word->end; i++)
        inside += tiling->source_of[i] > wanted.start && tiling->source_of[i] <= wanted.end;
    return inside && 2 * inside >= word->end - word->start;
}

/* Whether a word of signs alone, such as ∞, comes just before the text's first letter or after its
 * last, where the text has it too. */
static bool is_at_an_end(const Tiling *tiling, const Placed *sign, Range wanted, Str text)
{
    bool is_first = wanted.end > wanted.start && tiling->place_of[wanted.start] == sign->start + 1;
    bool is_last =
        wanted.end > wanted.start && sign->start && tiling->place_of[wanted.end - 1] == sign->start;
    size_t first_end = 0;
    (void)utf8_next(sign->word->text, &first_end);
    Match signs;
    return (is_first || is_last) &&
           regex_find(tiling->arena, is_last ? "(?<=[\\pL\\pN])[^\\pL\\pN]*+$" : "^[^\\pL\\pN]*",
                      text, &signs) &&
           str_contains(signs.groups[0], str_slice(sign->word->text, 0, first_end));
}

/* Scripts without spaces have a whole line for a word, so only a part of one may be wanted. */
static Box wanted_part(const Tiling *tiling, const Placed *word, Range wanted)
{
    size_t first = word->end, last = word->start;
    for (size_t i = word->start; i < word->end; i++) {
        if (tiling->source_of[i] > wanted.start && tiling->source_of[i] <= wanted.end) {
            first = MIN(first, i);
            last = i + 1;
        }
    }
    Box box = word->word->box;
    if (first >= last)
        return (Box){0};
    float step = box_width(box) / (float)(word->end - word->start);
    return (Box){box.left + step * (float)(first - word->start), box.top,
                 box.left + step * (float)(last - word->start), box.bottom};
}

PageBoxes pdf_locate(Arena *arena, const Pdf *pdf, const Printed *printed)
{
    VEC(Placed) words = {0};
    Buf letters = buf_new(arena), text = buf_new(arena);
    for (int page = MAX(printed->first_page, 1);
         page <= MIN(printed->last_page, (int)pdf->pages.count); page++)
        VEC_EACH (const PdfLine, line, &pdf->pages.items[page - 1].lines)
            for (size_t i = 0; i < line->word_count && letters.len < MOST_PRINTED; i++) {
                size_t start = letters.len;
                buf_add(&letters, utf8_squash(arena, line->words[i].text));
                VEC_PUSH(arena, &words, (Placed){line, &line->words[i], page, start, letters.len});
            }
    buf_add(&text, utf8_squash(arena, printed->before));
    Range wanted = {text.len};
    buf_add(&text, str_slice(utf8_squash(arena, printed->text), 0, MOST_TEXT));
    wanted.end = text.len;
    buf_add(&text, utf8_squash(arena, printed->after));

    Tiling tiling = {arena, buf_str(&text), buf_str(&letters), NEW_ARRAY(arena, size_t, text.len),
                     NEW_ARRAY(arena, size_t, letters.len)};
    tile(&tiling, (Range){0, text.len}, (Range){0, letters.len},
         MAX(MIN(text.len, (size_t)SHORTEST_TILE), (size_t)1));
    lift_strays(&tiling);
    tile_gaps(&tiling, wanted);

    PageBoxes boxes = {0};
    const PdfLine *open_line = NULL;
    VEC_EACH (const Placed, word, &words) {
        bool is_sign = word->start == word->end;
        bool is_attached = word->line == open_line && !word->word->space_before;
        if (is_sign && !is_attached && !is_at_an_end(&tiling, word, wanted, printed->text))
            continue;
        Box box = is_sign || is_wanted(&tiling, word, wanted) ? word->word->box : (Box){0};
        if (rune_is_cjk(utf8_first(word->word->text)))
            box = wanted_part(&tiling, word, wanted);
        if (box_is_empty(box))
            open_line = NULL;
        else if (boxes.count && word->line == open_line)
            VEC_LAST(&boxes)->box = box_union(VEC_LAST(&boxes)->box, box);
        else
            VEC_PUSH(arena, &boxes, (PageBox){word->page, box});
        open_line = box_is_empty(box) ? NULL : word->line;
    }
    return boxes;
}

/* Bookmarks are believed only where the page prints them as a heading would be. They add the
 * headings that typography missed, and correct the depths of unnumbered ones. Their own depths may
 * be shifted by a wrapper, so they are aligned with the headings already found. */
#include "layout/headings/candidates.h"

#include "base/utf8.h"

enum {
    MIN_MATCHES = 3,
    MAX_SHIFT = 3,
};

typedef struct {
    HeadingCandidate *candidate;
    int depth;
} PrintedBookmark;

typedef VEC(PrintedBookmark) PrintedBookmarks;

static Str key_of(Arena *arena, int page, Str title)
{
    return str_format(arena, "%d %.*s", page, STR_ARG(utf8_squash(arena, title)));
}

/* From page and title to a candidate's index. Of two alike, an accepted one wins. */
static Map index_candidates(const Layout *layout, const HeadingCandidates *candidates)
{
    Map index = {0};
    for (size_t i = 0; i < candidates->count; i++) {
        const Heading *heading = &candidates->items[i].heading;
        Str key = key_of(layout->arena, layout->lines.items[heading->line].page, heading->title);
        if (heading->depth > 0 || (!map_find(&index, key) && candidates->items[i].distinct))
            *map_slot(layout->arena, &index, key) = i;
    }
    return index;
}

static PrintedBookmarks match_bookmarks(const Layout *layout, HeadingCandidates *candidates)
{
    Map index = index_candidates(layout, candidates);
    PrintedBookmarks marks = {0};
    VEC_EACH (const PdfBookmark, bookmark, &layout->pdf->bookmarks) {
        Str title = {0};
        numbering_split(bookmark->title, &title);
        const size_t *found = map_find(&index, key_of(layout->arena, bookmark->target.page, title));
        if (found && candidates->items[*found].heading.name != NAME_FRONT_MATTER)
            VEC_PUSH(layout->arena, &marks,
                     (PrintedBookmark){&candidates->items[*found], bookmark->depth});
    }
    return marks;
}

/* How much deeper the bookmarks put most of the top-level headings. */
static int commonest_shift(const PrintedBookmarks *marks)
{
    size_t votes[MAX_SHIFT] = {0};
    int best = 0;
    VEC_EACH (const PrintedBookmark, mark, marks) {
        int shift = mark->depth - 1;
        if (mark->candidate->heading.depth == 1 && shift >= 0 && shift < MAX_SHIFT &&
            ++votes[shift] > votes[best])
            best = shift;
    }
    return best;
}

void bookmarks_accept(const Layout *layout, HeadingCandidates *candidates)
{
    if (layout->pdf->bookmarks.count < MIN_MATCHES)
        return;
    PrintedBookmarks marks = match_bookmarks(layout, candidates);
    if (marks.count < MIN_MATCHES || 2 * marks.count < layout->pdf->bookmarks.count)
        return;
    int shift = commonest_shift(&marks);
    size_t body_start = 0;
    while (body_start < candidates->count && candidates->items[body_start].heading.depth == 0)
        body_start++;
    VEC_EACH (const PrintedBookmark, mark, &marks) {
        HeadingCandidate *candidate = mark->candidate;
        /* Run-in leads before the first heading are the parts of a structured abstract. */
        bool in_abstract = candidate->run_in && candidate < candidates->items + body_start;
        if (!candidate->numbered && !in_abstract && candidate->heading.depth != 1)
            candidate->heading.depth = MAX(mark->depth - shift, 1);
    }
}

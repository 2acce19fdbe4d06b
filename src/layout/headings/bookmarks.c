/* Bookmarks are believed only where the page prints them as a heading would be. They add the
 * headings that typography missed, and correct the depths of unnumbered ones. Their own depths may
 * be shifted by a wrapper, so they are aligned with the headings already found. */
#include "layout/headings/candidates.h"

enum {
    MIN_MATCHES = 3,
    MAX_SHIFT = 3,
};

typedef struct {
    HeadingCandidate *candidate;
    int depth;
} PrintedBookmark;

typedef VEC(PrintedBookmark) PrintedBookmarks;

static PrintedBookmarks match_bookmarks(const Layout *layout, HeadingCandidates *candidates)
{
    Map index = candidates_index(layout, candidates);
    PrintedBookmarks marks = {0};
    VEC_EACH (const PdfBookmark, bookmark, &layout->pdf->bookmarks) {
        Str title = {0};
        numbering_split(bookmark->title, &title);
        const size_t *found =
            map_find(&index, candidates_key(layout->arena, bookmark->target.page, title));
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

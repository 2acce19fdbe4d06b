/* The headings of a document that is no paper are its bookmarks, whatever they look like. Each
 * starts its section at the line that prints it or, failing that, at the height that it points to.
 */
#include "layout/steps.h"

#include "base/regex.h"
#include "base/utf8.h"

enum {
    MAX_SEARCHES = 100,   /* on one page; keeps the work linear */
    MAX_LABEL_BYTES = 16, /* "Appendix A.1", before a heading's name */
};

/* Whether a line is this heading, perhaps after a number that the bookmark leaves out. */
static bool prints_heading(Arena *arena, const Line *line, Str title)
{
    if (!title.len || line->role != LINE_TEXT || line->text.len > 2 * title.len + MAX_LABEL_BYTES)
        return false;
    Str key = utf8_squash(arena, line->text);
    return str_equal(key, title) ||
           (str_ends(key, title) && key.len <= title.len + MAX_LABEL_BYTES &&
            regex_test(arena, "(?i)^(?:\\p{L}+\\s)?(?:[\\d.]+|[A-Z][\\d.]*)\\s", line->text));
}

/* The line, from `first` up to `end`, at which a bookmark's section begins. */
static size_t find_start(const Layout *layout, size_t first, size_t end,
                         const PdfBookmark *bookmark)
{
    Str title = utf8_squash(layout->arena, bookmark->title);
    size_t below = end;
    for (size_t i = first; i < end; i++) {
        const Line *line = &layout->lines.items[i];
        if (line->box.bottom + line->style.size < bookmark->target.y)
            continue;
        if (prints_heading(layout->arena, line, title))
            return i;
        if (box_middle_y(line->box) >= bookmark->target.y && line->box.right > bookmark->target.x)
            below = MIN(below, i);
    }
    return below;
}

/* Says whether the line at `index` became the heading. */
static bool add_heading(Layout *layout, const PdfBookmark *bookmark, size_t index, bool is_on_page)
{
    Arena *arena = layout->arena;
    Line *line = is_on_page ? &layout->lines.items[index] : NULL;
    bool is_printed = line && prints_heading(arena, line, utf8_squash(arena, bookmark->title));
    Heading heading = {.line = index,
                       .page = bookmark->target.page,
                       .title = is_printed ? line->text : bookmark->title,
                       .depth = bookmark->depth};
    Match match;
    if (regex_find(arena, "^(\\d{1,3}(?:\\.\\d+)*|[A-Z](?:\\.\\d+)+)\\.? (.+)", heading.title,
                   &match)) {
        heading.number.printed = match.groups[1];
        heading.title = match.groups[2];
    }
    if (is_printed)
        line->role = LINE_HEADING;
    VEC_PUSH(arena, &layout->headings, heading);
    return is_printed;
}

/* Bookmarks that lead back to earlier pages, or nowhere, are dropped. */
void outline_follow(Layout *layout)
{
    const Lines *lines = &layout->lines;
    size_t next = 0, end = 0, searches = 0;
    int page = 0;
    VEC_EACH (const PdfBookmark, bookmark, &layout->pdf->bookmarks) {
        if (layout->pdf->bookmarks.count < 2 || !bookmark->title.len ||
            bookmark->target.page < MAX(page, 1))
            continue;
        if (bookmark->target.page > page) {
            page = bookmark->target.page;
            for (next = end; next < lines->count && lines->items[next].page < page;)
                next++;
            for (end = next; end < lines->count && lines->items[end].page == page;)
                end++;
            searches = 0;
        }
        next = searches++ < MAX_SEARCHES ? find_start(layout, next, end, bookmark) : next;
        next += add_heading(layout, bookmark, next, next < end);
    }
}

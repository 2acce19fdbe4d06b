/* A folio is the number that is printed on a page. Among the numbers in the running heads and feet,
 * it is the one that keeps step with the pages around it. Pages that print none, as the first of a
 * paper or a chapter often does, are counted from their neighbours. */
#include "layout/steps.h"

#include "base/regex.h"
#include "base/roman.h"

enum {
    REACH = 4,       /* pages on either side */
    MAX_NUMBERS = 8, /* that are kept for a page */
};

/* How far the printed count is ahead of the PDF's. */
typedef struct {
    int offset;
    bool is_roman;
} Count;

typedef struct {
    Count counts[MAX_NUMBERS];
    size_t count;
    const Count *folio;
} PageNumbers;

static void add_numbers(Arena *arena, const Line *line, PageNumbers *page)
{
    for (Match match = {0};
         page->count < MAX_NUMBERS &&
         regex_next(arena, "(?<![\\w./-])(?:\\d{1,6}|[ivxl]{1,7})(?!\\w|[.-]\\d)", line->text,
                    &match);) {
        int64_t number = roman_read(arena, match.groups[0]);
        bool is_roman = number > 0;
        if (is_roman || str_to_int(match.groups[0], &number))
            page->counts[page->count++] = (Count){(int)number - line->page, is_roman};
    }
}

static size_t pages_in_step(const PageNumbers *pages, size_t count, size_t index, Count wanted)
{
    size_t found = 0;
    for (size_t i = index - MIN(index, (size_t)REACH); i < MIN(count, index + REACH + 1); i++) {
        bool is_in_step = false;
        for (size_t k = 0; k < pages[i].count; k++)
            is_in_step |= pages[i].counts[k].offset == wanted.offset &&
                          pages[i].counts[k].is_roman == wanted.is_roman;
        found += is_in_step;
    }
    return found;
}

static void choose_folios(PageNumbers *pages, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t most = count > REACH ? 2 : 1;
        for (size_t k = 0; k < pages[i].count; k++) {
            size_t found = pages_in_step(pages, count, i, pages[i].counts[k]);
            /* "Page 2 of 9" only counts the file's pages, if the journal's count is there too. */
            if (found > most || (found == most && pages[i].folio && !pages[i].folio->offset)) {
                most = found;
                pages[i].folio = &pages[i].counts[k];
            }
        }
    }
}

/* The count of the nearest page that has one which can reach this page. A later one comes first. */
static const Count *count_for(const PageNumbers *pages, size_t count, size_t index)
{
    for (size_t distance = 0; distance < REACH; distance++) {
        const Count *later = index + distance < count ? pages[index + distance].folio : NULL;
        if (later && (int)index + 1 + later->offset > 0)
            return later;
        if (distance <= index && pages[index - distance].folio)
            return pages[index - distance].folio;
    }
    return NULL;
}

void folios_find(Layout *layout, size_t first)
{
    size_t count = layout->pdf->pages.count, printed = 0;
    PageNumbers *pages = NEW_ARRAY(layout->arena, PageNumbers, count);
    for (size_t i = first; i < layout->furniture.count; i++) {
        const Line *line = &layout->furniture.items[i];
        add_numbers(layout->arena, line, &pages[line->page - 1]);
    }
    choose_folios(pages, count);
    Strs labels = {0};
    for (size_t i = 0; i < count; i++) {
        const Count *own = count_for(pages, count, i);
        int number = own ? (int)i + 1 + own->offset : 0;
        printed += pages[i].folio != NULL;
        bool is_roman = own && own->is_roman && number <= ROMAN_MAX;
        VEC_PUSH(layout->arena, &labels,
                 !own       ? S("")
                 : is_roman ? roman_write(layout->arena, number, false)
                            : str_format(layout->arena, "%d", number));
    }
    layout->page_labels =
        2 * printed >= count || !layout->pdf->page_labels.count ? labels : layout->pdf->page_labels;
    bool differs = false;
    for (size_t i = 0; i < count; i++) {
        int64_t number = 0;
        Str label = layout->page_labels.items[i];
        differs |= label.len && !(str_to_int(label, &number) && number == (int64_t)i + 1);
    }
    layout->page_labels.count = differs ? count : 0;
}

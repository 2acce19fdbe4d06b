/* A page's lines are read from the top down, which keeps a table's rows together however they were
 * drawn. Where prose stands side by side they are read as drawn, which follows the columns. Lines
 * on one level make a row, rows make paragraphs, and a bookmark starts its section at its heading
 * or, failing that, at the height that it points to. */
#include "readers/pdf/flat.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "layout/lines/margins.h"
#include "layout/measures.h"
#include "layout/prose/hyphens.h"

#include <math.h>
#include <stdlib.h>

enum {
    MIN_PROSE_BYTES = 22,
    MIN_COLUMN_LINES = 5,
    MAX_TITLE_BYTES = 250,
    MIN_TITLE_BYTES = 4,
    MAX_HEADING_SEARCHES = 100, /* on one page; keeps the work linear */
    MAX_LABEL_BYTES = 16,       /* "Appendix A.1", before a heading's name */
};

/* In ems. */
static const float ROW_SHIFT = 0.45F;
static const float CELL_GAP = 0.9F;
static const float LONE_CELL_GAP = 1.6F; /* a single lesser gap is a stretched space */
static const float PARAGRAPH_GAP = 0.3F; /* beyond the page's usual gap between lines */
static const float MAX_USUAL_GAP = 1.3F;
static const float SIZE_CHANGE = 0.12F;
static const float INDENT = 0.7F;
static const float CHARACTER_WIDTH = 0.55F;
static const float MIN_WRAPPED_WIDTH = 12;

/* The dots that lead to a page's number in a table of contents or an index. */
static const char LEADER[] = "[ \\t]?(?:\\. ?){5,}+(*SKIP)[ \\t]?(?=[\\divxl][\\divxl, –-]*$)";

/* A line, or several on one level. Its box is turned so that its text runs rightward. */
typedef struct {
    Str text;
    Box box;
    float size;
    PdfDirection direction;
    bool monospaced;
    bool is_entry; /* it ends with a leader and a number */
} FlatRow;

typedef VEC(FlatRow) FlatRows;

typedef struct {
    Arena *arena;
    const Pdf *pdf;
    Document *doc;
    const PdfBookmark *bookmark, *bookmarks_end; /* those whose sections have not begun */
    Map spellings;                               /* of the pages so far */
} Reader;

static Box turned(Box box, PdfDirection direction)
{
    if (direction == PDF_UPWARD)
        return (Box){-box.bottom, box.left, -box.top, box.right};
    return direction == PDF_DOWNWARD ? (Box){box.top, -box.right, box.bottom, -box.left} : box;
}

static FlatRow row_from_line(Arena *arena, const Pdf *pdf, const PdfLine *line)
{
    const PdfWord *longest = line->words;
    bool monospaced = true;
    for (const PdfWord *word = line->words; word < line->words + line->word_count; word++) {
        longest = word->text.len > longest->text.len ? word : longest;
        monospaced &= pdf->fonts.items[word->font].monospaced;
    }
    return (FlatRow){pdf_line_text(arena, line), turned(line->box, line->direction), longest->size,
                     line->direction, monospaced};
}

static float middle(const FlatRow *row)
{
    return (row->box.top + row->box.bottom) / 2;
}

static int compare_downward(const void *left, const void *right)
{
    const FlatRow *a = left;
    const FlatRow *b = right;
    if (a->direction != b->direction)
        return a->direction < b->direction ? -1 : 1;
    return measures_compare(middle(a), middle(b));
}

static int compare_rightward(const void *left, const void *right)
{
    return measures_compare(((const FlatRow *)left)->box.left, ((const FlatRow *)right)->box.left);
}

static bool share_level(const FlatRow *a, const FlatRow *b)
{
    return a->direction == b->direction &&
           fabsf(middle(a) - middle(b)) < ROW_SHIFT * MAX(a->size, b->size);
}

static bool has_prose_columns(const FlatRows *sorted)
{
    size_t pairs = 0;
    const FlatRow *previous = NULL;
    VEC_EACH (const FlatRow, line, sorted) {
        if (line->text.len < MIN_PROSE_BYTES)
            continue;
        pairs += previous && box_overlap_x(previous->box, line->box) < 0 &&
                 box_overlap_y(previous->box, line->box) > 0;
        previous = line;
    }
    return pairs >= MIN_COLUMN_LINES;
}

static FlatRow join_cells(Arena *arena, FlatRow *cells, size_t count)
{
    if (count == 1)
        return *cells;
    qsort(cells, count, sizeof *cells, compare_rightward);
    FlatRow row = *cells;
    Buf text = buf_new(arena);
    buf_add(&text, row.text);
    for (const FlatRow *cell = cells + 1; cell < cells + count; cell++) {
        bool bullet = cell == cells + 1 && utf8_length(cells->text) == 1 &&
                      !rune_is_alnum(utf8_first(cells->text));
        float gap = (cell->box.left - row.box.right) / cell->size;
        bool apart = !bullet && gap > (count > 2 ? CELL_GAP : LONE_CELL_GAP);
        buf_add_part(&text, apart ? S("\t") : S(" "), cell->text);
        row.box = box_union(row.box, cell->box);
        row.size = bullet ? cell->size : row.size;
    }
    row.text = buf_str(&text);
    return row;
}

static FlatRow shorten_leader(Arena *arena, FlatRow row)
{
    Match dots;
    row.is_entry = (str_contains(row.text, S(". . .")) || str_contains(row.text, S("....."))) &&
                   regex_find(arena, LEADER, row.text, &dots);
    if (row.is_entry)
        row.text = str_format(arena, "%.*s … %.*s", STR_ARG(str_slice(row.text, 0, dots.start)),
                              STR_ARG(str_skip(row.text, dots.end)));
    return row;
}

static FlatRows read_rows(Arena *arena, const Pdf *pdf, const PdfPage *page, const Margins *margins)
{
    FlatRows drawn = {0};
    FlatRows sorted = {0};
    VEC_EACH (const PdfLine, line, &page->lines) {
        if (margins_hold(margins, line))
            continue;
        VEC_PUSH(arena, &drawn, row_from_line(arena, pdf, line));
        VEC_PUSH(arena, &sorted, *VEC_LAST(&drawn));
    }
    if (!sorted.items)
        return sorted;
    qsort(sorted.items, sorted.count, sizeof(FlatRow), compare_downward);
    FlatRows rows = has_prose_columns(&sorted) ? drawn : sorted;
    size_t count = 0;
    for (size_t first = 0, end = 1; first < rows.count; first = end++) {
        while (end < rows.count && share_level(&rows.items[first], &rows.items[end]))
            end++;
        rows.items[count++] =
            shorten_leader(arena, join_cells(arena, &rows.items[first], end - first));
    }
    rows.count = count;
    return rows;
}

static float gap_above(const FlatRow *row)
{
    return (row->box.top - row[-1].box.bottom) / row->size;
}

/* The gap between the lines of a paragraph, in ems: the lower quartile of all gaps. */
static float usual_gap(Arena *arena, const FlatRows *rows)
{
    if (rows->count < 2)
        return 0;
    float *gaps = NEW_ARRAY(arena, float, rows->count);
    for (size_t i = 1; i < rows->count; i++)
        gaps[i - 1] = gap_above(&rows->items[i]);
    measures_sort(gaps, rows->count - 1);
    float gap = gaps[(rows->count - 1) / 4];
    return gap > 0 && gap < MAX_USUAL_GAP ? gap : 0;
}

static bool has_cells(const FlatRow *row)
{
    return str_contains(row->text, S("\t"));
}

static bool starts_paragraph(const FlatRow *row, float usual)
{
    const FlatRow *above = row - 1;
    if (row->direction != above->direction || middle(row) < middle(above))
        return true;
    if (has_cells(row) && has_cells(above))
        return gap_above(row) > usual + MAX_USUAL_GAP;
    bool indented = row->box.left - above->box.left > INDENT * row->size && !row->monospaced &&
                    ascii_is_any(str_last(above->text), ".?!");
    return indented || gap_above(row) > usual + PARAGRAPH_GAP ||
           fabsf(row->size - above->size) > SIZE_CHANGE * row->size;
}

/* Whether a row is on a new line only because its first word did not fit on the one above. */
static bool is_wrapped(Arena *arena, const FlatRow *row, float right_edge)
{
    const FlatRow *above = row - 1;
    if (above->is_entry || has_cells(row) || has_cells(above) ||
        (row->monospaced && above->monospaced) ||
        box_width(above->box) < MIN_WRAPPED_WIDTH * row->size)
        return false;
    Str rest = row->text;
    float needed = (float)(str_cut(&rest, ' ').len + 2) * CHARACTER_WIDTH * row->size;
    return above->box.right + needed > right_edge &&
           (ascii_is_alpha(str_first(row->text)) ||
            !regex_test(arena, "^(?:[•◦▪■●➢*–-]|\\(?\\w{1,2}[.)]) ", row->text));
}

static void add_paragraph(Reader *reader, const FlatRow *rows, size_t count, int page)
{
    Box box = {0};
    for (size_t i = 0; i < count; i++)
        box = box_union(box, rows[i].box);
    Buf text = buf_new(reader->arena);
    for (size_t i = 0; i < count; i++) {
        if (i && is_wrapped(reader->arena, &rows[i], box.right))
            hyphens_join(&reader->spellings, &text, rows[i].text);
        else if (i)
            buf_add_char(&text, '\n');
        buf_add(&text, rows[i].text);
    }
    doc_add_block(reader->arena, reader->doc,
                  (Block){.type = BLOCK_PARAGRAPH,
                          .text = buf_str(&text),
                          .page = page,
                          .box = rows->direction == PDF_RIGHTWARD ? box : (Box){0}});
}

static void add_paragraphs(Reader *reader, const FlatRow *rows, size_t count, float usual, int page)
{
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && !starts_paragraph(&rows[end], usual))
            end++;
        add_paragraph(reader, &rows[first], end - first, page);
    }
}

/* Whether a row is this heading, perhaps after a number that the bookmark leaves out. */
static bool prints_heading(Arena *arena, const FlatRow *row, Str title)
{
    if (!title.len || row->text.len > 2 * title.len + MAX_LABEL_BYTES)
        return false;
    Str key = utf8_squash(arena, row->text);
    return str_equal(key, title) ||
           (str_ends(key, title) &&
            regex_test(arena, "(?i)^(?:\\p{L}+\\s)?(?:[\\d.]+|[A-Z][\\d.]*)\\s", row->text) &&
            key.len <= title.len + MAX_LABEL_BYTES);
}

/* The row, from `first` on, at which a bookmark's section begins. */
static size_t find_start(Arena *arena, const FlatRows *rows, size_t first,
                         const PdfBookmark *bookmark)
{
    Str title = utf8_squash(arena, bookmark->title);
    size_t below = rows->count;
    for (size_t i = first; i < rows->count; i++) {
        const FlatRow *row = &rows->items[i];
        if (row->box.bottom + row->size < bookmark->target.y)
            continue;
        if (prints_heading(arena, row, title))
            return i;
        if (middle(row) >= bookmark->target.y && row->box.right > bookmark->target.x)
            below = MIN(below, i);
    }
    return below;
}

/* Starts the next bookmark's section. Says whether `row`, which may be NULL, became its heading. */
static bool begin_section(Reader *reader, const FlatRow *row, int page)
{
    Arena *arena = reader->arena;
    const PdfBookmark *bookmark = reader->bookmark++;
    if (!bookmark->title.len)
        return false;
    bool printed = row && prints_heading(arena, row, utf8_squash(arena, bookmark->title));
    Section section = {.title = printed ? utf8_collapse_spaces(arena, row->text) : bookmark->title,
                       .depth = bookmark->depth,
                       .page = page};
    Match match;
    if (regex_find(arena, "^(\\d{1,3}(?:\\.\\d+)*|[A-Z](?:\\.\\d+)+)\\.? (.+)", section.title,
                   &match)) {
        section.number = match.groups[1];
        section.title = match.groups[2];
    }
    doc_add_section(arena, reader->doc, section);
    return printed;
}

/* Drops the bookmarks that lead back to earlier pages, or nowhere, and says if one is due. */
static bool has_bookmark_on(Reader *reader, int page)
{
    while (reader->bookmark != reader->bookmarks_end && reader->bookmark->target.page < page)
        reader->bookmark++;
    return reader->bookmark != reader->bookmarks_end && reader->bookmark->target.page == page;
}

static void add_page(Reader *reader, const FlatRows *rows, int page)
{
    float usual = usual_gap(reader->arena, rows);
    VEC_EACH (const FlatRow, row, rows)
        hyphens_learn_line(reader->arena, &reader->spellings, row->text);
    size_t next = 0;
    for (int searches = 0; has_bookmark_on(reader, page); searches++) {
        size_t start = searches < MAX_HEADING_SEARCHES
                           ? find_start(reader->arena, rows, next, reader->bookmark)
                           : next;
        if (start > next)
            add_paragraphs(reader, &rows->items[next], start - next, usual, page);
        next =
            start + begin_section(reader, start < rows->count ? &rows->items[start] : NULL, page);
    }
    if (next < rows->count)
        add_paragraphs(reader, &rows->items[next], rows->count - next, usual, page);
}

/* Metadata often holds a file's name, or what a program put there. */
static bool is_plausible_title(Arena *arena, Str title)
{
    return title.len >= MIN_TITLE_BYTES && title.len <= MAX_TITLE_BYTES &&
           regex_test(arena, "\\p{L} .*\\p{L}|\\p{Lo}{2}", title) &&
           !regex_test(arena,
                       "(?i)\\.[a-z]{3,4}$|^(?:untitled|microsoft \\w+ -|powerpoint pres|no title|"
                       "slide \\d)|\\\\|\\x{FFFD}",
                       title);
}

Str pdf_stated_title(Arena *arena, const Pdf *pdf)
{
    return is_plausible_title(arena, pdf->title) ? pdf->title : S("");
}

/* The first run of the largest rows. */
static Str printed_title(Arena *arena, const FlatRows *rows)
{
    const FlatRow *largest = NULL;
    VEC_EACH (const FlatRow, row, rows)
        if (row->direction == PDF_RIGHTWARD && row->text.len >= MIN_TITLE_BYTES &&
            (!largest || row->size > largest->size * (1 + SIZE_CHANGE)))
            largest = row;
    if (!largest)
        return (Str){0};
    Buf title = buf_new(arena);
    buf_add(&title, largest->text);
    for (const FlatRow *row = largest + 1;
         row < rows->items + rows->count && !starts_paragraph(row, PARAGRAPH_GAP); row++)
        buf_add_part(&title, S(" "), row->text);
    Str text = title.len <= MAX_TITLE_BYTES ? buf_str(&title) : largest->text;
    return str_contains(text, S("\uFFFD"))
               ? (Str){0}
               : utf8_collapse_spaces(arena, utf8_prefix(text, MAX_TITLE_BYTES));
}

Str pdf_printed_title(Arena *arena, const Pdf *pdf)
{
    FlatRows rows = read_rows(arena, pdf, pdf->pages.items, margins_find(arena, pdf));
    return printed_title(arena, &rows);
}

Document *pdf_read_flat(Arena *arena, const Pdf *pdf)
{
    Document *doc = doc_new(arena, KIND_PDF);
    doc->engine = ENGINE_FLAT;
    doc->pages = (int)pdf->pages.count;
    doc->work.title = pdf_stated_title(arena, pdf);

    Reader reader = {arena, pdf, doc};
    if (pdf->bookmarks.count > 1) {
        reader.bookmark = pdf->bookmarks.items;
        reader.bookmarks_end = reader.bookmark + pdf->bookmarks.count;
    }
    const Margins *margins = margins_find(arena, pdf);
    for (int page = 1; page <= doc->pages; page++) {
        FlatRows rows = read_rows(arena, pdf, &pdf->pages.items[page - 1], &margins[page - 1]);
        if (page == 1 && !doc->work.title.len)
            doc->work.title = printed_title(arena, &rows);
        add_page(&reader, &rows, page);
    }
    return doc;
}

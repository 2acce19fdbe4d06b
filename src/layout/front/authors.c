/* The byline starts with the first line of names under the title, and takes in the later lines of
 * names in the same type, row by row, down to the abstract. Its lines stay in the text, where their
 * marks still lead to the notes. */
#include "layout/steps.h"

#include "base/buf.h"
#include "base/regex.h"
#include "layout/front/byline.h"

enum {
    MAX_LINES = 200,
    MAX_LINES_BEFORE = 8, /* a subtitle or a translated title may come first */
    MIN_WRAPPING_NAMES = 3,
};

static const float BLOCK_GAP = 1.7F;     /* ems from one baseline to the next */
static const float SMALLEST_SIZE = 0.8F; /* times the body's */

/* A sentence, known by its small letters; or a note that names an author again. */
static const char AFTER_BYLINE[] = "(?: \\p{Ll}+,?){6}|^Correspond";

static const char DATE[] = "\\b(?:19|20)\\d\\d\\b";

/* Where names are in capitals, what follows them in small letters is their place of work. */
static const char PLACE_AFTER_CAPITALS[] =
    "^[^\\p{Ll}]{5,}(?: and [^\\p{Ll}]+)?\\K, \\p{Lu}+ ?\\p{Lu}?\\p{Ll}{2}.*";

typedef struct {
    const Line *line;
    Str text;
    Byline byline;
    bool accepted;
} BylineRow;

typedef VEC(BylineRow) BylineRows;

static const Line *last_title_line(const Layout *layout)
{
    const Line *last = NULL;
    VEC_EACH (const Line, line, &layout->lines)
        if (line->role == LINE_TITLE)
            last = line;
    return last;
}

static bool comes_before(const Line *a, const Line *b)
{
    return lines_share_row(a, b) ? a->box.left < b->box.left : a->baseline < b->baseline;
}

/* A grid of authors is read across, whatever columns the page has. */
static BylineRows rows_under(const Layout *layout, const Line *title)
{
    BylineRows rows = {0};
    VEC_EACH (const Line, line, &layout->lines) {
        if (line->page != title->page || line->baseline <= title->baseline || line->letters == 0 ||
            line->direction != PDF_RIGHTWARD || rows.count == MAX_LINES)
            continue;
        VEC_PUSH(layout->arena, &rows, (BylineRow){0});
        size_t place = rows.count - 1;
        for (; place > 0 && comes_before(line, rows.items[place - 1].line); place--)
            rows.items[place] = rows.items[place - 1];
        rows.items[place] = (BylineRow){.line = line};
    }
    return rows;
}

static const BylineRow *row_above(const BylineRows *rows, const BylineRow *row)
{
    for (const BylineRow *above = row; above-- > rows->items;)
        if (box_overlap_x(above->line->box, row->line->box) > 0)
            return above;
    return NULL;
}

static bool in_same_type(const Line *a, const Line *b)
{
    return a->style.font == b->style.font && style_same_size(a->style, b->style);
}

static bool lists_names(const Layout *layout, const BylineRow *row)
{
    size_t names = row->byline.signatures.count;
    return names > 0 && names >= row->byline.others &&
           row->line->style.size >= SMALLEST_SIZE * layout->body.style.size &&
           (names >= MIN_WRAPPING_NAMES || !byline_names_institution(layout->arena, row->text));
}

static bool has_marks(const BylineRow *row)
{
    return row->byline.signatures.count > 0 && VEC_LAST(&row->byline.signatures)->marks.count > 0;
}

/* A long list fills its lines, and so may break inside a name. */
static bool breaks_in_name(const BylineRow *row)
{
    return row->byline.signatures.count >= MIN_WRAPPING_NAMES && !row->byline.open &&
           str_last(row->text) != '}';
}

/* An employer or a town may be set like the name above it, and look like one. */
static bool continues_byline(const BylineRows *rows, const BylineRow *row)
{
    const BylineRow *above = row_above(rows, row);
    if (!above || !in_same_type(above->line, row->line) || has_marks(row))
        return true;
    if (above->accepted)
        return above->byline.open ||
               (row->byline.others == 0 && row->byline.signatures.count > 1) ||
               str_starts_nocase(row->text, S("and "));
    return row->line->baseline - above->line->baseline > BLOCK_GAP * row->line->style.size;
}

static bool ends_byline(const Layout *layout, const Line *title, const Line *line, bool started)
{
    if (box_overlap_x(line->box, title->box) <= 0 && line->style.size < layout->body.style.size)
        return false; /* a sidebar */
    return line->role == LINE_HEADING || names_abstract_label(layout->arena, line->text) > 0 ||
           (started && regex_test(layout->arena, AFTER_BYLINE, line->text));
}

/* Whether the row has the end of a name that `last` breaks off. */
static bool completes_name(const BylineRow *last, const BylineRow *row)
{
    return row == last + 1 && breaks_in_name(last) && str_first(row->text) != '{' &&
           (last->byline.others > 0 || str_last(last->text) == '.' || row->byline.others == 1);
}

static Str gather_byline(const Layout *layout, const Line *title)
{
    BylineRows rows = rows_under(layout, title);
    Buf text = buf_new(layout->arena);
    const BylineRow *last = NULL;
    VEC_EACH (BylineRow, row, &rows) {
        if (last && line_is_prose(row->line) && !in_same_type(last->line, row->line) &&
            box_overlap_x(row->line->box, last->line->box) < 0)
            continue; /* the byline is in a column beside the abstract */
        if (ends_byline(layout, title, row->line, last) ||
            (!last && row - rows.items > MAX_LINES_BEFORE))
            break;
        if (last && !in_same_type(last->line, row->line))
            continue;
        row->text = byline_text(layout->arena, row->line);
        row->text = regex_replace(layout->arena, PLACE_AFTER_CAPITALS, row->text, S(","));
        row->byline = byline_parse(layout->arena, row->text);
        bool completes = last && completes_name(last, row) &&
                         !byline_names_institution(layout->arena, row->text) &&
                         !regex_test(layout->arena, DATE, row->text);
        row->accepted =
            completes || (lists_names(layout, row) && (!last || continues_byline(&rows, row)));
        if (row->accepted) {
            buf_add_part(&text, completes ? S(" ") : S(", "), row->text);
            last = row;
        }
    }
    return buf_str(&text);
}

void authors_find(Layout *layout)
{
    const Line *title = last_title_line(layout);
    if (!title)
        return;
    Byline byline = byline_parse(layout->arena, gather_byline(layout, title));
    affiliations_tie(layout, title->page, &byline);
    VEC_EACH (const Signature, signature, &byline.signatures)
        VEC_PUSH(layout->arena, &layout->authors, signature->author);
}

/* A paper's own identifiers and date are in its imprint: the margins of its first pages, and what
 * its title page prints around the running text. The running text speaks of other works. */
#include "readers/pdf/front.h"

#include "base/buf.h"
#include "base/regex.h"
#include "layout/maths/inline.h"
#include "readers/pdf/venue.h"
#include "refs/identifier.h"

enum {
    MAX_DOI_BYTES = 200,
    CENTURY = 100,
    FIRST_ARXIV_YEAR = 1991,
};

#define YEAR "((?:19|20)\\d\\d)(?![\\d/]|\\.\\d)"
#define MONTH "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\\.?"

/* The surest first. */
static const char *const DATES[] = {
    "(?m)^[^\\n,]{0,80}(?:\\d \\(|\\. \\()" YEAR "\\),? \\d", /* Garden Letters 7 (2020) 1-9 */
    "(?m)^[\\pL &]{4,80} \\(" YEAR "\\) \\d+[,:] ?\\d",       /* Garden Letters (2020) 7, 1-9 */
    "(?i)\\b(?:published|posted)\\b[^\\n]{0,40}?\\b" YEAR,
    "(?i)(?:©|\\bcopyright\\b)[^\\n\\d]{0,90}" YEAR,
    "(?i)\\bvol(?:ume|\\.)[^\\n]{0,40}?\\b" YEAR,
    YEAR ", Vol\\.",
    "\\(" YEAR "\\),? \\d",
    "(?i)\\b(?:accepted|proceedings|conference|dated)\\b[^\\n]{0,100}?\\b" YEAR,
    "(?m)^(?:\\d\\d? )?" MONTH " (?:\\d\\d?, )?" YEAR "$",
    "(?m)^(?:[A-Z][\\w.]* ){1,8}" YEAR "[,;] ?\\d", /* Garden Letters 2020, 7, 1-9 */
};

/* Templates come with a DOI to be filled in, and data sets have their own. */
static const char NOT_ITS_OWN[] =
    "xxxx|nnnn|/(?:zenodo|dryad|osf\\.io|m9\\.figshare)|1122445\\.1122456";

/* A DOI that is broken at a line's end is put together again. */
static void add_line(Buf *imprint, Str line, bool may_go_on)
{
    Str text = buf_str(imprint);
    size_t start = text.len;
    while (start > 0 && text.len - start < MAX_DOI_BYTES && !ascii_is_space(text.ptr[start - 1]))
        start--;
    Str word = str_skip(text, start);
    char next = str_first(line);
    bool broken = str_contains(word, S("10.")) && ascii_is_any(str_last(word), "./-") &&
                  (ascii_is_lower(next) || ascii_is_digit(next) || str_last(word) == '/') &&
                  may_go_on;
    buf_add_part(imprint, broken ? S("") : S("\n"), line);
}

/* What stands far apart on a line is on lines of its own here. */
static void add_cells(const Layout *layout, Buf *imprint, Line line, bool is_furniture)
{
    inline_make_plain(layout, &line);
    for (size_t first = 0, end = 1; first < line.words.count; first = end++) {
        while (end < line.words.count && !line.words.items[end].starts_cell)
            end++;
        size_t from = first ? line.words.items[first].start : 0,
               to = end < line.words.count ? line.words.items[end - 1].end : line.text.len;
        add_line(imprint, str_slice(line.text, from, to), !is_furniture && line.words.count == 1);
    }
}

static Str gather_imprint(const Layout *layout)
{
    int page = layout_title_page(layout);
    Buf imprint = buf_new(layout->arena);
    VEC_EACH (const Line, line, &layout->furniture)
        if (line->page <= page + 1)
            add_cells(layout, &imprint, *line, true);
    bool in_body = false;
    VEC_EACH (const Line, line, &layout->lines) {
        if (line->page > page || names_is_references(layout->arena, line->text))
            break;
        in_body |= line->role == LINE_HEADING;
        if (!in_body || !style_same_size(line->style, layout->body.style))
            add_cells(layout, &imprint, *line, false);
    }
    return buf_str(&imprint);
}

/* The first, unless another is the same without some letters that have run into its end. */
static Str find_doi(Arena *arena, Str imprint)
{
    Str first = {0};
    while (imprint.len > 0) {
        Str doi = doi_find(arena, str_cut(&imprint, '\n'));
        if (doi.len == 0 || regex_test(arena, NOT_ITS_OWN, doi))
            continue;
        if (first.len == 0 || (str_starts(first, doi) && ascii_is_digit(str_last(doi)) &&
                               ascii_is_alpha(str_first(str_skip(first, doi.len)))))
            first = doi;
    }
    return first;
}

static int read_number(Str digits)
{
    int64_t value = 0;
    return str_to_int(digits, &value) ? (int)value : 0;
}

static int find_year(Arena *arena, Str imprint)
{
    Match match;
    for (size_t i = 0; i < COUNT_OF(DATES); i++)
        if (regex_find(arena, DATES[i], imprint, &match))
            return read_number(match.groups[1]);
    return 0;
}

/* Its number opens with the last two digits of the year in which it was first posted. */
static int arxiv_year(Str id)
{
    size_t slash = str_find_last(id, '/');
    Str number = slash == STR_NOT_FOUND ? id : str_skip(id, slash + 1);
    int since = read_number(str_slice(number, 0, 2)) + CENTURY - FIRST_ARXIV_YEAR % CENTURY;
    return FIRST_ARXIV_YEAR + since % CENTURY;
}

void pdf_add_front_matter(const Layout *layout, Document *doc)
{
    Arena *arena = layout->arena;
    doc->work.title = layout->title;
    doc->work.authors = layout->authors;
    doc->abstract = layout->abstract;
    doc->abstract_page = layout->abstract_page;
    doc->keywords = layout->keywords;

    Str imprint = gather_imprint(layout);
    doc->work.doi = find_doi(arena, imprint);
    pdf_find_venue(layout, imprint, &doc->work);
    doc->work.year = doc->work.year ? doc->work.year : find_year(arena, imprint);
    Match stamp;
    ArxivId arxiv;
    if (regex_find(arena, "(?m)^(arXiv:\\S+v\\d+)(?:.* \\w{3} (\\d{4})$)?", imprint, &stamp) &&
        arxiv_parse(arena, stamp.groups[1], &arxiv)) {
        doc->revised_year = read_number(stamp.groups[2]);
        doc->work.arxiv = arxiv.id;
        doc->arxiv_version = arxiv.version;
        doc->work.year = doc->work.year ? doc->work.year : arxiv_year(arxiv.id);
    }
}

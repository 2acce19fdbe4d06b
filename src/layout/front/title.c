/* The title is the largest run of several words in the upper part of the first page, or of the
 * second if the first is a repository's cover. A word or two are more often a journal's name,
 * unless the authors' names come next or the file's metadata has just those words. */
#include "layout/steps.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "layout/front/byline.h"
#include "layout/maths/inline.h"
#include "layout/placed.h"

enum {
    MIN_LETTERS = 10, /* fewer may be a logo */
    MAX_INITIAL_LETTERS = 2,
    ISSUE_LINES = 3, /* under a journal's name, that may say which issue it is */
    MAX_LINES = 9,
    SHORT_TITLE_WORDS = 3,
    MASTHEAD_LINES = 12, /* at the top of the page */
    MAX_COVER_LINES = 50,
};

static const float LOWEST_PLACE = 0.6F;   /* a share of the page's height */
static const float WIDEST_LEADING = 2.4F; /* ems */
static const float SHORT_DISCOUNT = 0.7F; /* a journal's name is short, and often the largest */

static const float LARGE_TYPE = 1.15F;   /* times the body's size */
static const float LARGEST_NAMES = 1.3F; /* likewise, of the authors */

static const float SMALLEST_SUBTITLE = 0.65F; /* times the title's size */
static const float STATED_BONUS = 1.25F;      /* for what the file's metadata has too */

/* What kind of article it is, or in what state. */
static const char BANNER[] =
    "(?i)^(?:(?:open|access|original|research|review|article|paper|report|case|study|protocol|"
    "short|brief|communication|letter|"
    "editorial|commentary|perspective|clinical|trial|technical|note|regular|full|length|systematic|"
    "mini|special|issue|accepted|author|manuscript|"
    "preprint|draft|public|journal pre-proofs?|in press|and|analysis)s?(?:[ |/:-]+|$))+$";
/* The name of a journal or a university. */
static const char JOURNAL[] = "(?i)^(?:\\S+ "
                              "){0,3}(?:journal|transactions|proceedings|annals|archives|bulletin|"
                              "revista|zeitschrift)(?: (?:of|on|de|für) |$)|^frontiers in "
                              "|^(?:\\S+ ){0,2}universi(?:ty|tà|dad|té|tät)(?: (?:of|de|degli) |$)";

/* A conference or an institute may print its number for the paper above the title, and as large. */
static const char PAPER_NUMBER[] = "\\d{4}";

static const char ISSUE[] = "(?i)\\b(?:vol(?:ume|\\.)? ?\\d|issn\\b)";

static const char MARKED_NAMES[] = "(?:\\p{Lu}\\p{Ll}+,?\\^\\{?\\d.*){2}";

static const char COVER_SIGNS[] =
    "(?i)^see discussions, stats|^to cite this (?:version|article)|^this is a repository copy"
    "|^jstor is a not-for-profit|^citation for published version|^downloaded from .* repository";

static const char CLOSING_MARKS[] =
    "(?: ?(?:\\^\\{[^\\pL\\d}]+\\}|\\^[^\\pL\\d{+−-]| \\*|[∗†‡⋆☆✩]))+$"
    "|(?<=\\p{Ll}{4})\\^\\d$";

/* The lines from `first` up to `end`. */
typedef struct {
    size_t first, end;
    float prominence;
} Run;

static bool continues_title(const Layout *layout, const Line *last, const Line *line)
{
    bool reads_on =
        rune_is_lower(utf8_first(line->text)) || names_is_open_ended(layout->arena, last->text);
    bool is_alike =
        style_same_size(line->style, last->style) && line->style.bold == last->style.bold;
    bool is_near_alike = line->style.size > SMALLEST_SUBTITLE * last->style.size &&
                         line->style.size <= last->style.size &&
                         line->style.size > LARGE_TYPE * layout->body.style.size;
    return line_is_under(line, last) && (is_alike || (is_near_alike && reads_on)) &&
           line->baseline - last->baseline < WIDEST_LEADING * line->style.size &&
           !regex_test(layout->arena, BANNER, last->text);
}

/* Whether the next line lists people. A title in capitalised words would pass for that, so the line
 * must be in modest type. */
static bool has_names_under(const Layout *layout, const Line *above)
{
    const Line *line = above + 1;
    if (above == VEC_LAST(&layout->lines) || line->page != above->page ||
        line->baseline <= above->baseline ||
        line->style.size > LARGEST_NAMES * layout->body.style.size ||
        regex_test(layout->arena, BANNER, line->text))
        return false;
    Byline byline = byline_parse(layout->arena, byline_text(layout->arena, line));
    return byline.signatures.count > byline.others &&
           !byline_names_institution(layout->arena, line->text);
}

static bool is_short_title(const Layout *layout, const Line *line)
{
    if (line->letters <= MAX_INITIAL_LETTERS ||
        line->style.size <= LARGEST_NAMES * layout->body.style.size ||
        regex_test(layout->arena, PAPER_NUMBER, line->text))
        return false;
    return has_names_under(layout, line) ||
           str_equal(utf8_squash(layout->arena, layout->pdf->title),
                     utf8_squash(layout->arena, line->text));
}

static float prominence(const Layout *layout, const Line *lines, size_t count)
{
    size_t letters = 0, words = 0;
    for (size_t i = 0; i < count; i++) {
        letters += lines[i].letters;
        words += lines[i].words.count;
    }
    float height = layout->pdf->pages.items[lines->page - 1].height;
    if (count > MAX_LINES || lines->direction != PDF_RIGHTWARD ||
        lines->box.top > LOWEST_PLACE * height)
        return 0;
    if (count == 1 && regex_test(layout->arena, BANNER, lines->text))
        return 0;
    bool names_journal = count <= 2 && regex_test(layout->arena, JOURNAL, lines->text);
    bool is_short = letters < MIN_LETTERS || words < SHORT_TITLE_WORDS;
    if (is_short && count == 1 && !names_journal && is_short_title(layout, lines))
        return lines->style.size;
    if (letters < MIN_LETTERS)
        return 0;
    if (regex_test(layout->arena, MARKED_NAMES, lines->text))
        return lines->style.size * SHORT_DISCOUNT;
    bool may_be_journal = is_short || names_journal;
    Str stated = utf8_squash(layout->arena, layout->pdf->title),
        own = utf8_squash(layout->arena, lines->text);
    bool is_stated = !may_be_journal && own.len >= MIN_LETTERS && str_starts(stated, own);
    return lines->style.size * (may_be_journal ? SHORT_DISCOUNT : is_stated ? STATED_BONUS : 1);
}

/* A journal's name is printed again before the volume's number, or has the volume or the journal's
 * web address under it. */
static bool is_masthead(const Layout *layout, Run page, Run run)
{
    const Line *lines = layout->lines.items;
    for (size_t i = page.first; i < MIN(page.end, page.first + MASTHEAD_LINES); i++) {
        Str rest = lines[i].text;
        if (i == run.end && str_starts_nocase(rest, S("journal homepage")))
            return true;
        if (i >= run.end && i < run.end + ISSUE_LINES && regex_test(layout->arena, ISSUE, rest) &&
            regex_test(layout->arena, JOURNAL, lines[run.first].text))
            return true;
        if (run.end == run.first + 1 && str_take_prefix(&rest, lines[run.first].text) &&
            ascii_is_digit(str_first(str_trim_any(rest, " (,"))))
            return true;
    }
    return false;
}

static Run page_from(const Layout *layout, size_t first)
{
    return (Run){first, lines_page_end(&layout->lines, first)};
}

static Run most_prominent(const Layout *layout, Run page)
{
    const Line *lines = layout->lines.items;
    Run best = {0};
    for (Run run = {.first = page.first}; run.first < page.end; run.first = run.end) {
        run.end = run.first + 1;
        while (run.end < page.end && continues_title(layout, &lines[run.end - 1], &lines[run.end]))
            run.end++;
        run.prominence = prominence(layout, &lines[run.first], run.end - run.first);
        if (run.prominence > best.prominence && !is_masthead(layout, page, run))
            best = run;
    }
    return best;
}

static bool is_cover(const Layout *layout, Run page)
{
    for (size_t i = page.first; i < page.end; i++)
        if (regex_test(layout->arena, COVER_SIGNS, layout->lines.items[i].text))
            return page.end - page.first <= MAX_COVER_LINES;
    return false;
}

void title_find(Layout *layout)
{
    Run page = page_from(layout, 0);
    Run best = most_prominent(layout, page);
    if (best.end == 0 || is_cover(layout, page)) {
        Run next = most_prominent(layout, page_from(layout, page.end));
        if (next.prominence > LARGE_TYPE * layout->body.style.size)
            best = next;
    }
    LineList title = {0};
    for (size_t i = best.first; i < best.end; i++) {
        layout->lines.items[i].role = layout->genre == GENRE_PAPER ? LINE_TITLE : LINE_TEXT;
        inline_make_plain(layout, &layout->lines.items[i]);
        VEC_PUSH(layout->arena, &title, &layout->lines.items[i]);
    }
    if (title.count == 0)
        return;
    Str text = placed_from_lines(layout, BLOCK_PARAGRAPH, &title).block.text;
    layout->title = regex_replace(layout->arena, CLOSING_MARKS, text, S(""));
}

int layout_title_page(const Layout *layout)
{
    VEC_EACH (const Line, line, &layout->lines)
        if (line->role == LINE_TITLE)
            return line->page;
    return 1;
}

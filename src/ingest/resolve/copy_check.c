/* A page is compared without its spaces and punctuation, since titles and DOIs break across lines
 * anywhere. */
#include "ingest/resolve/copy_check.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "refs/match.h"

enum {
    PAGE_MOST_BYTES = 32768,
    TITLE_MOST_BYTES = 1000,
    LEAD_BYTES = 40,
    TELLING_TITLE_BYTES = 30, /* a shorter title may be any phrase of another paper */
    MIN_PAIRS = 5,
    MIN_PAIRS_PERCENT = 75, /* leaves room for one formula or Greek letter that is spelled out */
};

/* What stands before a paper's title on a document that is only about it. */
static const char ABOUT_ANOTHER[] =
    "(?:(?:supplementa(?:ry|l)|supporting)(?:information|materials?|appendix|methods)(?:for|to)?"
    "|(?:correction|erratum|corrigendum|addendum|retractionnote)(?:to|for)?|commenton|replyto)$";

static Str first_page_text(Arena *arena, const Pdf *pdf)
{
    Buf text = buf_new(arena);
    if (pdf->pages.count)
        VEC_EACH (const PdfLine, line, &pdf->pages.items[0].lines)
            buf_add_part(&text, S(" "), pdf_line_text(arena, line));
    return utf8_prefix(buf_str(&text), PAGE_MOST_BYTES);
}

static bool names_first_author(Arena *arena, Str page, const Work *work)
{
    return work->authors.count &&
           str_contains(page, utf8_squash(arena, work->authors.items[0].family));
}

/* Whether most of the title's pairs of neighbouring words are on the page. */
static bool has_most_of_title(Arena *arena, Str page, Str title)
{
    Str words = utf8_fold(arena, title);
    size_t pairs = 0, found = 0;
    for (Str previous = str_cut(&words, ' '); words.len; pairs++) {
        Str word = str_cut(&words, ' ');
        found +=
            str_contains(page, str_format(arena, "%.*s%.*s", STR_ARG(previous), STR_ARG(word)));
        previous = word;
    }
    return pairs >= MIN_PAIRS && found * 100 >= pairs * MIN_PAIRS_PERCENT;
}

/* 10.1000/abc1 is not in 10.1000/abc12, nor in the 10.1000/abc1.s001 of a supplement. */
static bool prints_doi(Arena *arena, Str text, Str doi)
{
    size_t at = doi.len ? str_find_nocase(text, doi) : STR_NOT_FOUND;
    return at != STR_NOT_FOUND &&
           !regex_test(arena, "^[./-]?[A-Za-z0-9]", str_skip(text, at + doi.len));
}

bool copy_check_pdf(Arena *arena, const Pdf *pdf, const Work *wanted)
{
    Str text = first_page_text(arena, pdf);
    Str page = utf8_squash(arena, text);
    Str title = utf8_prefix(wanted->title, TITLE_MOST_BYTES);
    Str key = utf8_squash(arena, title);
    size_t at = key.len ? str_find(page, key) : STR_NOT_FOUND;
    bool has_author = names_first_author(arena, page, wanted);
    if (at == STR_NOT_FOUND)
        return prints_doi(arena, text, wanted->doi) ||
               (has_author && has_most_of_title(arena, page, title));
    if (regex_test(arena, ABOUT_ANOTHER, str_slice(page, at - MIN(at, LEAD_BYTES), at)))
        return false;
    return key.len >= TELLING_TITLE_BYTES || has_author || wanted->authors.count == 0 ||
           prints_doi(arena, text, wanted->doi);
}

bool copy_check_work(Arena *arena, const Work *stated, const Work *wanted)
{
    return match_works(arena, stated, wanted) || match_titles(arena, stated->title, wanted->title);
}

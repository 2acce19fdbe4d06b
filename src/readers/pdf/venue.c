/* A journal prints its own citation on the first page or in the running heads, as a name and then a
 * run of numbers in one of a few orders. Each such line is a reading. The one that tells most, and
 * whose name the imprint repeats, wins; the file's XMP outranks them all. */
#include "readers/pdf/venue.h"

#include "base/regex.h"
#include "base/utf8.h"

#define YEAR "(?:19|20)\\d\\d(?![\\d/])"
#define MONTH "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]*\\.?"
#define PAGES "[A-Za-z]{0,2}\\d{1,9}(?: ?[–-] ?[A-Za-z]{0,2}\\d{1,6})?"
#define ISSUE "(?: ?\\((\\d{1,3}(?:[–-]\\d+)?)\\))?"

enum {
    MAX_LINE_BYTES = 400,
    MAX_NAME_BYTES = 90,
    MAX_NAME_WORDS = 12,
    MIN_THESIS_PAGES = 20,
};

/* `fields` names the groups: year, volume, issue, pages. */
static const struct {
    const char *fields, *pattern;
} NUMBERS[] = {
    {"yvip",
     "(?:^|[ |,]+)\\(?(" YEAR ")\\)?(?: " MONTH ")?[,;:]? ?(?:Vol\\. ?)?([1-9]\\d{0,3})" ISSUE
     "(?:, No\\. ?\\d+)?(?:[:,] ?| )(" PAGES ")\\b"},
    {"viyp", "[ ,]+(\\d{1,4})" ISSUE ",? \\((" YEAR ")\\),? (" PAGES ")\\b"},
    {"vipy", "[ ,]+(\\d{1,4})" ISSUE "[:,] ?(" PAGES ")[,.]? \\(?(" YEAR ")"},
    {"yvi",
     "(?:^|[ ,]+)(" YEAR
     "),? (?i:vol(?:ume|\\.)) ?(\\d{1,4})(?|, (?i:no\\.|issue) ?(\\d{1,3})| ?\\((\\d+)\\))?"},
    {"vip", "(?:^|[ ,|•·]+)(?i:vol(?:ume|\\.)?) ?(\\d{1,4})\\b(?:[ ,|•·]+(?i:no\\.?|number|issue) "
            "?(\\d{1,3}))?(?:(?:[:,|] ?| )+(?:Article (?:ID )?|pp\\. ?)?(\\d+[–-]\\d+|(?<=Article "
            "|ID )\\d+))?"},
    {"vip", " ([1-9]\\d{0,3})" ISSUE ": ?(" PAGES ")\\b"},
    {"", "(?: [|•]|,) (?:www\\.|https?:|DOI)"},
};

/* What may come before a journal's name on its line. */
static const char BEFORE_NAME[] = "^.*(?:\\bet al\\.?,? ?[/|]?|[|/•·] |\\(" YEAR
                                  "\\), |\\p{Ll}{2}\\. (?=(?:\\p{Lu}\\S* ?){1,6}$)(?<=\\w{9}\\. "
                                  ")|[?!] |(?i:citation|article|cite this|cite as): )|^\\d{2,} ";
static const char NO_NAME[] =
    "(?i)\\b(?:received|accepted|published|copyright|page|author|licen[cs]e|issn|doi|universit\\w+|"
    "department|figure|table|article|www)\\b|[©@;(]|^" MONTH "\\b";
static const char JOURNAL[] = "^(?:\\p{Lu}\\S+ ){0,3}(?i:journal|transactions|annals|revista) "
                              "(?i:of|on|de) [\\pL ,&-]{4,70}$";
static const char PROCEEDINGS[] =
    "(?m)(?:^|\\bIn )(Proceedings of (?:the )?[^\\n,]{4,140}?)(?:,|\\.? "
    "\\(|$)[^\\n]*?(?:\\bp(?:ages|p\\.) (\\d+[–-]\\d+))?[,.]?$"
    "|^Published as a (?:conference|workshop) paper at (\\S+ " YEAR
    ")|^(\\d+(?:st|nd|rd|th) [^\\n,]{0,40}Conference on [^\\n,(]{4,80}?) ?[(,]";
static const char THESIS[] = "(?i)\\b(?:thesis|dissertation)\\b|\\bin partial fulfil";

/* A journal's name, and how much its line tells. */
typedef struct {
    Work work;
    size_t weight;
} Citation;

static Str name_in(Arena *arena, Str text)
{
    Str name = str_trim_any(regex_replace(arena, BEFORE_NAME, text, S("")), " ,;:|");
    size_t words = 0, capitalised = 0;
    for (Str rest = name; rest.len; words++)
        capitalised += !rune_is_lower(utf8_first(str_cut(&rest, ' ')));
    bool is_name = name.len > 2 && name.len <= MAX_NAME_BYTES && words <= MAX_NAME_WORDS &&
                   2 * capitalised + 1 >= words &&
                   !regex_test(arena, "^(?:\\p{Ll}+\\b|\\W)", name) &&
                   regex_test(arena, "\\pL{3}", name) && !regex_test(arena, NO_NAME, name);
    bool has_stops = str_contains(str_trim_end(name, "."), S("."));
    return !is_name ? S("") : has_stops ? name : str_trim_end(name, ".");
}

static int year_of(Str digits)
{
    int64_t year = 0;
    return str_to_int(str_slice(digits, 0, S("2000").len), &year) ? (int)year : 0;
}

static Citation read_line(Arena *arena, Str line, Str line_above)
{
    Match match;
    size_t form = 0;
    while (form < COUNT_OF(NUMBERS) && !regex_find(arena, NUMBERS[form].pattern, line, &match))
        form++;
    Citation citation = {0};
    if (form == COUNT_OF(NUMBERS))
        return citation;
    Work *work = &citation.work;
    for (size_t i = 0; NUMBERS[form].fields[i]; i++) {
        char field = NUMBERS[form].fields[i];
        Str value = match.groups[i + 1];
        if (field == 'y')
            work->year = year_of(value);
        else
            *(field == 'v'   ? &work->volume
              : field == 'i' ? &work->issue
                             : &work->page_range) = value;
        citation.weight += value.len > 0;
    }
    work->venue = name_in(arena, match.start ? str_slice(line, 0, match.start) : line_above);
    return citation;
}

static size_t count_lines_with(Str imprint, Str name)
{
    size_t count = 0;
    while (imprint.len)
        count += str_contains_nocase(str_cut(&imprint, '\n'), name);
    return count;
}

static void fill(Str *field, Str value)
{
    *field = field->len ? *field : value;
}

/* The name and the numbers may be on different lines. */
static void read_lines(Arena *arena, Str imprint, Work *work)
{
    Citation named = {0}, numbered = {0};
    Str above = {0}, masthead = {0};
    for (Str rest = imprint; rest.len;) {
        Str line = utf8_prefix(str_cut(&rest, '\n'), MAX_LINE_BYTES);
        Citation citation = read_line(arena, line, above);
        numbered = citation.work.volume.len && citation.weight > numbered.weight &&
                           !citation.work.venue.len
                       ? citation
                       : numbered;
        if (citation.work.venue.len)
            citation.weight += 2 * MIN(count_lines_with(imprint, citation.work.venue), 3U);
        named = citation.work.venue.len && citation.weight > named.weight ? citation : named;
        fill(&masthead, str_starts_nocase(line, S("journal homepage")) ? name_in(arena, above)
                        : regex_test(arena, JOURNAL, line)             ? line
                                                                       : S(""));
        above = line;
    }
    const Work *numbers = named.work.volume.len ? &named.work : &numbered.work;
    fill(&work->venue, named.work.venue.len ? named.work.venue : masthead);
    if (!work->venue.len)
        return;
    fill(&work->volume, numbers->volume);
    fill(&work->issue, numbers->issue);
    fill(&work->page_range, numbers->page_range);
    work->year = work->year ? work->year : numbers->year;
}

/* As an element, perhaps with a list inside, or as an attribute. */
static Str xmp_field(Arena *arena, Str xmp, const char *name)
{
    size_t at = str_find(xmp, str_format(arena, "prism:%s", name));
    Match match;
    if (at == STR_NOT_FOUND ||
        !regex_find(arena,
                    "^[\\w:]+(?|=[\"']([^\"'<]{1,120})[\"']|> ?(?:<rdf:[^>]*> ?)*([^<]{1,120})<)",
                    str_skip(xmp, at), &match))
        return S("");
    return str_trim(regex_replace(arena, "&amp;", match.groups[1], S("&")));
}

static void read_xmp(Arena *arena, Str xmp, Work *work)
{
    work->venue = xmp_field(arena, xmp, "publicationName");
    if (!work->venue.len)
        return;
    work->volume = xmp_field(arena, xmp, "volume");
    work->issue = xmp_field(arena, xmp, "number");
    work->page_range = xmp_field(arena, xmp, "pageRange");
}

static bool read_proceedings(Arena *arena, Str imprint, Work *work)
{
    Match match, year;
    imprint = regex_replace(
        arena, "\\^\\{?(?=st|nd|rd|th)|(?<=st|nd|rd|th)\\}|(?<=\\p{Ll})-\\n(?=\\p{Ll})", imprint,
        S(""));
    imprint = regex_replace(arena, "(?m)Proceedings of [^\\n,.(]*[^\\n\\d,.(]\\K\\n(?=\\pL)",
                            imprint, S(" "));
    if (!regex_find(arena, PROCEEDINGS, imprint, &match) ||
        str_contains(match.groups[0], S("Make sure to enter")))
        return false;
    for (size_t group = 1; group <= 4; group += group == 1 ? 2 : 1)
        fill(&work->venue, match.groups[group]);
    work->page_range = match.groups[2];
    if (regex_find(arena, "\\b" YEAR, str_slice(imprint, match.start, match.end + MAX_NAME_BYTES),
                   &year))
        work->year = year_of(year.groups[0]);
    return true;
}

static void read_thesis(const Layout *layout, Str imprint, Work *work)
{
    Arena *arena = layout->arena;
    if (layout->pdf->pages.count < MIN_THESIS_PAGES || !layout->contents.count ||
        !regex_test(arena, THESIS, imprint))
        return;
    bool is_doctoral = regex_test(arena, "(?i)\\bdoctor|\\bph\\.? ?d\\b", imprint);
    work->type = is_doctoral ? WORK_DOCTORAL_THESIS
                 : regex_test(arena, "(?i)\\bmaster|\\bm\\.? ?sc\\b", imprint) ? WORK_MASTERS_THESIS
                                                                               : WORK_UNKNOWN;
    Match school;
    if (work->type && regex_find(arena,
                                 "(?m)^(?:\\p{Lu}\\pL+ ){0,3}(?i:universi\\w+|institute of "
                                 "technology)(?: (?i:of|de) \\p{Lu}[\\pL ]{2,30})?$",
                                 imprint, &school))
        work->publisher = school.groups[0];
}

void pdf_find_venue(const Layout *layout, Str imprint, Work *work)
{
    Arena *arena = layout->arena;
    read_xmp(arena, layout->pdf->xmp, work);
    if (work->venue.len || !read_proceedings(arena, imprint, work))
        read_lines(
            arena,
            str_format(arena, "%.*s\n\n%.*s", STR_ARG(imprint), STR_ARG(layout->pdf->subject)),
            work);
    if (!work->venue.len)
        read_thesis(layout, imprint, work);
    const Strs *labels = &layout->page_labels;
    /* A running head gives the number of its own page. */
    bool lacks_pages = !work->page_range.len ||
                       (labels->count > 1 && (str_equal(work->page_range, labels->items[0]) ||
                                              str_equal(work->page_range, labels->items[1])));
    if (work->venue.len && lacks_pages && labels->count &&
        labels->items[layout_title_page(layout) - 1].len && VEC_LAST(labels)->len)
        work->page_range =
            str_format(arena, "%.*s–%.*s", STR_ARG(labels->items[layout_title_page(layout) - 1]),
                       STR_ARG(*VEC_LAST(labels)));
}

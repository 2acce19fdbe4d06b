/* Only the entry types of classic BibTeX are used, since biblatex reads those too. Its own fields,
 * such as `urldate`, are ignored by styles that lack them. */
#include "writers/bibliography/bibtex.h"

#include "base/buf.h"
#include "base/regex.h"
#include "doc/work.h"
#include "writers/bibliography/tex.h"
#include <string.h>

static const struct {
    const char *name, *venue, *publisher;
} TYPES[WORK_TYPE_COUNT] = {
    [WORK_ARTICLE] = {"article", "journal", "publisher"},
    [WORK_CONFERENCE_PAPER] = {"inproceedings", "booktitle", "publisher"},
    [WORK_CHAPTER] = {"incollection", "booktitle", "publisher"},
    [WORK_BOOK] = {"book", "series", "publisher"},
    [WORK_DOCTORAL_THESIS] = {"phdthesis", "note", "school"},
    [WORK_MASTERS_THESIS] = {"mastersthesis", "note", "school"},
    [WORK_REPORT] = {"techreport", "note", "institution"},
    [WORK_PREPRINT] = {"misc", "howpublished", "publisher"},
    [WORK_DATASET] = {"misc", "howpublished", "publisher"},
    [WORK_SOFTWARE] = {"misc", "howpublished", "publisher"},
    [WORK_WEB_PAGE] = {"misc", "howpublished", "publisher"},
    [WORK_VIDEO] = {"misc", "howpublished", "publisher"},
    [WORK_UNKNOWN] = {"misc", "howpublished", "publisher"},
};

static void add_field(Buf *out, const char *name, Str value)
{
    if (value.len)
        buf_format(out, "  %s = {%.*s},\n", name, STR_ARG(value));
}

static void add_text(Buf *out, const char *name, Str text)
{
    add_field(out, name, bibtex_text(out->arena, text));
}

static void add_date(Buf *out, const Listed *listed)
{
    static const char *const MONTHS[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    if (listed->work.year)
        buf_format(out, "  year = {%d},\n", listed->work.year);
    Str date = listed->date;
    str_cut(&date, '-');
    int64_t month = 0;
    if (str_to_int(str_cut(&date, '-'), &month))
        buf_format(out, "  month = %s,\n", MONTHS[month - 1]);
}

/* A DOI with a character that TeX would act on can be given only as a URL. */
static void add_identifiers(Buf *out, const Listed *listed)
{
    Arena *arena = out->arena;
    const Work *work = &listed->work;
    Str url = work->url;
    if (str_equal(bibtex_url(arena, work->doi), work->doi))
        add_field(out, "doi", work->doi);
    else
        url = str_format(arena, "https://doi.org/%.*s", STR_ARG(work->doi));
    add_field(out, "eprint", bibtex_url(arena, work->arxiv));
    add_field(out, "archiveprefix", work->arxiv.len ? S("arXiv") : S(""));
    add_text(out, "pmid", work->pmid);
    add_field(out, "url", bibtex_url(arena, url));
    add_field(out, "urldate", listed->accessed);
}

static bool is_imported(const Entry *entry)
{
    return str_first(entry->work.imported) == '@';
}

Str bibtex_preamble(const Entry *entry)
{
    Str rest = entry->work.imported;
    return str_starts(rest, S("@preamble{")) ? str_cut(&rest, '\n') : S("");
}

Str bibtex_parent(Arena *arena, const Entry *entry)
{
    Match parent;
    bool has_parent = is_imported(entry) && regex_find(arena, "\n  crossref = \\{(.*)\\},",
                                                       entry->work.imported, &parent);
    return has_parent ? str_lower(arena, parent.groups[1]) : S("");
}

/* Only its key may be ours, if it had none. A retraction must show all the same. */
static Str write_imported(Arena *arena, const Entry *entry)
{
    Str fields = str_trim(str_skip(entry->work.imported, bibtex_preamble(entry).len));
    Str head = str_cut(&fields, '\n');
    Buf out = buf_new(arena);
    Str type = str_cut(&head, '{');
    buf_format(&out, "%.*s{%.*s,\n%.*s", STR_ARG(type), STR_ARG(entry->key),
               STR_ARG(str_slice(fields, 0, fields.len - 1)));
    if (entry->work.is_retracted)
        add_field(&out, str_contains(fields, S("  note = ")) ? "addendum" : "note", S("RETRACTED"));
    buf_add_char(&out, '}');
    return buf_str(&out);
}

Str bibtex_write(Arena *arena, const Entry *entry)
{
    if (is_imported(entry))
        return write_imported(arena, entry);
    Listed listed = entry_list(arena, entry);
    const Work *work = &listed.work;
    Str names = bibtex_names(arena, &work->authors);
    Buf out = buf_new(arena);
    buf_format(&out, "@%s{%.*s,\n", TYPES[listed.type].name, STR_ARG(entry->key));
    add_field(
        &out, "author",
        str_format(arena, "%.*s%s", STR_ARG(names), entry->has_more_authors ? " and others" : ""));
    add_field(&out, "editor", bibtex_names(arena, &work->editors));
    add_field(&out, "title", bibtex_title(arena, work->title));
    bool venue_is_note = strcmp(TYPES[listed.type].venue, "note") == 0;
    if (!venue_is_note)
        add_text(&out, TYPES[listed.type].venue, work->venue);
    add_text(&out, "volume", work->volume);
    add_text(&out, "number", work->issue);
    add_text(&out, "pages", regex_replace(arena, " ?[-‐–—−]+ ?", work->page_range, S("--")));
    add_text(&out, TYPES[listed.type].publisher, work->publisher);
    add_date(&out, &listed);
    Str note = work_flag_retraction(arena, work, venue_is_note ? work->venue : listed.note);
    add_text(&out, "note", str_trim_end(note, ":"));
    add_text(&out, "isbn", work->isbn);
    add_identifiers(&out, &listed);
    if (!work->authors.count && !work->editors.count) /* what styles sort by instead */
        add_field(&out, "key", entry->key);
    add_field(&out, "ids", str_join(arena, &entry->aliases, S(", ")));
    buf_add_char(&out, '}');
    return buf_str(&out);
}

/* Where nothing says what type a work is, the words of its venue tell it. */
#include "writers/bibliography/entry.h"

#include "base/buf.h"
#include "base/regex.h"
#include "writers/bibliography/capitals.h"
#include "writers/bibliography/keys.h"

#define MASTERS "(?i)\\b(?:master['’]?s?|m\\.? ?sc?\\.?|diploma) (?:thesis|dissertation)\\b"
#define DOCTORAL                                                            \
    "(?i)\\b(?:(?:ph\\.? ?d\\.?|doctoral) (?:thesis|diss(?:ertation|\\.))|" \
    "(?<=^|[.,(] )(?:thesis|dissertation)(?=[.,)]|$))"
#define REPORT "(?i)(?<=^|[.,] )tech(?:nical|\\.)? ?rep(?:ort\\b|\\.)"

enum {
    ENTRIES_PER_SCRATCH = 500
};

static const char PREPRINT_SERVER[] =
    "(?i)^(?:in )?(?:ar ?xiv|corr\\b|abs/|(?:e-?|pre)prints?\\b|computing research repository)";
/* Where programs get an article of PubMed Central; people read it elsewhere. */
static const char PMC_FILE[] =
    "^https://(?:www\\.ebi\\.ac\\.uk/europepmc/webservices|pmc-oa-opendata\\.s3\\.amazonaws\\.com)/"
    "(?:.*?(PMC\\d+))?";

static const char JOURNAL[] = "(?i)\\b(?:journal|transactions|letters)\\b|^proc(?:eedings|\\.)? "
                              "(?:of )?(?:the )?(?:nat(?:iona)?l"
                              "|royal|r\\. soc|ieee$|vldb endow|acm on|american math)";
static const char CONFERENCE[] =
    "(?i:\\b(?:proc(?:eedings)?|conf(?:erence)?|workshops?|symp(?:osium)?|congress|meeting|"
    "colloquium|findings of|neural inf\\w*\\.? "
    "proc\\w*)\\b)|\\b(?:NIPS|NeurIPS|ICML|ICLR|CVPR|[EI]CCV|"
    "(?:NA|E)?ACL|EMNLP|COLING|AAAI|IJCAI|AISTATS|UAI|COLT|KDD|SIG[A-Z]+|ICASSP|ICRA|IROS|STOC|"
    "FOCS|"
    "SODA|CHI|WWW|BMVC|MICCAI|(?i:interspeech))\\b";

/* Works that a school or an institute issues. */
static const struct {
    const char *pattern;
    WorkType type;
} ISSUED[] = {
    {MASTERS, WORK_MASTERS_THESIS},
    {DOCTORAL, WORK_DOCTORAL_THESIS},
    {REPORT, WORK_REPORT},
};

static Authors copy_names(Arena *arena, const Authors *authors)
{
    Authors copy = {0};
    VEC_EACH (const Author, author, authors)
        VEC_PUSH(arena, &copy,
                 (Author){str_copy(arena, author->given), str_copy(arena, author->family),
                          .suffix = str_copy(arena, author->suffix)});
    return copy;
}

void entry_set_work(Arena *arena, Entry *entry, const Work *work)
{
    Work copy = *work;
    Str *fields[] = {&copy.title,     &copy.venue, &copy.volume,  &copy.issue, &copy.page_range,
                     &copy.publisher, &copy.doi,   &copy.arxiv,   &copy.pmid,  &copy.url,
                     &copy.isbn,      &copy.key,   &copy.imported};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *fields[i] = str_copy(arena, *fields[i]);
    copy.authors = copy_names(arena, &work->authors);
    copy.editors = copy_names(arena, &work->editors);
    entry->work = copy;
}

Entry entry_from_document(Arena *arena, const Document *doc, Str accessed)
{
    Entry entry = {.kind = doc->kind,
                   .date = str_copy(arena, doc->date),
                   .accessed = str_copy(arena, accessed)};
    entry_set_work(arena, &entry, &doc->work);
    if (doc->kind == KIND_PAPER && !doc->work.imported.len)
        entry.work.title = capitals_lower_title(arena, entry.work.title, doc->abstract);
    entry.key = keys_make(arena, &entry);
    return entry;
}

Entry entry_from_reference(Arena *lasting, Arena *scratch, const Reference *reference)
{
    Entry entry = {.kind = KIND_PAPER, .raw = str_copy(lasting, reference->raw)};
    entry_set_work(lasting, &entry, &reference->work);
    entry.key = str_copy(lasting, keys_make(scratch, &entry));
    return entry;
}

/* "PhD thesis, Example University, 2020" names the school after the type. */
static bool find_issued(Arena *arena, Listed *listed, Str text)
{
    for (size_t i = 0; i < COUNT_OF(ISSUED); i++) {
        Match type, school;
        if (!regex_find(arena, ISSUED[i].pattern, text, &type))
            continue;
        Work *work = &listed->work;
        listed->type = ISSUED[i].type;
        if (!work->publisher.len &&
            regex_find(arena, "^[.,:) ]+(\\p{Lu}[^\\d(]{2,120}?)[.,( ]*(?:(?<= |\\()\\d{4}|$)",
                       str_skip(text, type.end), &school))
            work->publisher = school.groups[1];
        if (!work->publisher.len && !regex_test(arena, ISSUED[i].pattern, work->venue))
            work->publisher = work->venue;
        work->venue = (Str){0};
        return true;
    }
    return false;
}

static WorkType type_by_venue(Arena *arena, const Work *work, Str raw)
{
    if (regex_test(arena, JOURNAL, work->venue))
        return WORK_ARTICLE;
    if (regex_test(arena, CONFERENCE, work->venue))
        return WORK_CONFERENCE_PAPER;
    if (work->volume.len)
        return WORK_ARTICLE;
    size_t at = str_find(raw, work->venue);
    Str before = str_trim_end(str_slice(raw, 0, at == STR_NOT_FOUND ? 0 : at), ": ");
    bool is_part = str_ends_nocase(before, S(" in"));
    if (work->publisher.len && (is_part || raw.len))
        return WORK_CHAPTER;
    return is_part ? WORK_CONFERENCE_PAPER : WORK_ARTICLE;
}

static WorkType find_type(Arena *arena, const Entry *entry, const Work *work)
{
    if (work->type)
        return work->type;
    if (entry->kind == KIND_VIDEO)
        return WORK_VIDEO;
    if (entry->kind != KIND_PAPER && entry->kind != KIND_PDF && !work->doi.len && !work->arxiv.len)
        return work->url.len ? WORK_WEB_PAGE : WORK_UNKNOWN;
    if (work->venue.len)
        return type_by_venue(arena, work, entry->raw);
    if (work->arxiv.len)
        return WORK_PREPRINT;
    return work->publisher.len && work->title.len ? WORK_BOOK : WORK_UNKNOWN;
}

/* Physics cites by author, journal and volume alone. */
static bool is_identified(const Work *work)
{
    if (work->title.len)
        return work->authors.count || work->editors.count || work->venue.len || work->url.len;
    return work->authors.count && work->venue.len && work->volume.len;
}

/* Styles take "GH" for one name, and print "G H" without its stops. */
static Author tidy_name(Arena *arena, const Author *printed)
{
    Author author = *printed;
    if (regex_test(arena, "^(?:[A-Z]{1,2}|[A-Z](?: [A-Z])+)$", author.given)) {
        Buf initials = buf_new(arena);
        for (size_t i = 0; i < author.given.len; i++)
            if (author.given.ptr[i] != ' ')
                buf_add_part(&initials, S(" "), str_format(arena, "%c.", author.given.ptr[i]));
        author.given = buf_str(&initials);
    }
    return capitals_lower_name(arena, &author);
}

static void tidy(Arena *arena, const Entry *entry, Work *work)
{
    if (entry->kind == KIND_PAPER) {
        work->title = capitals_lower_title(arena, work->title, S(""));
        work->authors = (Authors){0};
        VEC_EACH (const Author, author, &entry->work.authors)
            VEC_PUSH(arena, &work->authors, tidy_name(arena, author));
    }
    Match pmc;
    if (regex_find(arena, PMC_FILE, work->url, &pmc))
        work->url = pmc.groups[1].len
                        ? str_format(arena, "https://pmc.ncbi.nlm.nih.gov/articles/%.*s/",
                                     STR_ARG(pmc.groups[1]))
                        : S("");
    if (work->arxiv.len && regex_test(arena, PREPRINT_SERVER, work->venue))
        work->venue = work->volume = work->issue = work->page_range = (Str){0};
    if (work->arxiv.len && !work->venue.len &&
        (!work->url.len || str_contains(work->url, work->arxiv)))
        work->url = str_format(arena, "https://arxiv.org/abs/%.*s", STR_ARG(work->arxiv));
}

Listed entry_list(Arena *arena, const Entry *entry)
{
    Listed listed = {WORK_UNKNOWN, entry->work};
    Work *work = &listed.work;
    if (entry->raw.len && !is_identified(work)) {
        *work = (Work){.doi = work->doi,
                       .arxiv = work->arxiv,
                       .pmid = work->pmid,
                       .url = work->url,
                       .is_retracted = work->is_retracted};
        listed.note = entry->raw;
        return listed;
    }
    if (!work->imported.len)
        tidy(arena, entry, work);
    size_t title_at = str_find(entry->raw, entry->work.title);
    Str after_title =
        title_at == STR_NOT_FOUND ? S("") : str_skip(entry->raw, title_at + entry->work.title.len);
    if (entry->kind != KIND_PAPER || work->imported.len ||
        !(find_issued(arena, &listed, after_title) || find_issued(arena, &listed, work->venue)))
        listed.type = find_type(arena, entry, work);
    Match date;
    if (regex_find(arena, "^[0-9]{4}-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12][0-9]|3[01]))?",
                   entry->date, &date) &&
        str_starts(entry->date, str_format(arena, "%d", work->year)))
        listed.date = date.groups[0];
    bool is_fixed = work->doi.len || work->arxiv.len;
    listed.accessed = work->url.len && !is_fixed && !work->imported.len ? entry->accessed : S("");
    return listed;
}

Arena *entry_scratch(Arena *scratch, size_t index)
{
    if (index % ENTRIES_PER_SCRATCH)
        return scratch;
    arena_free(scratch);
    return arena_new();
}

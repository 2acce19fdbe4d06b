/* GROBID's header stands, unless it has a gap or the layout shows it to be wrong. */
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/marks.h"
#include "readers/merge/parts.h"

enum {
    MAX_TITLE_BYTES = 400,
    STEM_BYTES = 5,
    MIN_ECHO_LEAD = 25,       /* percent */
    MIN_TITLE_TAIL = 4,       /* letters; fewer are the mark of a footnote */
    MIN_PERCENT_IN_BODY = 25, /* of an abstract that has swallowed the start of the body */
    MIN_PERCENT_SHARED = 80,
    MAX_PERCENT_LONGER = 125,
};

#define INSTITUTION                                                                              \
    "(?i)\\b(universi\\w+|institut\\w*|depart[ae]?ment\\w*|laborator\\w+|college|school|faculty" \
    "|cent(er|re)|hospital|academy|research|labs?|inc|ltd|gmbh|corporation|sciences?"            \
    "|engineering|technology|google|microsoft|deepmind|openai)\\b"

/* The percentage of a title's longer words whose stems are in the folded abstract. */
static size_t echo_of(Arena *arena, Str title, Str abstract)
{
    size_t words = 0, echoed = 0;
    for (Str rest = utf8_fold(arena, utf8_prefix(title, MAX_TITLE_BYTES)); rest.len;) {
        Str word = str_cut(&rest, ' ');
        words += word.len >= STEM_BYTES;
        echoed += word.len >= STEM_BYTES && str_contains(abstract, str_slice(word, 0, STEM_BYTES));
    }
    return words ? 100 * echoed / words : 0;
}

/* Either reading may take a banner or the journal's name for the title, which the abstract then
 * does not echo. GROBID may also stop at the end of the first line. */
static bool prefers_printed_title(const Merge *merge)
{
    Arena *arena = merge->arena;
    Str ours = merge->doc->work.title, printed = merge->layout->work.title;
    if (!ours.len || merge->layout->kind != KIND_PAPER)
        return !ours.len;
    if (merge->hides_text && printed.len &&
        !str_contains(utf8_squash(arena, printed), utf8_squash(arena, ours)) &&
        !merge_trace(merge, ours, 0).matched)
        return true;
    Str abstract = utf8_fold(arena, merge->doc->abstract);
    size_t our_echo = echo_of(arena, ours, abstract), echo = echo_of(arena, printed, abstract);
    Str rest = utf8_squash(arena, printed);
    if (str_take_prefix(&rest, utf8_squash(arena, ours)))
        return rest.len >= MIN_TITLE_TAIL && echo + MIN_ECHO_LEAD >= our_echo;
    return echo >= our_echo + MIN_ECHO_LEAD;
}

static Str full_name(Arena *arena, const Author *author)
{
    return str_format(arena, "%.*s %.*s", STR_ARG(author->given), STR_ARG(author->family));
}

static void merge_authors(Arena *arena, Authors *authors, const Authors *printed)
{
    size_t kept = 0;
    VEC_EACH (const Author, author, authors)
        if (!regex_test(arena, INSTITUTION, full_name(arena, author)))
            authors->items[kept++] = *author;
    /* A paper may be by an organisation alone. */
    if (kept)
        authors->count = kept;
    else if (printed->count)
        *authors = *printed;
}

static void merge_identifiers(Document *doc, const Document *layout)
{
    if (!doc->work.doi.len)
        doc->work.doi = layout->work.doi;
    if (!doc->work.arxiv.len)
        doc->work.arxiv = layout->work.arxiv;
    if (!doc->arxiv_version && str_equal(doc->work.arxiv, layout->work.arxiv))
        doc->arxiv_version = layout->arxiv_version;
    if (doc->arxiv_version == layout->arxiv_version)
        doc->revised_year = layout->revised_year;
    if (!doc->work.venue.len && layout->work.venue.len) {
        doc->work.venue = layout->work.venue;
        doc->work.volume = layout->work.volume;
        doc->work.issue = layout->work.issue;
        doc->work.page_range = layout->work.page_range;
        doc->work.year = layout->work.year ? layout->work.year : doc->work.year;
    }
    if (!doc->work.year)
        doc->work.year = layout->work.year;
    if (!doc->keywords.count)
        doc->keywords = layout->keywords;
}

static bool prefers_printed_abstract(const Merge *merge, const Trace *trace, const Unit *printed)
{
    size_t shared = 0, in_body = 0, count = trace->letters.keys.len;
    VEC_EACH (const Overlap, hit, &trace->hits) {
        if (hit->unit == printed)
            shared += hit->len;
        else if (hit->unit->type == UNIT_BLOCK &&
                 !section_is_untitled(&merge->layout->sections.items[hit->unit->owner]))
            in_body += hit->len;
    }
    size_t printed_count = printed->letters.keys.len;
    if (!printed_count || 100 * in_body >= MIN_PERCENT_IN_BODY * count)
        return printed_count > 0;
    /* The same words, which the layout has with their scripts and hyphens. */
    return 100 * shared >= MIN_PERCENT_SHARED * count &&
           100 * printed_count <= MAX_PERCENT_LONGER * count;
}

/* The words of a trace as the page shows them. */
static Str as_printed(const Merge *merge, const Trace *trace)
{
    Buf text = buf_new(merge->arena);
    for (size_t first = 0, end = 1; first < trace->hits.count; first = end++) {
        const Overlap *hits = trace->hits.items;
        const Unit *unit = hits[first].unit;
        while (end < trace->hits.count && hits[end].unit == unit &&
               hits[end].position > hits[end - 1].position)
            end++;
        Block part = merge_slice(merge->arena, &unit->block, &unit->letters,
                                 hits[first].position - unit->start,
                                 hits[end - 1].position + hits[end - 1].len - unit->start);
        buf_add_part(&text, S(" "), block_marked_text(merge->arena, &part));
    }
    return buf_str(&text);
}

static void merge_abstract(Merge *merge)
{
    Unit *printed = &merge->units.items[0];
    Trace trace = merge_trace(merge, merge->doc->abstract, 0);
    merge->doc->abstract_page = trace.hits.count && trace.hits.items->unit != printed
                                    ? merge_page_of(trace.hits.items, 0)
                                    : merge->layout->abstract_page;
    printed->stands = prefers_printed_abstract(merge, &trace, printed);
    merge_mark_trace(merge, &trace, printed->stands ? COVERAGE_OWED : COVERAGE_TAKEN);
    if (printed->stands)
        merge->doc->abstract = printed->block.text;
    else if (merge->hides_text ||
             100 * trace.matched >= MIN_PERCENT_SHARED * trace.letters.keys.len)
        merge->doc->abstract = as_printed(merge, &trace);
}

void merge_header(Merge *merge)
{
    Work *work = &merge->doc->work;
    const Work *printed = &merge->layout->work;
    merge_abstract(merge);
    if (prefers_printed_title(merge))
        work->title = printed->title;
    merge_authors(merge->arena, &work->authors, &printed->authors);
    merge_identifiers(merge->doc, merge->layout);
}

/* Mode cited_by: a heading for each stored paper that cites the work, and under it the sentences
 * that do and how to read on. Papers come in the order they were stored, so a cursor outlasts
 * additions. */
#include "tools/read/answer.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/names.h"
#include "doc/work.h"
#include "refs/match.h"
#include "store/graph/graph.h"
#include "text/url.h"
#include "tools/read/citing.h"
#include "tools/read/online.h"
#include "tools/reply/read_on.h"

#define DOI_ALONE \
    "(?i)^(?:doi:\\s*|(?:https?://)?(?:dx\\.|www\\.)?doi\\.org/)?10\\.\\d{4,9}(?:/|%2F)\\S+$"
#define PMID_ALONE "(?i)^(?:pmid:?\\s*|https?://pubmed\\.ncbi\\.nlm\\.nih\\.gov/)(\\d{1,9})/?$"
#define PATH_OR_DATA "^(?:[./~]|\\w+://|data:|JVBERi)|\\.[a-z]{2,5}$"

enum {
    NAME_MOST_BYTES = 600,
    LISTED_AUTHORS = 1,
};

/* A stored paper that cites the work, perhaps in more than one entry. */
typedef struct {
    int64_t document_id, parse_id;
    Holding holding;
    Map ids;
    Versions versions;
    Str entry;
    SectionPositions sections;
} Citer;

typedef VEC(Citer) Citers;

/* Whether the text is an identifier or a title, and not the place of a file. */
static bool names_work(Arena *arena, Str text, Work *work)
{
    ArxivId arxiv;
    Match pmid;
    if (text.len > NAME_MOST_BYTES)
        return false;
    if (arxiv_parse(arena, text, &arxiv))
        work->arxiv = arxiv.id;
    else if (regex_test(arena, DOI_ALONE, text))
        work->doi = doi_find(arena, url_decode(arena, text));
    else if (regex_find(arena, PMID_ALONE, text, &pmid))
        work->pmid = pmid.groups[1];
    else if (str_contains(text, S(" ")) && !regex_test(arena, PATH_OR_DATA, text))
        work->title = utf8_collapse_spaces(arena, text);
    else
        return false;
    return true;
}

static bool open_store(const ToolCall *call, Store **store, Error *err)
{
    return library_store(call->arena, call->toolbox->library, store, err) &&
           (*store ||
            FAIL(err, ERROR_USAGE,
                 "There is no library to look for citations in. Run without --no-store."));
}

bool mode_cited_by_open(const ToolCall *call, Str name, Reading *reading, Error *err)
{
    Arena *arena = call->arena;
    Work work = {0};
    Store *store;
    *reading = (Reading){0};
    if (!names_work(arena, name, &work))
        return true;
    if (!open_store(call, &store, err))
        return false;
    store_begin_lookup(store);
    reading->doc = doc_new(arena, KIND_PAPER);
    reading->doc->work = graph_identify(graph_open(arena, store), &work).work;
    reading->address = work_url(arena, &reading->doc->work);
    reading->file.name = S("the library");
    reading->parse.fingerprint = str_format(arena, "%08x", (unsigned)(str_hash(name) & UINT32_MAX));
    return store_end_lookup(store, err);
}

static Citers find_citers(Arena *arena, Store *store, const Work *work)
{
    Graph *graph = graph_open(arena, store);
    Identity identity = graph_identify(graph, work);
    Nodes entries = graph_entries(graph, &identity);
    Citers citers = {0};
    for (size_t i = 0; i < entries.count; i++) {
        const Node *node = entries.items[i];
        if (node->document_id == identity.document_id) /* its own data, under the same title */
            continue;
        if (citers.count == 0 || VEC_LAST(&citers)->document_id != node->document_id)
            VEC_PUSH(arena, &citers,
                     (Citer){node->document_id, node->parse_id,
                             store_load_holding(arena, store, node->document_id),
                             .entry = flow_reference_block(arena, &node->reference).text});
        Citer *citer = VEC_LAST(&citers);
        citer->versions = versions_find(arena, store, &citer->holding);
        (void)map_add(arena, &citer->ids, node->reference.id);
        SectionPositions sections = graph_citing_sections(graph, node);
        VEC_EACH (const size_t, section, &sections)
            VEC_PUSH(arena, &citer->sections, *section);
    }
    return citers;
}

static Str citer_heading(Arena *arena, const Holding *holding, const Versions *versions)
{
    const Work *work = &holding->work;
    Buf line = buf_new(arena);
    buf_add(&line, work->title.len ? work_shown_title(arena, work) : holding->name);
    buf_add(&line, read_on_version(arena, versions));
    buf_add_part(&line, S(" · "), work_authors(arena, work, LISTED_AUTHORS));
    if (work->year)
        buf_add_part(&line, S(" · "), str_format(arena, "%d", work->year));
    if (work->arxiv.len)
        buf_add_part(&line, S(" · "), str_format(arena, "arXiv:%.*s", STR_ARG(work->arxiv)));
    return line.len ? buf_str(&line) : S("Untitled");
}

static void add_item(Arena *arena, Flow *flow, Str text)
{
    VEC_PUSH(arena, flow, (FlowItem){.block = {.type = BLOCK_LIST_ITEM, .text = text}});
}

/* Only the sections that cite the work are loaded. */
static bool add_citer(const Answer *answer, Store *store, const Citer *citer, Flow *flow,
                      Error *err)
{
    Arena *arena = answer->arena;
    Document *doc = store_load_outline(arena, store, citer->parse_id, err);
    if (!doc)
        return false;
    VEC_EACH (const size_t, section, &citer->sections)
        if (!store_load_blocks(arena, store, citer->parse_id, doc, *section, *section + 1, err))
            return false;
    VEC_PUSH(arena, flow,
             (FlowItem){.heading_depth = 1,
                        .block.text = citer_heading(arena, &citer->holding, &citer->versions)});
    CitingSentences sentences =
        citing_sentences(arena, doc, doc_section_names(arena, doc), &citer->ids);
    VEC_EACH (const CitingSentence, sentence, &sentences)
        add_item(arena, flow, citing_format(arena, doc, sentence));
    if (sentences.count == 0)
        add_item(arena, flow,
                 str_format(arena, "No citing sentence was found. Its bibliography has: %.*s",
                            STR_ARG(citer->entry)));
    Str call = read_on_call(arena, answer->call->toolbox, read_on_address(&citer->holding),
                            sentences.count ? sentences.items[0].section : S(NAME_OF_REFERENCES));
    VEC_PUSH(arena, flow, (FlowItem){.block.text = str_format(arena, "Read on: %s", call.ptr)});
    return true;
}

/* Two versions of a paper are both listed, but count as one. */
static Str summary(const Answer *answer, const Citers *citers)
{
    Arena *arena = answer->arena;
    if (citers->count == 0 && answer->online_page)
        return S("No paper in the library cites this work.");
    if (citers->count == 0)
        return str_format(arena,
                          "No paper in the library cites this work; %s asks Semantic Scholar.",
                          read_on_online(answer->call->toolbox));
    Map titles = {0};
    size_t papers = 0;
    VEC_EACH (const Citer, citer, citers) {
        Str title = match_title_key(arena, citer->holding.work.title);
        papers += title.len == 0 || map_add(arena, &titles, title);
    }
    Buf line = buf_new(arena);
    buf_format(&line, "Cited by %zu paper%s in the library", papers, papers == 1 ? "" : "s");
    if (papers < citers->count)
        buf_format(&line, ", in %zu versions", citers->count);
    buf_add_char(&line, '.');
    return buf_str(&line);
}

static bool add_library_citations(const Answer *answer, Flow *flow, Error *err)
{
    Arena *arena = answer->arena;
    Store *store;
    if (!open_store(answer->call, &store, err))
        return false;
    store_begin_lookup(store);
    Citers citers = find_citers(arena, store, &answer->reading->doc->work);
    if (!store_end_lookup(store, err))
        return false;
    VEC_PUSH(arena, flow, (FlowItem){.block.text = summary(answer, &citers)});
    VEC_EACH (const Citer, citer, &citers)
        if (!add_citer(answer, store, citer, flow, err))
            return false;
    return true;
}

bool mode_cited_by(Answer *answer, Error *err)
{
    Flow flow = {0};
    if (!add_library_citations(answer, &flow, err))
        return false;
    return answer->online_page ? online_add_citations(answer, &flow, err)
                               : answer_add_flow(answer, &flow, err);
}

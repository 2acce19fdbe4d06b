/* Mode cited_by: a heading for each stored paper that cites the work, and under it the sentences
 * that do and how to read on. Papers come in the order they were stored, so a cursor outlasts
 * additions. */
#include "tools/read/answer.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "doc/names.h"
#include "doc/work.h"
#include "search/citers.h"
#include "store/graph/graph.h"
#include "text/url.h"
#include "tools/read/online.h"
#include "tools/reply/read_on.h"

#define DOI_ALONE \
    "(?i)^(?:doi:\\s*|(?:https?://)?(?:dx\\.|www\\.)?doi\\.org/)?10\\.\\d{4,9}(?:/|%2F)\\S+$"
#define PMID_ALONE "(?i)^(?:pmid:?\\s*|https?://pubmed\\.ncbi\\.nlm\\.nih\\.gov/)(\\d{1,9})/?$"
#define PATH_OR_DATA "^(?:[./~]|\\w+://|data:|JVBERi)|\\.[a-z]{2,5}$"

enum {
    NAME_MOST_BYTES = 600,
    LISTED_AUTHORS = 1,
    CITERS_AT_ONCE = 50,
};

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

static void add_citer(const Answer *answer, const Citer *citer, Flow *flow)
{
    Arena *arena = answer->arena;
    const CitingSentences *sentences = &citer->sentences;
    VEC_PUSH(arena, flow,
             (FlowItem){.heading_depth = 1,
                        .block.text = citer_heading(arena, &citer->holding, &citer->versions)});
    VEC_EACH (const CitingSentence, sentence, sentences)
        add_item(arena, flow, citing_format(arena, &citer->holding.page_labels, sentence));
    if (sentences->count == 0)
        add_item(arena, flow,
                 str_format(arena, "No citing sentence was found. Its bibliography has: %.*s",
                            STR_ARG(citer->entry)));
    Str call = read_on_call(arena, answer->call->toolbox, read_on_address(&citer->holding),
                            sentences->count ? sentences->items[0].section : S(NAME_OF_REFERENCES));
    VEC_PUSH(arena, flow, (FlowItem){.block.text = str_format(arena, "Read on: %s", call.ptr)});
}

/* Two versions of a paper are both listed, but count as one. */
static Str summary(const Answer *answer, const Citers *citers)
{
    Arena *arena = answer->arena;
    if (citers->documents == 0 && answer->online_page)
        return S("No paper in the library cites this work.");
    if (citers->documents == 0)
        return str_format(arena,
                          "No paper in the library cites this work; %s asks Semantic Scholar.",
                          read_on_online(answer->call->toolbox));
    Buf line = buf_new(arena);
    buf_format(&line, "Cited by %s%zu paper%s in the library", citers->is_estimate ? "about " : "",
               citers->papers, citers->papers == 1 ? "" : "s");
    if (citers->papers < citers->documents)
        buf_format(&line, ", in %zu versions", citers->documents);
    buf_add_char(&line, '.');
    return buf_str(&line);
}

/* The papers are loaded some at a time, and a cursor names the first of those that it is among. */
bool mode_cited_by(Answer *answer, Error *err)
{
    Arena *arena = answer->arena;
    Store *store;
    Citers citers;
    if (!open_store(answer->call, &store, err))
        return false;
    store_begin_lookup(store);
    bool is_found = citers_find(arena, store, &answer->reading->doc->work, answer->first_citer,
                                CITERS_AT_ONCE, &citers, err);
    if (!store_end_lookup(store, err) || !is_found)
        return false;
    Flow flow = {0};
    VEC_PUSH(arena, &flow, (FlowItem){.block.text = summary(answer, &citers)});
    VEC_EACH (const Citer, citer, &citers.page)
        add_citer(answer, citer, &flow);
    if (!citers.next_id && answer->online_page)
        return online_add_citations(answer, &flow, err);
    Answer next = *answer;
    next.first_citer = citers.next_id;
    Str more = citers.next_id ? str_format(arena, "[More papers cite it. %s]",
                                           answer_continuation(&next, (Position){0}).ptr)
                              : S("");
    return answer_add_flow_before(answer, &flow, more, err);
}

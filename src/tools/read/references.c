/* Mode references: the bibliography, or the part of it that the selection cites, with what the
 * library knows of each entry. A query picks entries, and shows the sentences that cite them. */
#include "tools/read/answer.h"

#include "base/regex.h"
#include "doc/names.h"
#include "search/citing.h"
#include "store/graph/graph.h"
#include "tools/read/online.h"
#include "tools/reply/read_on.h"

/* A citation as papers print it: "[35, 2, 5]" or "4-7". */
#define NUMBER_LIST "^[\\[( ]*+(?:\\d{1,4}(?!\\d)(?:[\\]\\[(),; -]|–)*+)++$"
#define NUMBER_RANGE "(\\d+)(?:[\\] ]*(?:-|–)[\\[ ]*(\\d+))?"

enum {
    MOST_ENTRIES_EXPLAINED = 100,
    OMISSION_TOKENS = 30,
    NUMBER_LIST_MOST_BYTES = 400,
};

static bool wants_all(const Selection *selection)
{
    VEC_EACH (const Part, part, &selection->parts)
        if (part->type == PART_REFERENCES)
            return true;
    return selection_is_whole(selection);
}

static bool select_entries(Answer *answer, References *entries, Error *err)
{
    Reading *reading = answer->reading;
    if (!reading_load_references(answer->arena, reading, err))
        return false;
    *entries = reading->doc->references;
    if (wants_all(&answer->selection))
        return true;
    if (!reading_load_selection(answer->arena, reading, &answer->selection, err))
        return false;
    Flow text = flow_from_selection(answer->arena, reading->doc, &answer->selection);
    *entries = flow_cited_references(answer->arena, reading->doc, &text);
    return true;
}

static bool lists_number(Arena *arena, Str list, Str label)
{
    int64_t number;
    if (!str_to_int(label, &number))
        return false;
    for (Match range = {0}; regex_next(arena, NUMBER_RANGE, list, &range);) {
        int64_t first = 0;
        (void)str_to_int(range.groups[1], &first);
        int64_t last = first;
        if (range.groups[2].len)
            (void)str_to_int(range.groups[2], &last);
        if (number >= first && number <= last)
            return true;
    }
    return false;
}

/* The entries whose labels the query gives, or else those with the most of its words, if that is
 * at least half. */
static References matching_entries(Arena *arena, const References *entries, Str text)
{
    EntryQuery query = entry_query(arena, text);
    Str label = str_trim_any(text, "[]() ");
    bool is_list = text.len <= NUMBER_LIST_MOST_BYTES && regex_test(arena, NUMBER_LIST, text);
    size_t most = MAX((query.stems.count + 1) / 2, (size_t)1);
    References best = {0};
    VEC_EACH (const Reference, entry, entries) {
        bool is_named = (label.len && str_equal_nocase(label, entry->label)) ||
                        (is_list && lists_number(arena, text, entry->label));
        size_t count = is_named ? SIZE_MAX : entry_query_count(arena, &query, entry);
        if (count > most) {
            most = count;
            best.count = 0;
        }
        if (count == most)
            VEC_PUSH(arena, &best, *entry);
    }
    return best;
}

/* Another paper's entry may give the identifier that this one lacks. */
static Block entry_block(Answer *answer, Store *store, Graph *graph, Reference entry)
{
    Arena *arena = answer->arena;
    Identity identity = graph_identify(graph, &entry.work);
    entry.work.arxiv = identity.work.arxiv;
    entry.work.doi = identity.work.doi;
    entry.work.pmid = identity.work.pmid;
    entry.work.is_retracted = identity.work.is_retracted;
    Block block = flow_reference_block(arena, &entry);
    if (identity.document_id && identity.document_id != answer->reading->file.id) {
        Holding holding = store_load_holding(arena, store, identity.document_id);
        block.text = str_format(arena, "%.*s · In the library: %.*s", STR_ARG(block.text),
                                STR_ARG(read_on_address(&holding)));
    }
    return block;
}

/* A heading, and then one item for each entry. */
static bool list_entries(Answer *answer, Str heading, const References *entries, Flow *list,
                         Error *err)
{
    *list = flow_from_references(answer->arena, heading, entries);
    Store *store;
    if (!library_store(answer->arena, answer->call->toolbox->library, &store, err))
        return false;
    if (!store)
        return true;
    store_begin_lookup(store);
    Graph *graph = graph_open(answer->arena, store);
    for (size_t i = 0; i < entries->count; i++)
        list->items[i + 1].block = entry_block(answer, store, graph, entries->items[i]);
    return store_end_lookup(store, err);
}

static void add_subitem(Arena *arena, Flow *flow, Str text)
{
    VEC_PUSH(arena, flow, (FlowItem){.block = {.type = BLOCK_LIST_ITEM, .text = text, .depth = 1}});
}

static Flow with_sentences(const Answer *answer, const References *entries, const Flow *list)
{
    Arena *arena = answer->arena;
    const Document *doc = answer->reading->doc;
    const Str *names = doc_section_names(arena, doc);
    Flow flow = {0};
    VEC_PUSH(arena, &flow, list->items[0]);
    for (size_t i = 0; i < MIN(entries->count, (size_t)MOST_ENTRIES_EXPLAINED); i++) {
        VEC_PUSH(arena, &flow, list->items[i + 1]);
        Map ids = {0};
        (void)map_add(arena, &ids, entries->items[i].id);
        CitingSentences sentences = citing_sentences(arena, doc, names, &ids);
        VEC_EACH (const CitingSentence, sentence, &sentences)
            add_subitem(arena, &flow, citing_format(arena, &doc->page_labels, sentence));
        if (sentences.count == 0)
            add_subitem(arena, &flow, S("No sentence that cites it was found."));
    }
    return flow;
}

/* A cursor does not hold a query, so what does not fit is only counted. */
static bool explain_entries(Answer *answer, const References *entries, const Flow *list, Error *err)
{
    if (!reading_load_all(answer->arena, answer->reading, err))
        return false;
    Flow flow = with_sentences(answer, entries, list);
    answer->budget.left -= MIN(answer->budget.left, (size_t)OMISSION_TOKENS);
    size_t written =
        pager_write_whole_items(&answer->out, &flow, answer_style(answer), &answer->budget);
    size_t shown = 0;
    for (size_t i = 1; i < written; i++)
        shown += flow.items[i].block.depth == 0;
    if (written < flow.count || shown < entries->count)
        answer_add(answer,
                   str_format(answer->arena,
                              "[Cut short, at %zu of %zu entries. Narrow the query, or %s.]", shown,
                              entries->count, read_on_raise_budget(answer->call->toolbox)));
    return true;
}

static Str why_none(const Answer *answer)
{
    if (answer->reading->doc->references.count == 0)
        return S("No bibliography was found in this document.");
    if (answer->query.len)
        return S(
            "No entry matches the query. Try a number, an author's name or words of the title.");
    return S("This part cites no references.");
}

bool mode_references(Answer *answer, Error *err)
{
    References entries;
    if (!select_entries(answer, &entries, err))
        return false;
    if (answer->query.len)
        entries = matching_entries(answer->arena, &entries, answer->query);
    if (entries.count == 0) {
        answer_add(answer, why_none(answer));
        return true;
    }
    if (answer->online_page && !online_resolve_entries(answer, &entries, err))
        return false;
    Str heading = wants_all(&answer->selection) ? S(NAME_OF_REFERENCES) : S("References cited");
    Flow list;
    if (!list_entries(answer, heading, &entries, &list, err))
        return false;
    return answer->query.len ? explain_entries(answer, &entries, &list, err)
                             : answer_add_flow(answer, &list, err);
}

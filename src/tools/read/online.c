/* Remarks on the services stand outside the flow, so that a cursor into the flow holds whether or
 * not they answer the next time. */
#include "tools/read/online.h"

#include "doc/work.h"
#include "ingest/resolve/bibliography.h"
#include "ingest/resolve/online.h"
#include "services/semantic_scholar.h"
#include "store/graph/graph.h"
#include "tools/arguments.h"
#include "tools/reply/echo.h"
#include "tools/reply/online_record.h"

enum {
    REMARK_SHARE_DIVISOR = 2,
    CONTEXTS_SHOWN = 3,
    CONTEXT_MOST_BYTES = 600,
};

static Inquiry *begin(const Answer *answer)
{
    const ToolCall *call = answer->call;
    bool force = argument_bool(call->arguments, "force") && !answer->continues;
    return online_begin(answer->arena, call->toolbox->library, call->task, call->deadline, force);
}

static void add_remark(Answer *answer, Str remark)
{
    Budget share = {answer->budget.unit, answer->budget.left / REMARK_SHARE_DIVISOR};
    answer_add(answer, str_trim(str_slice(remark, 0, pager_fit_text(remark, &share))));
}

/* From an entry's id to its place in the bibliography. */
static Map index_entries(Arena *arena, const References *all)
{
    Map positions = {0};
    for (size_t i = 0; i < all->count; i++)
        *map_slot(arena, &positions, all->items[i].id) = i;
    return positions;
}

/* What the library knows already is asked of no one. */
static bool recall_entries(const Answer *answer, Store *store, References *entries, Error *err)
{
    Arena *arena = answer->arena;
    store_begin_lookup(store);
    Graph *graph = graph_open(arena, store);
    VEC_EACH (Reference, entry, entries) {
        Identity identity = graph_identify(graph, &entry->work);
        work_fill_gaps(&entry->work, &identity.work);
    }
    return store_end_lookup(store, err);
}

static bool record_entries(const Answer *answer, Store *store, const References *before,
                           const References *after, Error *err)
{
    Arena *arena = answer->arena;
    Map positions = index_entries(arena, &answer->reading->doc->references);
    for (size_t i = 0; i < after->count; i++) {
        const Reference *entry = &after->items[i];
        const size_t *position = map_find(&positions, entry->id);
        bool is_new =
            bibliography_is_resolved(entry) && !bibliography_is_resolved(&before->items[i]);
        if (is_new && position &&
            !graph_learn(arena, store, &answer->reading->parse, *position, &entry->work, err))
            return false;
    }
    return true;
}

static References copy_entries(Arena *arena, const References *entries)
{
    References copy = {0};
    VEC_EACH (const Reference, entry, entries)
        VEC_PUSH(arena, &copy, *entry);
    return copy;
}

static Str describe_resolution(Arena *arena, const Resolution *resolution, size_t total)
{
    size_t resolved = total - resolution->unmatched - resolution->left;
    Buf line = buf_new(arena);
    buf_format(&line, "Entries with an identifier: %zu of %zu", resolved, total);
    if (resolution->by_scholar)
        buf_format(&line, "; new from Semantic Scholar: %zu", resolution->by_scholar);
    if (resolution->by_crossref)
        buf_format(&line, "; new from Crossref: %zu", resolution->by_crossref);
    if (resolution->unmatched)
        buf_format(&line, "; no match: %zu", resolution->unmatched);
    buf_add_char(&line, '.');
    if (resolution->left)
        buf_format(&line, " %zu %s left to look up: make the same call again.", resolution->left,
                   resolution->left == 1 ? "is" : "are");
    buf_add_part(&line, S(" "), str_join(arena, &resolution->troubles, S(" ")));
    return buf_str(&line);
}

bool online_resolve_entries(Answer *answer, References *entries, Error *err)
{
    Arena *arena = answer->arena;
    Store *store;
    if (!library_store(arena, answer->call->toolbox->library, &store, err))
        return false;
    if (store && answer->continues) /* the first reply has recorded what there is */
        return true;
    References known = copy_entries(arena, entries);
    if (store && !recall_entries(answer, store, &known, err))
        return false;
    *entries = copy_entries(arena, &known);
    Resolution resolution =
        bibliography_resolve(begin(answer), &answer->reading->doc->work, entries);
    add_remark(answer, describe_resolution(arena, &resolution, entries->count));
    return (!store || record_entries(answer, store, &known, entries, err)) &&
           task_check(answer->call->task, err);
}

static void add_item(Arena *arena, Flow *flow, Str text, int depth)
{
    VEC_PUSH(arena, flow,
             (FlowItem){.block = {.type = BLOCK_LIST_ITEM, .text = text, .depth = depth}});
}

static void add_citing_work(Arena *arena, Store *store, const Record *record, Flow *flow)
{
    RecordLine line = online_record_line(arena, store, record);
    Buf text = buf_new(arena);
    buf_add(&text, line.title);
    buf_add_part(&text, S(" · "), line.details);
    buf_add_part(&text, S(" · "), line.address);
    add_item(arena, flow, buf_str(&text), 0);
    const Strs *contexts = &record->contexts;
    for (size_t i = 0; i < MIN(contexts->count, (size_t)CONTEXTS_SHOWN); i++) {
        Str context = echo_plain(arena, contexts->items[i], CONTEXT_MOST_BYTES);
        add_item(arena, flow, str_format(arena, "“%.*s”", STR_ARG(context)), 1);
    }
    if (contexts->count > CONTEXTS_SHOWN)
        add_item(arena, flow, str_format(arena, "(and %zu more)", contexts->count - CONTEXTS_SHOWN),
                 1);
}

static void add_page(const Answer *answer, Store *store, const CitingPage *page, Flow *flow)
{
    Arena *arena = answer->arena;
    bool is_first = answer->online_page == 1;
    if (page->records.count == 0) {
        Str text = is_first ? S("Semantic Scholar lists no citing papers.")
                            : S("Semantic Scholar lists no more citing papers.");
        VEC_PUSH(arena, flow, (FlowItem){.block.text = text});
        return;
    }
    Str heading = is_first ? S("Citing papers from Semantic Scholar")
                           : S("More citing papers from Semantic Scholar");
    VEC_PUSH(arena, flow, (FlowItem){.heading_depth = 1, .block.text = heading});
    VEC_EACH (const Record, record, &page->records)
        add_citing_work(arena, store, record, flow);
}

static Str next_page_line(const Answer *answer)
{
    Answer next = *answer;
    next.online_page++;
    return str_format(answer->arena, "[Semantic Scholar knows more. %s]",
                      answer_continuation(&next, (Position){0}).ptr);
}

bool online_add_citations(Answer *answer, Flow *flow, Error *err)
{
    Arena *arena = answer->arena;
    Store *store;
    if (!library_store(arena, answer->call->toolbox->library, &store, err))
        return false;
    if (answer->online_page > 1)
        flow->count = 0;
    CitingPage page;
    if (scholar_citations(begin(answer), &answer->reading->doc->work, answer->online_page - 1,
                          &page, err))
        add_page(answer, store, &page, flow);
    else if (err->kind == ERROR_CANCELLED || answer->position.item >= flow->count)
        return false;
    else
        add_remark(answer, str_from(err->message));
    return answer_add_flow_before(answer, flow, page.has_more ? next_page_line(answer) : S(""),
                                  err);
}

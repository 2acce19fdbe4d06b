/* The graph's rows. Adding a paper only writes its keys, and reads nothing of other papers. Keys
 * are hashes, to keep the index small; one that collides only adds a candidate that fails to match.
 */
#include "store/graph/graph.h"

#include "base/map.h"
#include "base/utf8.h"
#include "refs/match.h"
#include "store/graph/retractions.h"
#include "store/work_row.h"

#include <stdlib.h>

struct Graph {
    Arena *arena;
    Store *store;
    Map known; /* from a document and position to 1 + an index in `nodes` */
    Nodes nodes;
};

int64_t graph_key_number(Str key)
{
    return (int64_t)(str_hash(key) >> 1);
}

static void add_keys(Arena *arena, Store *store, int64_t document_id, int64_t position,
                     const Work *work)
{
    Strs keys = match_keys(arena, work);
    VEC_EACH (const Str, key, &keys)
        RUN(store, "INSERT OR IGNORE INTO work_keys (key, position, document_id) VALUES (?, ?, ?)",
            INT(graph_key_number(*key)), INT(position), INT(document_id));
}

static void put_learned(Arena *arena, Store *store, int64_t document_id, size_t position,
                        const Work *found)
{
    RUN(store,
        "INSERT OR REPLACE INTO resolved_refs (document_id, position, title, doi, arxiv, pmid)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        INT(document_id), INT(position), TEXT(found->title), TEXT(found->doi), TEXT(found->arxiv),
        TEXT(found->pmid));
    add_keys(arena, store, document_id, (int64_t)position, found);
}

/* An entry as it was printed, and what a service found for it. */
typedef struct {
    Reference entry;
    Work found;
} Learned;

typedef VEC(Learned) LearnedEntries;

static LearnedEntries take_learned(Arena *arena, Store *store, int64_t document_id)
{
    LearnedEntries all = {0};
    Row row = QUERY(store,
                    "SELECT l.title, l.doi, l.arxiv, l.pmid, r.* FROM resolved_refs l JOIN"
                    " (SELECT position, raw, " WORK_COLUMNS " FROM refs WHERE parse_id ="
                    "   (SELECT parse_id FROM documents WHERE id = ?1)) r"
                    " ON r.position = l.position WHERE l.document_id = ?1",
                    INT(document_id));
    while (row_next(&row)) {
        Learned learned = {0};
        Work *found = &learned.found;
        Str *fields[] = {&found->title, &found->doi, &found->arxiv, &found->pmid};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            *fields[i] = row_text(arena, &row);
        (void)row_int(&row);
        learned.entry.raw = row_text(arena, &row);
        learned.entry.work = row_work(arena, &row);
        VEC_PUSH(arena, &all, learned);
    }
    RUN(store, "DELETE FROM resolved_refs WHERE document_id = ?", INT(document_id));
    return all;
}

/* Another engine may number the entries otherwise, and split their fields otherwise. So an entry is
 * known again by its printed words, or else as the same work. */
static void restore_learned(Arena *arena, Store *store, int64_t document_id,
                            const LearnedEntries *all, const References *entries)
{
    Map by_words = {0}, by_key = {0};
    for (size_t i = 0; i < all->count; i++) {
        const Learned *learned = &all->items[i];
        *map_slot(arena, &by_words, utf8_squash(arena, learned->entry.raw)) = i;
        Strs keys = match_keys(arena, &learned->entry.work);
        VEC_EACH (const Str, key, &keys)
            *map_slot(arena, &by_key, *key) = i;
    }
    for (size_t position = 0; all->count && position < entries->count; position++) {
        const Reference *entry = &entries->items[position];
        Str words = utf8_squash(arena, entry->raw);
        const size_t *index = words.len ? map_find(&by_words, words) : NULL;
        Strs keys = match_keys(arena, &entry->work);
        for (size_t k = 0; !index && k < keys.count; k++) {
            index = map_find(&by_key, keys.items[k]);
            if (index && !match_works(arena, &entry->work, &all->items[*index].entry.work))
                index = NULL;
        }
        if (index)
            put_learned(arena, store, document_id, position, &all->items[*index].found);
    }
}

/* A web page about a paper has its title too, as does its bare abstract, but neither is a copy. */
void graph_add_document(Arena *arena, Store *store, int64_t document_id, const Document *doc)
{
    LearnedEntries learned = take_learned(arena, store, document_id);
    RUN(store, "DELETE FROM work_keys WHERE document_id = ?", INT(document_id));
    if (doc->kind == KIND_PAPER || doc->kind == KIND_PDF)
        add_keys(arena, store, document_id,
                 doc->sections.count ? POSITION_OF_DOCUMENT : POSITION_OF_RECORD, &doc->work);
    if (doc->work.is_retracted)
        retractions_add_document(arena, store, &doc->work);
    for (size_t i = 0; i < doc->references.count; i++)
        add_keys(arena, store, document_id, (int64_t)i, &doc->references.items[i].work);
    restore_learned(arena, store, document_id, &learned, &doc->references);
}

bool graph_learn(Arena *arena, Store *store, const StoredParse *parse, size_t position,
                 const Work *found, Error *err)
{
    db_begin_write(store);
    if (row_only_int(QUERY(store,
                           "SELECT 1 FROM documents d JOIN refs r USING (parse_id)"
                           " WHERE d.id = ? AND parse_id = ? AND position = ?",
                           INT(parse->document_id), INT(parse->id), INT(position))))
        put_learned(arena, store, parse->document_id, position, found);
    return db_commit(store, err);
}

Graph *graph_open(Arena *arena, Store *store)
{
    Graph *graph = NEW(arena, Graph);
    *graph = (Graph){arena, store};
    return graph;
}

Arena *graph_arena(const Graph *graph)
{
    return graph->arena;
}

static void apply_learned(Graph *graph, Node *node)
{
    Work *work = &node->reference.work;
    Str *fields[] = {&work->title, &work->doi, &work->arxiv, &work->pmid};
    Row row = QUERY(graph->store,
                    "SELECT title, doi, arxiv, pmid FROM resolved_refs"
                    " WHERE document_id = ? AND position = ?",
                    INT(node->document_id), INT(node->position));
    while (row_next(&row))
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            Str text = row_text(graph->arena, &row);
            if (text.len)
                *fields[i] = text;
        }
}

static const Node *load_node(Graph *graph, int64_t document_id, int64_t position)
{
    Arena *arena = graph->arena;
    Row row = position == POSITION_OF_DOCUMENT
                  ? QUERY(graph->store,
                          "SELECT id, '', '', '', " WORK_COLUMNS " FROM parses WHERE id ="
                          " (SELECT parse_id FROM documents WHERE id = ? AND NOT superseded)",
                          INT(document_id))
                  : QUERY(graph->store,
                          "SELECT parse_id, id, label, raw, " WORK_COLUMNS " FROM refs"
                          " WHERE position = ? AND parse_id ="
                          " (SELECT parse_id FROM documents WHERE id = ? AND NOT superseded)",
                          INT(position), INT(document_id));
    if (!row_next(&row))
        return NULL;
    Node *node = NEW(arena, Node);
    *node = (Node){document_id, row_int(&row), position};
    node->reference.id = row_text(arena, &row);
    node->reference.label = row_text(arena, &row);
    node->reference.raw = row_text(arena, &row);
    node->reference.work = row_work(arena, &row);
    row_close(&row);
    apply_learned(graph, node);
    return node;
}

const Node *graph_node(Graph *graph, int64_t document_id, int64_t position)
{
    Str name = str_format(graph->arena, "%lld %lld", (long long)document_id, (long long)position);
    size_t *number = map_slot(graph->arena, &graph->known, name);
    if (*number == 0) {
        VEC_PUSH(graph->arena, &graph->nodes, load_node(graph, document_id, position));
        *number = graph->nodes.count;
    }
    return graph->nodes.items[*number - 1];
}

Nodes graph_candidates(Graph *graph, const Work *work, size_t most)
{
    Arena *arena = graph->arena;
    Nodes nodes = {0};
    Map seen = {0};
    Strs keys = match_keys(arena, work);
    VEC_EACH (const Str, key, &keys) {
        Row row =
            QUERY(graph->store,
                  "SELECT document_id, position FROM work_keys WHERE key = ? AND position >= -1"
                  " ORDER BY position, document_id LIMIT ?",
                  INT(graph_key_number(*key)), INT(MIN(most, (size_t)INT32_MAX)));
        while (row_next(&row)) {
            int64_t document_id = row_int(&row);
            const Node *node = graph_node(graph, document_id, row_int(&row));
            if (node && map_add(arena, &seen, str_format(arena, "%p", (const void *)node)))
                VEC_PUSH(arena, &nodes, node);
        }
    }
    return nodes;
}

static int compare_ids(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

bool graph_has_id(const DocumentIds *ids, int64_t id)
{
    return ids->count && bsearch(&id, ids->items, ids->count, sizeof id, compare_ids);
}

DocumentIds graph_likely_citers(Graph *graph, const Work *work)
{
    DocumentIds ids = {0};
    Strs keys = match_keys(graph->arena, work);
    VEC_EACH (const Str, key, &keys) {
        Row row =
            QUERY(graph->store, "SELECT document_id FROM work_keys WHERE key = ? AND position >= 0",
                  INT(graph_key_number(*key)));
        while (row_next(&row))
            VEC_PUSH(graph->arena, &ids, row_int(&row));
    }
    if (ids.count)
        qsort(ids.items, ids.count, sizeof(int64_t), compare_ids);
    size_t kept = 0;
    for (size_t i = 0; i < ids.count; i++)
        if (kept == 0 || ids.items[kept - 1] != ids.items[i])
            ids.items[kept++] = ids.items[i];
    ids.count = kept;
    return ids;
}

Nodes graph_entries_in(Graph *graph, const Identity *identity, int64_t document_id)
{
    Nodes entries = {0};
    Map seen = {0};
    Strs keys = match_keys(graph->arena, &identity->work);
    VEC_EACH (const Str, key, &keys) {
        Row row = QUERY(graph->store,
                        "SELECT position FROM work_keys INDEXED BY work_keys_by_document"
                        " WHERE document_id = ? AND key = ? AND position >= 0",
                        INT(document_id), INT(graph_key_number(*key)));
        while (row_next(&row)) {
            const Node *node = graph_node(graph, document_id, row_int(&row));
            if (node && map_add(graph->arena, &seen, node->reference.id) &&
                match_works(graph->arena, &identity->work, &node->reference.work))
                VEC_PUSH(graph->arena, &entries, node);
        }
    }
    return entries;
}

DocumentIds graph_citations_of(Graph *graph, int64_t document_id)
{
    DocumentIds cited = {0};
    Row row = QUERY(
        graph->store,
        "SELECT DISTINCT own.document_id, entry.position FROM work_keys entry INDEXED BY "
        "work_keys_by_document"
        " CROSS JOIN work_keys own USING (key) WHERE entry.document_id = ?1 AND entry.position >= 0"
        " AND own.position = -1 AND own.document_id <> ?1 ORDER BY own.document_id",
        INT(document_id));
    while (row_next(&row)) {
        const Node *paper = graph_node(graph, row_int(&row), POSITION_OF_DOCUMENT);
        const Node *entry = graph_node(graph, document_id, row_int(&row));
        if (paper && entry && (!cited.count || *VEC_LAST(&cited) != paper->document_id) &&
            match_works(graph->arena, &paper->reference.work, &entry->reference.work))
            VEC_PUSH(graph->arena, &cited, paper->document_id);
    }
    return cited;
}

SectionPositions graph_citing_sections(Graph *graph, const Node *entry)
{
    SectionPositions sections = {0};
    Row row = QUERY(graph->store,
                    "SELECT DISTINCT section FROM blocks b JOIN spans s ON s.block_id = b.id"
                    " WHERE parse_id = ? AND s.type = ? AND target = ? ORDER BY section",
                    INT(entry->parse_id), NAME(SPAN_TYPE_NAMES[SPAN_CITATION]),
                    TEXT(entry->reference.id));
    while (row_next(&row))
        VEC_PUSH(graph->arena, &sections, (size_t)row_int(&row));
    return sections;
}

Store *graph_store(const Graph *graph)
{
    return graph->store;
}

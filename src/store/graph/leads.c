/* The work is bounded whatever the library's size. Where few entries are in question, each is
 * looked at. Where many are, the most shared keys are tried first, and some of the newest entries
 * fill up. */
#include "store/graph/leads.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "store/db.h"

#include <stdlib.h>

enum {
    POSITION_BITS = 24, /* of an id of entry_index */
    MOST_DOCUMENTS_READ = 300,
    MOST_KEYS_TRIED = 4000,
    MOST_ENTRIES_OF_A_KEY = 4,
    ENOUGH_LEADS = 600,
};

typedef struct {
    Arena *arena;
    Store *store;
    const DocumentIds *documents;
    bool has_words;
    DocumentIds matching; /* the ids of the entries that have the words, in order */
    Leads leads;
} Hunt;

/* The index takes a run of Chinese or Japanese for one word, so a part of one is sought in the
 * text. */
static void find_matching(Hunt *hunt, const Strs *words)
{
    Buf expression = buf_new(hunt->arena);
    Str unspaced = {0};
    VEC_EACH (const Str, word, words) {
        if (rune_is_cjk(utf8_first(*word)))
            unspaced = *word;
        for (size_t at = 0, start = 0; !unspaced.len && at <= word->len; at++) {
            if (at < word->len &&
                (ascii_is_alnum(word->ptr[at]) || (unsigned char)word->ptr[at] > INT8_MAX))
                continue;
            if (at > start)
                buf_format(&expression, "\"%.*s\" ", STR_ARG(str_slice(*word, start, at)));
            start = at + 1;
        }
    }
    if (!expression.len && !unspaced.len)
        return;
    Row row = expression.len
                  ? QUERY(hunt->store,
                          "SELECT rowid FROM entry_index WHERE entry_index MATCH ? ORDER BY rowid",
                          TEXT(buf_str(&expression)))
                  : QUERY(hunt->store,
                          "SELECT (id << 24) + position FROM documents JOIN entry_words USING "
                          "(parse_id) WHERE instr(words, ?) ORDER BY 1",
                          TEXT(unspaced));
    while (row_next(&row))
        VEC_PUSH(hunt->arena, &hunt->matching, row_int(&row));
}

static bool add_if_wanted(Hunt *hunt, Lead lead)
{
    bool is_wanted =
        (!hunt->documents || graph_has_id(hunt->documents, lead.document_id)) &&
        (!hunt->has_words ||
         graph_has_id(&hunt->matching, (lead.document_id << POSITION_BITS) + lead.position));
    if (is_wanted)
        VEC_PUSH(hunt->arena, &hunt->leads, lead);
    return is_wanted;
}

static void add_entries_of(Hunt *hunt, int64_t document_id)
{
    Row row = QUERY(hunt->store,
                    "SELECT position, key FROM work_keys INDEXED BY work_keys_by_document WHERE "
                    "document_id = ? AND position >= 0",
                    INT(document_id));
    while (row_next(&row))
        if (add_if_wanted(hunt, (Lead){document_id, row_int(&row)}))
            VEC_LAST(&hunt->leads)->popularity = (size_t)row_only_int(QUERY(
                hunt->store, "SELECT entries FROM shared_keys WHERE key = ?", INT(row_int(&row))));
}

static void add_most_shared(Hunt *hunt)
{
    int64_t most_entries = hunt->documents ? INT32_MAX : MOST_ENTRIES_OF_A_KEY;
    Row keys =
        QUERY(hunt->store, "SELECT key, entries FROM shared_keys ORDER BY entries DESC LIMIT ?",
              INT(MOST_KEYS_TRIED));
    while (hunt->leads.count < ENOUGH_LEADS && row_next(&keys)) {
        Row row = QUERY(
            hunt->store,
            "SELECT document_id, position FROM work_keys WHERE key = ? AND position >= 0 LIMIT ?",
            INT(row_int(&keys)), INT(most_entries));
        Lead lead = {.popularity = (size_t)row_int(&keys)};
        for (bool is_added = false; !is_added && row_next(&row);) {
            lead.document_id = row_int(&row);
            lead.position = row_int(&row);
            is_added = add_if_wanted(hunt, lead);
        }
        row_close(&row);
    }
    row_close(&keys);
}

/* Those that have an entry in question, in order. */
static DocumentIds citing_documents(const Hunt *hunt)
{
    if (!hunt->has_words)
        return hunt->documents ? *hunt->documents : store_all_documents(hunt->arena, hunt->store);
    DocumentIds ids = {0};
    VEC_EACH (const int64_t, entry, &hunt->matching) {
        int64_t id = *entry >> POSITION_BITS;
        if ((!ids.count || *VEC_LAST(&ids) != id) &&
            (!hunt->documents || graph_has_id(hunt->documents, id)))
            VEC_PUSH(hunt->arena, &ids, id);
    }
    return ids;
}

/* Among equals, the newest document's entries come first. */
static int most_popular_first(const void *left, const void *right)
{
    const Lead *a = left, *b = right;
    if (a->popularity != b->popularity)
        return a->popularity > b->popularity ? -1 : 1;
    if (a->document_id != b->document_id)
        return a->document_id > b->document_id ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

Leads leads_find(Arena *arena, Store *store, const DocumentIds *documents, const Strs *words)
{
    Hunt hunt = {arena, store, documents, words != NULL};
    if (words)
        find_matching(&hunt, words);
    DocumentIds citing = citing_documents(&hunt);
    bool is_many = citing.count > MOST_DOCUMENTS_READ;
    if (is_many)
        add_most_shared(&hunt);
    for (size_t read = 0; read < citing.count && !(is_many && hunt.leads.count >= ENOUGH_LEADS);
         read++)
        add_entries_of(&hunt, citing.items[citing.count - 1 - read]);
    if (hunt.leads.count)
        qsort(hunt.leads.items, hunt.leads.count, sizeof(Lead), most_popular_first);
    return hunt.leads;
}

/* The table of scopes, the filters, and the budget that the scopes spend. */
#include "tools/search/search.h"

#include "base/utf8.h"
#include "doc/headings.h"
#include "doc/roles.h"
#include "store/handles.h"
#include "text/url_secrets.h"
#include "tools/arguments.h"
#include "tools/reply/echo.h"
#include "tools/reply/read_on.h"
#include "tools/search/each.h"
#include "tools/search/online.h"
#include "tools/search/reply.h"
#include "tools/search/unread.h"

enum {
    DEFAULT_LIMIT = 3,
    DEFAULT_SENTENCES = 2,
    MOST_LABELS_LISTED = 40,
    ECHO_BYTES = 120,
    OMISSION_TOKENS = 24, /* kept back for saying what did not fit */
};

typedef struct {
    const char *name;
    bool once_a_document;
    bool takes_role, takes_source;
    void (*answer)(Search *search, const Strs *queries);
    void (*list)(Search *search); /* without queries; NULL if it needs some */
    bool (*ask_online)(Search *search, const Strs *queries, Error *err); /* in place of both */
} Scope;

static const Scope SCOPES[] = {
    {"passages", false, true, true, search_reply_hits, NULL},
    {"papers", true, true, true, search_reply_hits, search_reply_documents},
    {"each", false, true, true, search_each_document, NULL},
    {"unread", false, false, true, search_unread_matching, search_unread_all},
    {"online", .ask_online = search_online},
};

static const Scope *find_scope(Str name)
{
    for (size_t i = 1; i < COUNT_OF(SCOPES); i++)
        if (str_equal(name, str_from(SCOPES[i].name)))
            return &SCOPES[i];
    return &SCOPES[0];
}

/* Without blank ones or repeats. */
static Strs read_queries(const ToolCall *call)
{
    const json_t *given = json_object_get(call->arguments, "queries");
    Strs queries = {0};
    Map seen = {0};
    for (size_t i = 0; i < json_array_size(given); i++) {
        Str query = utf8_collapse_spaces(call->arena, json_str(json_array_get(given, i)));
        if (query.len && map_add(call->arena, &seen, query))
            VEC_PUSH(call->arena, &queries, query);
    }
    return queries;
}

static bool read_role(const ToolCall *call, Role *role, Error *err)
{
    Str name = str_trim(argument_text(call->arguments, "role"));
    *role = roles_named(call->arena, name);
    if (*role != ROLE_NONE || name.len == 0)
        return true;
    Buf roles = buf_new(call->arena);
    for (size_t i = 0; i < ROLE_COUNT; i++)
        buf_add_part(&roles, S(", "), str_from(ROLE_NAMES[i]));
    return FAIL(err, ERROR_USAGE, "There is no role \"%.*s\". Use one of: %s.",
                STR_ARG(echo_plain(call->arena, name, ECHO_BYTES)), roles.ptr);
}

static bool fail_on_source(Search *search, Str source, Error *err)
{
    Arena *arena = search->call->arena;
    Strs labels = store_all_labels(arena, search->searcher.store);
    Buf list = buf_new(arena);
    for (size_t i = 0; i < MIN(labels.count, (size_t)MOST_LABELS_LISTED); i++)
        buf_add_part(&list, S(", "), labels.items[i]);
    if (labels.count > MOST_LABELS_LISTED)
        buf_format(&list, " and %zu more", labels.count - MOST_LABELS_LISTED);
    return FAIL(err, ERROR_NOT_FOUND,
                "No stored document has the label, URL, identifier or handle \"%.*s\". %s%.*s. "
                "%s with no query lists the documents.",
                STR_ARG(echo_plain(arena, url_mask(arena, source), ECHO_BYTES)),
                labels.count ? "Labels: " : "There are no labels", STR_ARG(buf_str(&list)),
                toolbox_spell(arena, search->call->toolbox, "scope", S("papers")).ptr);
}

static bool is_ambiguous_handle(Str source, const Error *err)
{
    return err->kind == ERROR_USAGE && str_starts_nocase(source, S(HANDLE_PREFIX));
}

static bool narrow_to_source(Search *search, Error *err)
{
    const ToolCall *call = search->call;
    Str source = str_trim(argument_text(call->arguments, "source"));
    if (source.len == 0)
        return true;
    search->searcher.is_narrowed = true;
    search->searcher.documents =
        store_documents_called(call->arena, search->searcher.store, source);
    if (search->searcher.documents.count)
        return true;
    IngestRequest request;
    StoredFile file;
    if (!toolbox_request(call->arena, call->toolbox, source, &request, err) ||
        !ingest_find_stored(call->arena, call->toolbox->library, &request.source, &file, err))
        return err->kind != ERROR_STORE && !is_ambiguous_handle(source, err) &&
               fail_on_source(search, source, err);
    VEC_PUSH(call->arena, &search->searcher.documents, file.id);
    return true;
}

static bool answer(Search *search, const Scope *scope, const Strs *queries, Error *err)
{
    Arena *arena = search->call->arena;
    search->searcher.documents = store_all_documents(arena, search->searcher.store);
    if (search->searcher.documents.count == 0) {
        search_reply_empty_library(search);
        return true;
    }
    if (!narrow_to_source(search, err))
        return false;
    if (search->searcher.role != ROLE_NONE)
        search->searcher.in_role =
            store_role_postings(arena, search->searcher.store, search->searcher.role);
    search->searcher.passage_count = store_count_passages(search->searcher.store);
    if (queries->count)
        scope->answer(search, queries);
    else
        scope->list(search);
    return true;
}

static bool ask_library(Search *search, const Scope *scope, const Strs *queries, Error *err)
{
    if (!search->searcher.store)
        return FAIL(err, ERROR_USAGE, "There is no library to search. Run without --no-store.");
    store_begin_lookup(search->searcher.store);
    bool answered = answer(search, scope, queries, err);
    if (!store_end_lookup(search->searcher.store, err))
        return false;
    VEC_EACH (const Use, use, &search->uses)
        store_touch(search->searcher.store, use->document_id, use->used_at);
    return answered;
}

bool search_add(Search *search, Budget *share, Str text)
{
    if (budget_cost(share, text) > share->left)
        return false;
    buf_add(&search->out, text);
    budget_spend(share, text);
    budget_spend(&search->budget, text);
    return true;
}

Budget search_share(const Search *search, size_t ways)
{
    size_t left = search->budget.left;
    return (Budget){UNIT_TOKENS, (left - MIN(left, (size_t)OMISSION_TOKENS)) / ways};
}

void search_add_omission(Search *search, size_t count, const char *one, const char *many)
{
    if (count == 0)
        return;
    buf_truncate(&search->out, str_trim_end(buf_str(&search->out), "\n").len);
    buf_format(&search->out, "\n\n%zu more %s did not fit; %s.", count, count == 1 ? one : many,
               read_on_raise_budget(search->call->toolbox));
}

void search_each_query(Search *search, const Strs *queries, size_t least_tokens, QueryWriter *write,
                       void *context)
{
    size_t omitted = 0;
    for (size_t done = 0; done < queries->count; done++) {
        size_t ways = MIN(queries->count - done, search_share(search, 1).left / least_tokens);
        if (ways == 0) {
            search_add_omission(search, queries->count - done, "query", "queries");
            return;
        }
        Budget share = search_share(search, ways);
        omitted += write(search, &share, queries->items[done], context);
    }
    search_add_omission(search, omitted, "hit", "hits");
}

static bool check_filter(const ToolCall *call, const Scope *scope, const char *name, bool is_taken,
                         Error *err)
{
    return is_taken || str_trim(argument_text(call->arguments, name)).len == 0 ||
           FAIL(err, ERROR_USAGE, "Scope %s cannot be narrowed by %s. Leave that out.", scope->name,
                name);
}

static bool fail_without_queries(const ToolCall *call, Error *err)
{
    bool has_role = argument_text(call->arguments, "role").len > 0;
    return FAIL(err, ERROR_USAGE,
                "There is nothing to search for. Give one or more queries, or %s to %s.",
                toolbox_spell(call->arena, call->toolbox, "scope", S("papers")).ptr,
                has_role ? "see that part of each document" : "list the library");
}

/* It works on a copy of the search, so that the reply can be written again. */
static bool write_reply(Search search, const Scope *scope, const Strs *queries, Reply *reply,
                        Error *err)
{
    search.out = buf_new(search.call->arena);
    bool answered = scope->ask_online ? scope->ask_online(&search, queries, err)
                                      : ask_library(&search, scope, queries, err);
    reply->text = str_trim(buf_str(&search.out));
    return answered;
}

bool search_run(const ToolCall *call, Reply *reply, Error *err)
{
    const Scope *scope = find_scope(argument_text(call->arguments, "scope"));
    Strs queries = read_queries(call);
    bool surveys = scope->answer == search_each_document;
    Str role = utf8_collapse_spaces(call->arena, argument_text(call->arguments, "role"));
    if (queries.count == 0 && surveys && role.len)
        VEC_PUSH(call->arena, &queries, role);
    if (queries.count == 0 && !scope->list)
        return fail_without_queries(call, err);
    if (!check_filter(call, scope, "role", scope->takes_role, err) ||
        !check_filter(call, scope, "source", scope->takes_source, err) ||
        !check_filter(call, scope, "cursor", surveys, err))
        return false;

    size_t limit = (size_t)argument_int(call->arguments, "limit");
    size_t default_limit = queries.count ? DEFAULT_LIMIT : SIZE_MAX;
    if (surveys)
        default_limit = DEFAULT_SENTENCES;
    Search search = {
        .call = call,
        .searcher = {.limit = limit ? limit : default_limit,
                     .once_a_document = scope->once_a_document},
        .budget = {UNIT_TOKENS, toolbox_max_tokens(call)},
    };
    if (!read_role(call, &search.searcher.role, err) ||
        !search_read_cursor(&search, &queries, err) ||
        !library_store(call->arena, call->toolbox->library, &search.searcher.store, err))
        return false;
    do
        if (!write_reply(search, scope, &queries, reply, err))
            return false;
    while (toolbox_shrink_budget(call, reply->text, &search.budget.left));
    return true;
}

/* The reply is a numbered list in the order of the requests, whatever order they ended in:
 *
 *     2 sources: 1 indexed, 1 failed.
 *
 *     1. indexed: url="https://example.org/moss" source="plants"
 *        Moss on Stones (page, 1,200 tokens)
 *        Preview: Moss grows on the north side of stones. …
 *     2. failed: https://example.org/fern
 *        https://example.org/fern answered HTTP 404: not found. Check the URL or identifier. */
#include "tools/add/add.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "text/tokens.h"
#include "text/url_secrets.h"
#include "tools/add/gather.h"
#include "tools/add/preview.h"
#include "tools/arguments.h"
#include "tools/reply/echo.h"

enum {
    TOKENS_ALONE = 300,
    TOKENS_IN_BATCH = 80,
    ECHO_BYTES = 160,
    MOST_LISTED_OF_MANY = 20, /* from folders and libraries; past that, only troubles are listed */
};

/* One request and how it stands. */
typedef struct {
    Str given;
    const BatchItem *item;
    BatchResult result;
} ResultLine;

Str index_echo(Arena *arena, Str source)
{
    Str line = url_mask(arena, utf8_collapse_spaces(arena, source));
    Str shown = utf8_prefix(line, ECHO_BYTES);
    return shown.len < line.len ? str_format(arena, "%.*s…", STR_ARG(shown)) : shown;
}

Str index_summary(Arena *arena, const size_t counts[BATCH_STATUS_COUNT])
{
    Buf parts = buf_new(arena);
    size_t total = 0;
    for (size_t status = 0; status < BATCH_STATUS_COUNT; status++) {
        total += counts[status];
        if (counts[status])
            buf_add_part(&parts, S(", "),
                         str_format(arena, "%zu %s", counts[status], BATCH_STATUS_NAMES[status]));
    }
    return str_format(arena, "%zu source%s: %s.", total, total == 1 ? "" : "s", parts.ptr);
}

/* The handle reads the same document as a URL that is too long, or cannot be printed as it is. */
static Str read_on_url(Arena *arena, const ResultLine *line, size_t most_tokens)
{
    const Source *source = &line->item->source;
    Str given = line->given, key = str_cut(&given, ' ');
    if (line->item->filing && regex_test(arena, "^@[\\w:./+-]{1,60}$", key) &&
        str_first(given) == '(')
        return key;
    bool can_show = source->type == SOURCE_URL && tokens_estimate(source->key) <= most_tokens &&
                    !regex_test(arena, "[\"\\\\<]", source->key) && !source->secret_url.len;
    return can_show ? source->key : line->result.handle;
}

static Str read_on_arguments(Arena *arena, const Toolbox *toolbox, const ResultLine *line,
                             size_t tokens)
{
    Buf arguments = buf_new(arena);
    buf_add(&arguments, toolbox_spell(arena, toolbox, "url", read_on_url(arena, line, tokens / 2)));
    Str label = line->item->label;
    if (label.len && tokens_estimate(label) <= tokens / 3)
        buf_add_part(&arguments, S(" "), toolbox_spell(arena, toolbox, "source", label));
    return buf_str(&arguments);
}

static bool add_document(Preview *preview, const Toolbox *toolbox, const ResultLine *line,
                         Error *err)
{
    Arena *arena = preview->arena;
    const BatchResult *result = &line->result;
    size_t tokens = preview->budget.left;
    Str arguments = read_on_arguments(arena, toolbox, line, tokens);
    buf_add(preview->out, arguments);
    budget_spend(&preview->budget, arguments);
    if (result->message.len)
        preview_add(preview, str_format(arena, "Warning: %.*s", STR_ARG(result->message)),
                    tokens / 3);
    Store *store = NULL;
    return library_store(arena, toolbox->library, &store, err) &&
           preview_add_document(preview, store, result, err);
}

static void add_line(Buf *out, const Toolbox *toolbox, const ResultLine *line, size_t number,
                     size_t tokens)
{
    Arena *scratch = arena_new();
    const BatchResult *result = &line->result;
    Preview preview = {scratch, out, {UNIT_TOKENS, tokens}, .is_roomy = tokens > TOKENS_IN_BATCH};
    Str head = str_format(scratch, "\n%zu. %s: ", number, BATCH_STATUS_NAMES[result->status]);
    buf_add(out, head);
    budget_spend(&preview.budget, head);
    Error err;
    if (result->status != BATCH_INDEXED && result->status != BATCH_CACHED) {
        preview_add_inline(&preview, index_echo(scratch, line->given), tokens / 2);
        preview_add(&preview, result->message, tokens);
    } else if (!add_document(&preview, toolbox, line, &err)) {
        preview_add(&preview, str_format(scratch, "No preview: %s", err.message), tokens / 2);
    }
    arena_free(scratch);
}

static void add_advice(Buf *out, const BatchOrder *order, const size_t *counts)
{
    if (counts[BATCH_PENDING])
        buf_format(out, "\n\nPending work goes on. Make the same call again%s to get its result.",
                   order->force || order->ttl_ms < DEFAULT_TTL_MS ? ", without force or ttl," : "");
    if (counts[BATCH_INDEXED] || counts[BATCH_CACHED])
        buf_add(out, S("\n\nFind passages with ctx_search (queries, and source to narrow it to a "
                       "label or url), or read with ctx_url_read (url, and section or query)."));
}

static bool is_trouble(const BatchResult *result)
{
    return result->message.len > 0;
}

static Str write_reply(const ToolCall *call, const Gathering *gathering, const Batch *batch,
                       size_t tokens)
{
    size_t count = gathering->names.count, listed = 0, unlisted_troubles = 0;
    bool is_many = gathering->has_expanded && count > MOST_LISTED_OF_MANY;
    size_t counts[BATCH_STATUS_COUNT] = {0};
    Buf list = buf_new(call->arena);
    for (size_t i = 0; i < count; i++) {
        ResultLine line = {gathering->names.items[i], &gathering->order.items.items[i],
                           batch_result(batch, i)};
        counts[line.result.status]++;
        if (!is_many || (is_trouble(&line.result) && listed++ < MOST_LISTED_OF_MANY))
            add_line(&list, call->toolbox, &line, i + 1, tokens / count);
        else
            unlisted_troubles += is_trouble(&line.result);
    }
    if (unlisted_troubles)
        buf_format(&list, "\n\n%zu more failed or have warnings; \"lectern add\" lists them all.",
                   unlisted_troubles);
    VEC_EACH (const Str, remark, &gathering->remarks)
        buf_format(&list, "\n\n%.*s",
                   STR_ARG(echo_escaped(call->arena, *remark, 2 * (size_t)ECHO_BYTES)));
    add_advice(&list, &gathering->order, counts);
    return str_format(call->arena, "%s\n%s", index_summary(call->arena, counts).ptr, list.ptr);
}

/* A request without a label of its own takes the call's. */
static void add_request(const ToolCall *call, const json_t *request, Gathering *gathering)
{
    Str label = argument_text(request, "source");
    gather_source(gathering, argument_text(request, "url"),
                  label.len ? label : argument_text(call->arguments, "source"));
}

bool index_run(const ToolCall *call, Reply *reply, Error *err)
{
    Gathering gathering = gather_begin(call->arena, call->toolbox, call->task, call->arguments);
    const Strs *names = &gathering.names;
    const json_t *requests = json_object_get(call->arguments, "requests");
    for (size_t i = 0; i < json_array_size(requests); i++)
        add_request(call, json_array_get(requests, i), &gathering);
    if (names->count == 0 && argument_text(call->arguments, "url").len)
        add_request(call, call->arguments, &gathering);
    if (names->count == 0)
        return FAIL(err, ERROR_USAGE,
                    "Nothing to index. Give url, or requests such as "
                    "[{\"url\": \"https://example.org\", \"source\": \"a label\"}].");

    Batch *batch = batch_start(call->arena, call->toolbox->library, &gathering.order, err);
    if (!batch || !batch_wait(batch, call->deadline, call->task, err))
        return false;

    BatchResult first = batch_result(batch, 0);
    bool has_failed = first.status == BATCH_FAILED || first.status == BATCH_UNTRIED;
    if (json_array_size(requests) == 0 && names->count == 1 && has_failed)
        return FAIL(err, ERROR_BAD_INPUT, "Indexing %s failed. %.*s",
                    str_c(call->arena, index_echo(call->arena, names->items[0])),
                    STR_ARG(first.message));
    size_t tokens = names->count == 1 ? TOKENS_ALONE : TOKENS_IN_BATCH * names->count;
    do
        reply->text = write_reply(call, &gathering, batch, tokens);
    while (toolbox_shrink_budget(call, reply->text, &tokens));
    return true;
}

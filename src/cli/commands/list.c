/* lectern list: a line for each stored document. */
#include "cli/command.h"
#include "cli/terminal.h"
#include "doc/work.h"
#include "store/labels.h"
#include "writers/json.h"

static const char *const FORMAT_NAMES[] = {"text", "json"};

static Str as_json(Arena *arena, const Listing *listing, const Strs *labels)
{
    const StoredFile *file = &listing->file;
    Document head = {listing->kind, listing->engine, .work = listing->work,
                     .pages = listing->pages};
    head.work.url = file->url;
    json_t *object = json_write_head(arena, &head);
    json_object_set_new(object, "handle", json_from_str(file->handle));
    if (listing->arxiv_version)
        json_object_set_new(object, "arxiv_version", json_integer(listing->arxiv_version));
    json_object_set_new(object, "fetched", json_from_str(clock_date(arena, file->fetched_at)));
    json_object_set_new(object, "labels", json_from_strs(labels));
    return json_print(arena, object);
}

static Str as_text(Arena *arena, const Listing *listing, const Strs *labels)
{
    const StoredFile *file = &listing->file;
    Buf line = buf_new(arena);
    buf_format(&line, "%s  %-8s %-6s  %s", file->handle.ptr, KIND_NAMES[listing->kind],
               listing->engine ? ENGINE_NAMES[listing->engine] : "",
               clock_date(arena, file->fetched_at).ptr);
    buf_add_part(&line, S("  "), work_shown_title(arena, &listing->work));
    if (listing->arxiv_version)
        buf_format(&line, " (arXiv v%d)", listing->arxiv_version);
    else if (listing->work.year)
        buf_format(&line, " (%d)", listing->work.year);
    if (listing->work.imported.len && listing->work.key.len)
        buf_format(&line, "  @%.*s", STR_ARG(listing->work.key));
    if (listing->citers)
        buf_format(&line, "  cited by %zu", listing->citers);
    buf_add_part(&line, S("  "), file->url.len ? file->url : file->name);
    VEC_EACH (const Str, label, labels)
        buf_format(&line, "  [%.*s]", STR_ARG(*label));
    return buf_str(&line);
}

static bool run(const Invocation *invocation, Error *err)
{
    Arena *arena = invocation->arena;
    int is_json = 0, order = 0;
    Str label = str_trim(json_member_str(invocation->flags.values, "source"));
    Listings listings = {0};
    Store *store = NULL;
    if (!flags_choice(arena, &invocation->flags, "format", FORMAT_NAMES, COUNT_OF(FORMAT_NAMES),
                      &is_json, err) ||
        !flags_choice(arena, &invocation->flags, "sort", LIST_ORDER_NAMES, ORDER_COUNT, &order,
                      err) ||
        !command_list_library(invocation, (ListRequest){label, (ListOrder)order}, &listings, err) ||
        !library_store(arena, invocation->toolbox->library, &store, err))
        return false;
    if (listings.count == 0 && label.len)
        return FAIL(err, ERROR_NOT_FOUND,
                    "No document has the label \"%.*s\". \"lectern list\" shows each one's labels.",
                    STR_ARG(label));
    if (listings.count == 0)
        terminal_complain("The library is empty. Whatever you read is added to it.");
    VEC_EACH (const Listing, listing, &listings) {
        Strs labels;
        if (!store_load_labels(arena, store, listing->file.id, &labels, err) ||
            !terminal_print(arena, (is_json ? as_json : as_text)(arena, listing, &labels), err))
            return false;
    }
    return true;
}

static const Flag FLAGS[] = {
    {"format", "FORMAT", "text (the default), or json with one document a line", "text json"},
    {"source", "LABEL", "Only the documents with this label"},
    {"sort", "ORDER", "added or year (the newest first), title, or cited (by stored papers)",
     "added year title cited"},
    {0},
};

static const Example EXAMPLES[] = {
    {"Every document, with its labels", ""},
    {"One project, the most cited first", "--source thesis --sort cited"},
    {"For a script", "--format json"},
    {0},
};

const Command COMMAND_LIST = {
    .name = "list",
    .operands = "",
    .summary = "List the documents in the library",
    .flags = FLAGS,
    .examples = EXAMPLES,
    .run = run,
};

/* A resource is read as ctx_url_read would read it, so a paper is its index. */
#include "mcp/resources.h"

#include "base/buf.h"
#include "base/codec.h"
#include "base/regex.h"
#include "doc/work.h"
#include "store/handles.h"
#include "store/listing.h"
#include "text/url.h"
#include "tools/toolbox.h"

#define MARKDOWN "text/markdown"

enum {
    PAGE_SIZE = 200,
    LISTED_AUTHORS = 2,
};

json_t *resources_templates(void)
{
    return json_pack("{s[{ss ss ss ss}]}", "resourceTemplates", "uriTemplate",
                     HANDLE_PREFIX "{id}/{section}", "name", "section", "description",
                     "A section, table or theorem of a stored document, by its number or name",
                     "mimeType", MARKDOWN);
}

static json_t *describe(Arena *arena, const Listing *listing)
{
    const Work *work = &listing->work;
    Buf details = buf_new(arena);
    buf_add(&details, work_authors(arena, work, LISTED_AUTHORS));
    if (work->year)
        buf_add_part(&details, S(" · "), str_format(arena, "%d", work->year));
    if (listing->arxiv_version)
        buf_add_part(&details, S(" · "), str_format(arena, "arXiv v%d", listing->arxiv_version));
    Str name = work->title.len ? work_shown_title(arena, work) : listing->file.handle;
    json_t *resource = json_pack("{so so ss}", "uri", json_from_str(listing->file.handle), "name",
                                 json_from_str(name), "mimeType", MARKDOWN);
    json_set_if_known(resource, "description", buf_str(&details));
    return resource;
}

json_t *resources_list(Arena *arena, Toolbox *toolbox, const CallRequest *request, const Task *task,
                       Error *err)
{
    (void)task;
    Str cursor = json_member_str(request->params, "cursor");
    int64_t skipped = 0;
    if (cursor.len && (!str_to_int(cursor, &skipped) || skipped < 0 || skipped > INT32_MAX)) {
        error_set(err, ERROR_USAGE, "The cursor is not valid.");
        return NULL;
    }
    Store *store = NULL;
    Listings listings = {0};
    ListRequest page = {.order = ORDER_ADDED, .skipped = (size_t)skipped, .most = PAGE_SIZE + 1};
    if (!library_store(arena, toolbox->library, &store, err) ||
        (store && !store_list(arena, store, page, &listings, err)))
        return NULL;
    json_t *resources = json_array(), *result = json_pack("{so}", "resources", resources);
    for (size_t i = 0; i < MIN(listings.count, (size_t)PAGE_SIZE); i++)
        json_array_append_new(resources, describe(arena, &listings.items[i]));
    if (listings.count > PAGE_SIZE)
        json_set_if_known(result, "nextCursor",
                          str_format(arena, "%lld", (long long)skipped + PAGE_SIZE));
    return result;
}

json_t *resources_read(Arena *arena, Toolbox *toolbox, const CallRequest *request, const Task *task,
                       Error *err)
{
    Str uri = json_member_str(request->params, "uri");
    Match parts;
    if (!regex_find(arena, "^(" HANDLE_PREFIX "[0-9a-f]+)(?:/(.*))?$", uri, &parts)) {
        error_set(err, ERROR_NOT_FOUND,
                  "There is no such resource. Each is " HANDLE_PREFIX "ID or " HANDLE_PREFIX
                  "ID/SECTION.");
        return NULL;
    }
    json_t *arguments =
        json_own(arena, json_pack("{so so sI}", "url", json_from_str(parts.groups[1]), "section",
                                  json_from_str(url_decode(arena, parts.groups[2])), "max_tokens",
                                  (json_int_t)request->limit.tokens));
    Reply reply;
    if (!tools_call(arena, toolbox, tools_find(S("ctx_url_read")), arguments, request->limit, task,
                    &reply, err))
        return NULL;
    json_t *contents = json_pack("[{so ss so}]", "uri", json_from_str(uri), "mimeType", MARKDOWN,
                                 "text", json_from_str(reply.text));
    VEC_EACH (const Picture, picture, &reply.pictures)
        json_array_append_new(
            contents, json_pack("{so ss so}", "uri", json_from_str(uri), "mimeType", "image/png",
                                "blob", json_from_str(codec_base64_encode(arena, picture->png))));
    return json_pack("{so}", "contents", contents);
}

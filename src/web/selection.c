/* What is done to the documents that a form names, each in a field `d`. */
#include "web/pages.h"

#include "base/limits.h"
#include "store/handles.h"
#include "store/labels.h"
#include "store/removal.h"
#include "writers/bibliography/bibliography.h"
#include "writers/bibliography/keys.h"

/* All must be there, so that a change is made to all or none. */
static bool find_selected(const Visit *visit, Store **store, DocumentIds *ids, Error *err)
{
    Strs selected = json_strs(visit->arena, json_object_get(visit->fields, "d"));
    if (!selected.count)
        return FAIL(err, ERROR_USAGE, "No document is selected.");
    if (!visit_store(visit, store, err))
        return false;
    VEC_EACH (const Str, digits, &selected) {
        int64_t id = 0;
        if (visit_is_handle(visit, *digits) &&
            !store_resolve_handle(visit->arena, *store, *digits, &id, err))
            return false;
        if (!id)
            return FAIL(err, ERROR_NOT_FOUND, "One of the documents is no longer in the library.");
        VEC_PUSH(visit->arena, ids, id);
    }
    return true;
}

static bool go_back(const Visit *visit, WebReply *reply)
{
    *reply = (WebReply){STATUS_SEE_OTHER, .location = visit_next(visit)};
    return true;
}

bool label_selection(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    (void)parts;
    Str unwanted = visit_field(visit, "unlabel"),
        label = unwanted.len ? unwanted : visit_field(visit, "label");
    if (!label.len || label.len > LIMIT_LABEL_BYTES)
        return FAIL(err, ERROR_USAGE, "A label needs a name, of at most %d bytes.",
                    LIMIT_LABEL_BYTES);
    Store *store = NULL;
    DocumentIds ids = {0};
    if (!find_selected(visit, &store, &ids, err))
        return false;
    VEC_EACH (const int64_t, id, &ids)
        if (!(unwanted.len ? store_remove_label : store_add_label)(store, *id, label, err))
            return false;
    return go_back(visit, reply);
}

bool remove_selection(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    (void)parts;
    Store *store = NULL;
    DocumentIds ids = {0};
    if (!find_selected(visit, &store, &ids, err))
        return false;
    VEC_EACH (const int64_t, id, &ids)
        if (!store_remove(store, *id, err))
            return false;
    return store_erase(store, err) && go_back(visit, reply);
}

bool export_selection(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    (void)parts;
    Arena *arena = visit->arena;
    Strs selected = json_strs(arena, json_object_get(visit->fields, "d"));
    Entries entries = {0};
    VEC_EACH (const Str, digits, &selected) {
        Reading reading;
        if (!visit_open(visit, *digits, &reading, err))
            return false;
        VEC_PUSH(arena, &entries,
                 entry_from_document(arena, reading.doc, reading_date(arena, &reading)));
        VEC_LAST(&entries)->age = reading.file.id;
    }
    Entries works = keys_merge(arena, &entries);
    reply->type = "text/plain; charset=utf-8";
    reply->body = bibliography_write(arena, &works, EXPORT_BIBTEX);
    return selected.count || FAIL(err, ERROR_USAGE, "No document is selected.");
}

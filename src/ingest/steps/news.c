/* The clean-up runs in the same turn at writing, except in a batch, which does it once. */
#include "ingest/steps/news.h"

#include "base/buf.h"
#include "store/cleanup.h"

/* A reader is better served by a document that could not be stored than by none. Any other caller
 * that shares the job learns from `why_unstored` that it has failed. */
static bool go_on_unstored(Ingestion *ingestion, const Error *err)
{
    if (err->kind != ERROR_STORE)
        return false;
    ingestion->why_unstored = str_copy(ingestion->arena, str_from(err->message));
    if (!ingestion->update.doc) /* only the time of a check is lost */
        return true;
    Buf notice = buf_new(ingestion->arena);
    buf_add(&notice, ingestion->reading.notice);
    buf_add_part(&notice, S(" "), S("This reading was not stored."));
    buf_add_part(&notice, S(" "), ingestion->why_unstored);
    ingestion->reading.notice = buf_str(&notice);
    if (ingestion->reading.file.id == 0)
        ingestion->store = NULL;
    return true;
}

bool news_store(Ingestion *ingestion, Error *err)
{
    if (!ingestion->store || !ingestion->has_news)
        return true;
    StoreUpdate *update = &ingestion->update;
    update->file = ingestion->reading.file;
    update->file.used_at = clock_wall_ms();
    update->parse = ingestion->reading.parse;
    Turn writing = library_write_turn(ingestion->library);
    bool ok = task_check(ingestion->task, err) && gate_enter(&writing, ingestion->task, err) &&
              store_apply(ingestion->arena, ingestion->store, update, err);
    if (ok && !ingestion_is_in_batch(ingestion))
        store_clean_up(ingestion->store, update->file.used_at);
    gate_leave(&writing);
    if (!ok)
        return go_on_unstored(ingestion, err);
    ingestion->reading.file = update->file;
    ingestion->reading.parse = update->parse;
    return true;
}

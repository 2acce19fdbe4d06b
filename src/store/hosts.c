/* A host has a row only while it has a published pace, or after it has refused a request. */
#include "store/hosts.h"

#include "base/clock.h"
#include "store/db.h"

static HostRecord load(Store *store, Str host)
{
    HostRecord record = {0};
    Row row = QUERY(store,
                    "SELECT asked_at, burst, refused_at, rest_ms, status, refusals FROM hosts"
                    " WHERE name = ?",
                    TEXT(host));
    while (row_next(&row)) {
        record.asked_at = row_int(&row);
        record.burst = row_count(&row, INT16_MAX);
        record.refused_at = row_int(&row);
        record.rest_ms = row_int(&row);
        record.status = row_count(&row, INT16_MAX);
        record.refusals = row_count(&row, INT16_MAX);
    }
    return record;
}

bool store_find_host(Store *store, Str host, HostRecord *record)
{
    Error ignored;
    *record = load(store, host);
    return db_finish(store, &ignored);
}

bool store_revise_host(Store *store, Str host, HostChange *change, void *argument)
{
    Error ignored;
    db_begin_write(store);
    RUN(store, "DELETE FROM hosts WHERE max(asked_at, refused_at) < ?",
        INT(clock_wall_ms() - DAY_MS));
    HostRecord record = load(store, host);
    if (store->failure == SQLITE_OK)
        change(&record, argument);
    RUN(store,
        "INSERT OR REPLACE INTO hosts (name, asked_at, burst, refused_at, rest_ms, status,"
        " refusals) VALUES (?, ?, ?, ?, ?, ?, ?)",
        TEXT(host), INT(record.asked_at), INT(record.burst), INT(record.refused_at),
        INT(record.rest_ms), INT(record.status), INT(record.refusals));
    return db_commit(store, &ignored);
}

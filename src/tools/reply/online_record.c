/* A count of 0 is left out, since a service that does not count gives the same. */
#include "tools/reply/online_record.h"

#include "base/buf.h"
#include "doc/work.h"
#include "store/graph/graph.h"
#include "tools/reply/echo.h"
#include "tools/reply/read_on.h"

enum {
    TITLE_MOST_BYTES = 240,
    DETAIL_MOST_BYTES = 100,
    LISTED_AUTHORS = 3,
};

/* Also notes a retraction that only the library knows of. A library that cannot be read holds
 * nothing, which spoils no answer of a service. */
static Str stored_address(Arena *arena, Store *store, Work *work)
{
    Error ignored;
    Str address = {0};
    store_begin_lookup(store);
    Identity identity = graph_identify(graph_open(arena, store), work);
    work->is_retracted = identity.work.is_retracted;
    if (identity.document_id) {
        Holding holding = store_load_holding(arena, store, identity.document_id);
        address = read_on_address(&holding);
    }
    return store_end_lookup(store, &ignored) ? address : S("");
}

RecordLine online_record_line(Arena *arena, Store *store, const Record *record)
{
    Work copy = record->work;
    Work *work = &copy;
    const Str dot = S(" · ");
    Str stored = store ? stored_address(arena, store, work) : S("");
    Buf details = buf_new(arena);
    buf_add(&details,
            echo_plain(arena, work_authors(arena, work, LISTED_AUTHORS), DETAIL_MOST_BYTES));
    if (work->year)
        buf_add_part(&details, dot, str_format(arena, "%d", work->year));
    buf_add_part(&details, dot, echo_plain(arena, work->venue, DETAIL_MOST_BYTES));
    if (record->citations > 0)
        buf_add_part(&details, dot,
                     str_format(arena, "%lld citation%s", (long long)record->citations,
                                record->citations == 1 ? "" : "s"));
    if (stored.len)
        buf_add_part(&details, dot, S("in the library"));
    return (RecordLine){echo_plain(arena, work_shown_title(arena, work), TITLE_MOST_BYTES),
                        buf_str(&details), stored.len ? stored : work_url(arena, work)};
}

/* A page of a b-tree, by SQLite's file format (sqlite.org/fileformat2.html#b_tree_pages):
 *
 *     | header | offsets of the cells | gap | cells, and a chain of free blocks among them |
 *
 * The cells of an interior page each start with the number of a child page. Numbers are big-endian.
 */
#include "store/gaps.h"

#include "store/db.h"

enum {
    INTERIOR_INDEX = 2,
    INTERIOR_TABLE = 5,
    LEAF_INDEX = 10,
    LEAF_TABLE = 13,
};

/* Offsets in the header, and sizes. */
enum {
    FIRST_FREE_BLOCK_AT = 1,
    CELL_COUNT_AT = 3,
    CELLS_START_AT = 5,
    LAST_CHILD_AT = 8,
    LEAF_HEADER_BYTES = 8,
    INTERIOR_HEADER_BYTES = 12,
    FREE_BLOCK_HEADER_BYTES = 4, /* where the next one is, and its own size */
};

typedef struct {
    Arena *arena;
    Store *store;
    VEC(size_t) pending; /* page numbers, from 1 */
    unsigned char *page;
    size_t page_size;
    bool is_changed;
} Wipe;

/* 0 outside the page. */
static size_t number_at(const Wipe *wipe, size_t offset, size_t bytes)
{
    size_t number = 0;
    for (size_t i = 0; i < bytes && offset + bytes <= wipe->page_size; i++)
        number = number << 8U | wipe->page[offset + i];
    return number;
}

static void zero(Wipe *wipe, size_t start, size_t end)
{
    for (size_t i = start; i < end && end <= wipe->page_size; i++) {
        wipe->is_changed |= wipe->page[i] != 0;
        wipe->page[i] = 0;
    }
}

static void zero_free_blocks(Wipe *wipe, size_t cells_start)
{
    size_t least = cells_start;
    for (size_t at = number_at(wipe, FIRST_FREE_BLOCK_AT, 2); at && at >= least;
         at = number_at(wipe, at, 2)) {
        zero(wipe, at + FREE_BLOCK_HEADER_BYTES, at + number_at(wipe, at + 2, 2));
        least = at + FREE_BLOCK_HEADER_BYTES;
    }
}

/* Also notes the page's children. */
static void zero_unused_room(Wipe *wipe)
{
    int type = wipe->page[0];
    bool is_interior = type == INTERIOR_INDEX || type == INTERIOR_TABLE;
    if (!is_interior && type != LEAF_INDEX && type != LEAF_TABLE) {
        db_fail(wipe->store, SQLITE_CORRUPT, sqlite3_errstr(SQLITE_CORRUPT));
        return;
    }
    size_t offsets_start = is_interior ? INTERIOR_HEADER_BYTES : LEAF_HEADER_BYTES;
    size_t offsets_end = offsets_start + 2 * number_at(wipe, CELL_COUNT_AT, 2);
    size_t cells_start = number_at(wipe, CELLS_START_AT, 2);
    zero(wipe, offsets_end, cells_start ? cells_start : wipe->page_size);
    zero_free_blocks(wipe, cells_start);
    if (!is_interior)
        return;
    VEC_PUSH(wipe->arena, &wipe->pending, number_at(wipe, LAST_CHILD_AT, 4));
    for (size_t at = offsets_start; at < offsets_end; at += 2)
        VEC_PUSH(wipe->arena, &wipe->pending, number_at(wipe, number_at(wipe, at, 2), 4));
}

static void wipe_page(Wipe *wipe, size_t number)
{
    sqlite3_file *file = db_file(wipe->store);
    int size = (int)wipe->page_size;
    sqlite3_int64 offset = ((sqlite3_int64)number - 1) * size;
    wipe->is_changed = false;
    db_note(wipe->store, file->pMethods->xRead(file, wipe->page, size, offset));
    if (wipe->store->failure == SQLITE_OK)
        zero_unused_room(wipe);
    if (wipe->is_changed)
        db_note(wipe->store, file->pMethods->xWrite(file, wipe->page, size, offset));
}

/* Only a damaged tree could lead to more pages than the file has. */
void gaps_wipe(Store *store)
{
    Wipe wipe = {arena_new(), store};
    wipe.page_size = (size_t)row_only_int(db_query(store, "PRAGMA page_size", NULL));
    wipe.page = NEW_ARRAY(wipe.arena, unsigned char, wipe.page_size);
    int64_t pages_left = row_only_int(db_query(store, "PRAGMA page_count", NULL));
    Row roots = db_query(store, "SELECT rootpage FROM sqlite_schema WHERE rootpage > 0", NULL);
    while (row_next(&roots))
        VEC_PUSH(wipe.arena, &wipe.pending, (size_t)row_int(&roots));
    while (wipe.pending.count && pages_left-- > 0 && store->failure == SQLITE_OK)
        wipe_page(&wipe, wipe.pending.items[--wipe.pending.count]);
    (void)sqlite3_db_release_memory(store->db); /* its cache has the pages as they were */
    arena_free(wipe.arena);
}

/* Two versions are in order if arXiv numbers both, or if their years differ. Of any others it is
 * not known which is the later, and then nothing says so. */
#include "store/graph/versions.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "refs/match.h"
#include "store/db.h"
#include "store/graph/graph.h"

enum {
    MOST_VERSIONS = 20,
    VENUE_BYTES = 60,
};

static int year_of(const Holding *holding)
{
    return holding->revised_year ? holding->revised_year : holding->work.year;
}

/* Above 0 if `a` is known to be the later, and below 0 if `b` is. */
static int compare_versions(const Holding *a, const Holding *b)
{
    if (a->arxiv_version && b->arxiv_version)
        return a->arxiv_version - b->arxiv_version;
    return year_of(a) && year_of(b) ? year_of(a) - year_of(b) : 0;
}

static bool comes_after(const Holding *a, const Holding *b)
{
    int order = compare_versions(a, b);
    return order ? order > 0 : a->id > b->id;
}

Str versions_label(Arena *arena, const Holding *holding)
{
    if (holding->arxiv_version)
        return str_format(arena, "arXiv v%d", holding->arxiv_version);
    Str venue = utf8_prefix(holding->work.venue, VENUE_BYTES);
    Str year = holding->work.year ? str_format(arena, "%d", holding->work.year) : S("");
    Buf label = buf_new(arena);
    buf_add(&label, venue.len ? venue : holding->name);
    if (venue.len < holding->work.venue.len)
        buf_add(&label, S("…"));
    if (!str_contains(buf_str(&label), year))
        buf_add_part(&label, S(" "), year);
    return label.len ? buf_str(&label) : holding->handle;
}

static void add_others(Arena *arena, Store *store, const Holding *holding, Versions *versions)
{
    Row row = QUERY(store,
                    "SELECT DISTINCT other.document_id FROM work_keys own INDEXED BY own_keys"
                    " CROSS JOIN work_keys other USING (key) CROSS JOIN documents d"
                    " WHERE own.document_id = ?1 AND own.position < 0 AND other.position = -1"
                    " AND d.id = other.document_id AND d.id <> ?1 AND NOT superseded LIMIT ?2",
                    INT(holding->id), INT(MOST_VERSIONS));
    while (row_next(&row)) {
        Holding other = store_load_holding(arena, store, row_int(&row));
        if (match_works(arena, &holding->work, &other.work))
            VEC_PUSH(arena, &versions->others, other);
    }
}

Versions versions_find(Arena *arena, Store *store, const Holding *holding)
{
    Versions versions = {0};
    add_others(arena, store, holding, &versions);
    VEC_EACH (const Holding, other, &versions.others) {
        if (compare_versions(other, holding) > 0 &&
            (!versions.later.id || comes_after(other, &versions.later)))
            versions.later = *other;
        if (comes_after(holding, other) &&
            (!versions.earlier.id || comes_after(other, &versions.earlier)))
            versions.earlier = *other;
    }
    if (holding->arxiv_version || versions.others.count)
        versions.label = versions_label(arena, holding);
    return versions;
}

Holding versions_to_compare(Arena *arena, Store *store, int64_t document_id,
                            const Versions *versions)
{
    if (versions->earlier.id)
        return versions->earlier;
    int64_t id = row_only_int(
        QUERY(store, "SELECT max(id) FROM documents WHERE replaced_by = ?", INT(document_id)));
    return id ? store_load_holding(arena, store, id) : (Holding){0};
}

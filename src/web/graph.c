/* The graph's page has the papers and their citations as data, which graph.js lays out for the
 * window. */
#include "web/pages.h"

#include "doc/work.h"
#include "search/unread.h"
#include "store/listing.h"
#include "tools/reply/room_link.h"

enum {
    MOST_PAPERS = 1500,
    MOST_UNREAD = 12,
    MOST_LABELS = 300,
};

/* A paper's `cites` are places in the list. */
static json_t *papers_of(Arena *arena, Store *store, const Listings *listings)
{
    Map places = {0};
    for (size_t i = 0; i < listings->count; i++)
        *map_slot(arena, &places,
                  str_format(arena, "%lld", (long long)listings->items[i].file.id)) = i;
    Graph *graph = graph_open(arena, store);
    json_t *papers = json_own(arena, json_array());
    VEC_EACH (const Listing, listing, listings) {
        const Work *work = &listing->work;
        json_t *cites = json_array();
        DocumentIds cited = graph_citations_of(graph, listing->file.id);
        VEC_EACH (const int64_t, id, &cited) {
            const size_t *place = map_find(&places, str_format(arena, "%lld", (long long)*id));
            if (place)
                json_array_append_new(cites, json_integer((json_int_t)*place));
        }
        const Authors *names = work_creators(work);
        json_array_append_new(
            papers, json_pack("{so so so si so}", "link",
                              json_from_str(room_link_to_document(arena, listing->file.handle)),
                              "title", json_from_str(work_shown_title(arena, work)), "name",
                              json_from_str(names->count ? names->items[0].family : work->title),
                              "year", work->year, "cites", cites));
    }
    return papers;
}

static json_t *cards_of_unread(Arena *arena, Store *store, Str label)
{
    DocumentIds chosen = label.len ? store_documents_called(arena, store, label) : (DocumentIds){0};
    Unreads works = unread_find(arena, store, label.len ? &chosen : NULL, S(""), MOST_UNREAD);
    json_t *cards = json_array();
    VEC_EACH (Unread, unread, &works) {
        unread->work.title = unread->work.title.len ? unread->work.title : unread->raw;
        json_t *card = card_of_work(arena, &unread->work);
        json_set_if_known(
            card, "citers",
            str_format(arena, "%s%zu", unread->is_estimate ? "about " : "", unread->citers));
        json_array_append_new(cards, card);
    }
    return cards;
}

bool graph_page(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    (void)parts;
    Arena *arena = visit->arena;
    Str label = visit_field(visit, "label");
    Store *store = NULL;
    Listings listings = {0}, papers = {0};
    if (!visit_store(visit, &store, err) ||
        !store_list(arena, store, (ListRequest){label, ORDER_CITED, .most = MOST_PAPERS}, &listings,
                    err))
        return false;
    VEC_EACH (const Listing, listing, &listings)
        if (listing->kind == KIND_PAPER || listing->citers)
            VEC_PUSH(arena, &papers, *listing);
    store_begin_lookup(store);
    Strs labels = store_all_labels(arena, store);
    labels.count = MIN(labels.count, (size_t)MOST_LABELS);
    json_t *values = json_own(
        arena, json_pack("{ss so sb sb so so}", "title", "Graph", "papers",
                         json_from_str(json_print(arena, papers_of(arena, store, &papers))),
                         "has_papers", papers.count > 0, "is_cut", listings.count == MOST_PAPERS,
                         "unread", cards_of_unread(arena, store, label), "all_labels",
                         cards_of_labels(arena, &labels, label)));
    return store_end_lookup(store, err) && page_render(visit, "graph", json_incref(values), reply);
}

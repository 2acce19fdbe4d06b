/* Works, stored documents and labels as the values that templates show. */
#include "web/pages.h"

#include "doc/work.h"
#include "store/graph/versions.h"
#include "store/handles.h"
#include "text/url.h"
#include "writers/html/html.h"

enum {
    LISTED_AUTHORS = 4
};

json_t *card_of_work(Arena *arena, const Work *work)
{
    Buf details = buf_new(arena);
    buf_add(&details, work_authors(arena, work, LISTED_AUTHORS));
    buf_add_part(&details, S(" · "), work->venue);
    if (work->year)
        buf_add_part(&details, S(" · "), str_format(arena, "%d", work->year));
    return json_pack("{so so so sb so}", "title", json_from_str(work->title), "title_html",
                     json_from_str(html_of_marked(arena, work->title)), "details",
                     json_from_str(buf_str(&details)), "is_retracted", work->is_retracted,
                     "address", json_from_str(html_safe_url(work_url(arena, work))));
}

json_t *card_of_holding(Arena *arena, Store *store, const Holding *holding)
{
    Work work = holding->work;
    work.title = work.title.len ? work.title : holding->handle;
    json_t *card = card_of_work(arena, &work);
    json_set_if_known(card, "id", str_skip(holding->handle, S(HANDLE_PREFIX).len));
    json_set_if_known(card, "version", versions_find(arena, store, holding).label);
    json_object_set_new(card, "labels", cards_of_labels(arena, &holding->labels, S("")));
    return card;
}

json_t *cards_of_labels(Arena *arena, const Strs *labels, Str chosen)
{
    json_t *cards = json_array();
    VEC_EACH (const Str, label, labels)
        json_array_append_new(cards,
                              json_pack("{so so sb}", "name", json_from_str(*label), "encoded",
                                        json_from_str(url_encode(arena, *label, "")), "is_chosen",
                                        str_equal_nocase(*label, chosen)));
    return cards;
}

/* Both ways along the citation graph. */
#include "web/document.h"

#include "doc/work.h"
#include "search/citers.h"
#include "tools/reply/room_link.h"
#include "writers/html/html.h"

enum {
    MOST_CITERS = 20,
    MOST_SENTENCES = 3,
    MOST_ENTRIES_IDENTIFIED = 400, /* that takes too long for a book's thousands */
};

static Map ids_cited_in_part(const DocumentPage *page)
{
    Map ids = {0};
    for (size_t i = page->first; i < page->end; i++)
        VEC_EACH (const Block, block, &page->reading.doc->sections.items[i].blocks)
            VEC_EACH (const Span, span, &block->spans)
                if (span->type == SPAN_CITATION)
                    (void)map_add(page->visit->arena, &ids, span->target);
    return ids;
}

/* The last part has all entries, and any other those that it cites. */
void citations_add_entries(DocumentPage *page)
{
    Arena *arena = page->visit->arena;
    const Document *doc = page->reading.doc;
    Map cited = ids_cited_in_part(page);
    Graph *graph = graph_open(arena, page->store);
    json_t *cards = json_array();
    VEC_EACH (const Reference, entry, &doc->references) {
        if (page->end < doc->sections.count && !map_find(&cited, entry->id))
            continue;
        Identity identity = json_array_size(cards) < MOST_ENTRIES_IDENTIFIED
                                ? graph_identify(graph, &entry->work)
                                : (Identity){entry->work};
        json_t *card = json_pack(
            "{so so so so sb si}", "id", json_from_str(entry->id), "label",
            json_from_str(entry->label), "text",
            json_from_str(entry->raw.len ? entry->raw : work_describe(arena, &entry->work)),
            "address", json_from_str(html_safe_url(work_url(arena, &identity.work))),
            "is_retracted", identity.work.is_retracted, "page", entry->page);
        if (identity.document_id)
            json_set_if_known(
                card, "link",
                room_link_to_document(
                    arena, store_load_holding(arena, page->store, identity.document_id).handle));
        json_array_append_new(cards, card);
    }
    json_object_set_new(page->values, "has_entries", json_boolean(json_array_size(cards)));
    json_object_set_new(page->values, "entries", cards);
}

static json_t *card_of_citer(Arena *arena, Store *store, const Citer *citer)
{
    json_t *card = card_of_holding(arena, store, &citer->holding), *sentences = json_array();
    for (size_t i = 0; i < MIN(citer->sentences.count, (size_t)MOST_SENTENCES); i++) {
        const CitingSentence *sentence = &citer->sentences.items[i];
        json_array_append_new(
            sentences,
            json_pack("{so so}", "text_html", json_from_str(html_of_marked(arena, sentence->text)),
                      "link",
                      json_from_str(room_link_to_words(arena, citer->holding.handle, sentence->text,
                                                       sentence->page))));
    }
    json_object_set_new(card, "sentences", sentences);
    return card;
}

bool citations_add_citers(DocumentPage *page, Error *err)
{
    Arena *arena = page->visit->arena;
    Citers citers;
    if (!citers_find(arena, page->store, &page->reading.doc->work,
                     visit_number(page->visit, "citers"), MOST_CITERS, &citers, err))
        return false;
    json_t *cards = json_array();
    VEC_EACH (const Citer, citer, &citers.page)
        json_array_append_new(cards, card_of_citer(arena, page->store, citer));
    json_object_set_new(page->values, "citing", cards);
    json_object_set_new(page->values, "more_citers", json_integer(citers.next_id));
    if (citers.page.count)
        json_set_if_known(
            page->values, "citer_count",
            str_format(arena, "%s%zu", citers.is_estimate ? "about " : "", citers.papers));
    return true;
}

/* The library's page: a screenful of documents, or with a query those of that name and the best
 * passages. */
#include "web/pages.h"

#include "base/utf8.h"
#include "distill/verify.h"
#include "doc/pages.h"
#include "search/hits.h"
#include "store/listing.h"
#include "text/sentences.h"
#include "text/url.h"
#include "tools/reply/room_link.h"
#include "writers/html/html.h"

enum {
    DOCUMENTS_A_PAGE = 50,
    MOST_NAMED = 8,
    MOST_HITS = 15,
    MOST_LABELS = 300,
    SNIPPET_BYTES = 420,
};

static bool is_asked_for(const Query *query, const Term *term)
{
    VEC_EACH (const QueryTerm, asked, &query->terms)
        if (!term->is_compound && (asked->term.id == term->id ||
                                   (asked == VEC_LAST(&query->terms) && asked->term.word.len > 2 &&
                                    str_starts(term->word, asked->term.word))))
            return true;
    return false;
}

/* The sentence that has the most of the query's words. */
static Str best_sentence(const Query *query, Str text)
{
    Str best = {0};
    size_t most = 0;
    for (size_t start = 0, end = 0; start < text.len; start = end) {
        end = sentence_end(text, start);
        uint64_t stems = 0;
        TermScanner scanner = terms_scan(query->vocabulary, str_slice(text, start, end));
        for (Term term; terms_next(&scanner, &term);)
            stems |= (uint64_t)is_asked_for(query, &term) << (term.id % 64);
        size_t count = (size_t)__builtin_popcountll(stems);
        if (!best.len || count > most) {
            best = str_trim(str_slice(text, start, end));
            most = count;
        }
    }
    return best;
}

static Str snippet_html(Arena *arena, const Query *query, Str sentence)
{
    if (str_contains(sentence, S("$$")))
        return html_of_marked(arena, sentence);
    Str shown = utf8_prefix(sentence, SNIPPET_BYTES);
    Buf out = buf_new(arena);
    size_t copied = 0, dollars = 0, counted = 0;
    TermScanner scanner = terms_scan(query->vocabulary, shown);
    for (Term term; terms_next(&scanner, &term);) {
        for (; counted < term.start; counted++)
            dollars += shown.ptr[counted] == '$';
        if (term.start < copied || dollars % 2 || !is_asked_for(query, &term))
            continue;
        buf_format(&out, "%s<mark>",
                   html_of_marked(arena, str_slice(shown, copied, term.start)).ptr);
        html_escape(&out, str_slice(shown, term.start, term.end));
        buf_add(&out, S("</mark>"));
        copied = term.end;
    }
    buf_format(&out, "%s%s", html_of_marked(arena, str_skip(shown, copied)).ptr,
               shown.len < sentence.len ? " …" : "");
    return buf_str(&out);
}

static json_t *card_of_hit(Arena *arena, Store *store, const Query *query, const Hit *hit)
{
    json_t *card = card_of_holding(arena, store, &hit->holding);
    Str sentence = best_sentence(query, hit->passage.text), handle = hit->holding.handle;
    Buf place = buf_new(arena);
    buf_add(&place, hit->is_note ? S("Your note") : hit->passage.path);
    buf_add_part(&place, S(" · "),
                 pages_name(arena, &hit->holding.page_labels, hit->passage.page, 0));
    json_set_if_known(card, "place_html", html_of_marked(arena, buf_str(&place)));
    json_set_if_known(card, "snippet_html", snippet_html(arena, query, sentence));
    Str link = room_link_to_document(arena, handle);
    if (hit->is_note)
        link = str_format(arena, "%s#notes", link.ptr);
    else if (hit->passage.section.len || hit->holding.kind != KIND_PAPER)
        link = room_link_to_words(arena, handle, utf8_prefix(sentence, VERIFY_MAX_BYTES / 2),
                                  hit->passage.page);
    json_set_if_known(card, "link", link);
    return card;
}

static void add_hits(Arena *arena, Store *store, Str text, Str label, json_t *page)
{
    Searcher searcher = {store,
                         label.len ? store_documents_called(arena, store, label)
                                   : store_all_documents(arena, store),
                         .is_narrowed = label.len > 0,
                         .completes_words = true,
                         .passage_count = store_count_passages(store),
                         .limit = MOST_HITS};
    SearchQuery query = search_query(arena, &searcher, text);
    Hits hits = search_hits(arena, &searcher, &query);
    json_t *cards = json_array();
    VEC_EACH (const Hit, hit, &hits.best)
        json_array_append_new(cards, card_of_hit(arena, store, &query.parsed, hit));
    json_object_set_new(page, "hits", cards);
    json_object_set_new(page, "has_hits", json_boolean(hits.best.count));
    if (query.corrections.count)
        json_set_if_known(page, "corrected", query.parsed.text);
}

static void add_page_links(const Visit *visit, ListRequest request, size_t count, json_t *page)
{
    Arena *arena = visit->arena;
    Str query = str_format(
        arena, "/?label=%s&sort=%s&from=", str_c(arena, url_encode(arena, request.label, "")),
        LIST_ORDER_NAMES[request.order]);
    if (request.skipped)
        json_set_if_known(page, "previous",
                          str_format(arena, "%s%zu", query.ptr,
                                     request.skipped - MIN(request.skipped, request.most)));
    if (request.skipped + request.most < count)
        json_set_if_known(page, "following",
                          str_format(arena, "%s%zu", query.ptr, request.skipped + request.most));
    if (count > request.most)
        json_set_if_known(page, "range",
                          str_format(arena, "%zu–%zu of ", request.skipped + 1,
                                     MIN(count, request.skipped + request.most)));
}

static bool add_documents(const Visit *visit, Store *store, ListRequest request, Str text,
                          json_t *page, Error *err)
{
    Arena *arena = visit->arena;
    Listings listings = {0};
    DocumentIds ids = text.len ? store_find_by_name(arena, store, request.label, text, MOST_NAMED)
                               : (DocumentIds){0};
    if (!text.len && !store_list(arena, store, request, &listings, err))
        return false;
    VEC_EACH (const Listing, listing, &listings)
        VEC_PUSH(arena, &ids, listing->file.id);
    json_t *cards = json_array();
    for (size_t i = 0; i < ids.count; i++) {
        Holding holding = store_load_holding(arena, store, ids.items[i]);
        json_t *card = card_of_holding(arena, store, &holding);
        if (i < listings.count) {
            const Listing *listing = &listings.items[i];
            json_object_set_new(card, "citers", json_integer((json_int_t)listing->citers));
            json_set_if_known(
                card, "kind",
                str_equal(listing->file.content_type, S(STORED_CARD_TYPE))
                    ? S("no full text")
                    : str_from(listing->kind == KIND_PAPER ? NULL : KIND_NAMES[listing->kind]));
        }
        json_array_append_new(cards, card);
    }
    json_object_set_new(page, "documents", cards);
    json_object_set_new(page, "has_documents", json_boolean(ids.count));
    return true;
}

bool library_page(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    (void)parts;
    Arena *arena = visit->arena;
    Str text = visit_field(visit, "q");
    int order = str_lookup(visit_field(visit, "sort"), LIST_ORDER_NAMES, ORDER_COUNT);
    ListRequest request = {visit_field(visit, "label"), order < 0 ? ORDER_ADDED : (ListOrder)order,
                           (size_t)visit_number(visit, "from"), DOCUMENTS_A_PAGE};
    Store *store = NULL;
    size_t count = 0;
    if (!visit_store(visit, &store, err) || !store_count_listed(store, request.label, &count, err))
        return false;
    json_t *page = json_own(
        arena, json_pack("{ss so so sI sb sb sb}", "title", "Library", "query", json_from_str(text),
                         "label", json_from_str(request.label), "count", (json_int_t)count,
                         "is_one", count == 1, "is_empty", !count && !request.label.len,
                         str_format(arena, "by_%s", LIST_ORDER_NAMES[request.order]).ptr, true));
    store_begin_lookup(store);
    Strs labels = store_all_labels(arena, store);
    labels.count = MIN(labels.count, (size_t)MOST_LABELS);
    json_object_set_new(page, "all_labels", cards_of_labels(arena, &labels, request.label));
    bool is_listed = add_documents(visit, store, request, text, page, err);
    if (text.len)
        add_hits(arena, store, text, request.label, page);
    else
        add_page_links(visit, request, count, page);
    return store_end_lookup(store, err) && is_listed &&
           page_render(visit, "library", json_incref(page), reply);
}

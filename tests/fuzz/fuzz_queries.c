/* A query: searched for in a library, and put to a document in each mode that takes one. A second
 * part is a text to rank, quote and verify it in. */
#include "base/utf8.h"
#include "check.h"
#include "distill/quotes.h"
#include "distill/verify.h"
#include "fuzz.h"
#include "readers/text/text.h"
#include "shelf.h"

static const char *const SCOPES[] = {"passages", "papers", "each", "unread"};
static const char *const MODES[] = {"markdown", "quotes", "facts", "verify", "references"};

static void put_to_text(Arena *arena, Str query, Str text)
{
    const Document *doc = plain_text_read(arena, text);
    QuoteRequest request = {.query = query, .most = 3};
    Quotes quotes = quotes_choose(arena, doc, &(Selection){0}, &request);
    VEC_EACH (const Quote, quote, &quotes.best) {
        REQUIRE(quote->confidence >= 0 && quote->confidence <= 1);
        REQUIRE(check_is_clean(passage_text(&quote->passage)));
    }
    Verification result;
    Error err;
    if (!verify_quotation(arena, text, query, &result, &err))
        return;
    VEC_EACH (const Occurrence, place, &result.occurrences) {
        REQUIRE(place->start <= place->end && place->end <= text.len);
        REQUIRE(check_is_clean(str_slice(text, place->start, place->end)));
    }
}

void fuzz_one(Arena *arena, Str input)
{
    Str query = fuzz_part(arena, &input);
    if (input.len) {
        put_to_text(arena, fuzz_exact(arena, utf8_sanitize(arena, query)),
                    fuzz_exact(arena, utf8_sanitize(arena, input)));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(SCOPES); i++)
        shelf_call(arena, "ctx_search",
                   json_pack("{s[o] ss}", "queries", json_from_str(query), "scope", SCOPES[i]));
    for (size_t i = 0; i < COUNT_OF(MODES); i++)
        shelf_call(arena, "ctx_url_read",
                   json_pack("{ss so ss si}", "url", shelf_url(query.len), "query",
                             json_from_str(query), "mode", MODES[i], "max_tokens", 300));
}

/* A page's kind shows in the markup of the tool that made it, and in the schema.org and Open Graph
 * types that it declares. Whether it is an article is settled later, by the shape of its text. */
#include "html/survey.h"

#include "base/json.h"

enum {
    MIN_MANUAL_PERCENT = 30, /* of the page's prose, in the generator's container */
    MIN_POSTS_PERCENT = 30,  /* of the page's prose, in posts */
    MIN_PRICES = 6,          /* so many prices make a catalogue */
};

typedef enum {
    CLAIM_ARTICLE = 1 << 0,
    CLAIM_THREAD = 1 << 1,
    CLAIM_PRODUCT = 1 << 2,
} Claim;

static const struct {
    Str suffix;
    Claim claim;
} TYPES[] = {
    {STR_INIT("Article"), CLAIM_ARTICLE},
    {STR_INIT("BlogPosting"), CLAIM_ARTICLE},
    {STR_INIT("DiscussionForumPosting"), CLAIM_THREAD},
    {STR_INIT("QAPage"), CLAIM_THREAD},
    {STR_INIT("Product"), CLAIM_PRODUCT},
    {STR_INIT("ProductGroup"), CLAIM_PRODUCT},
};

static unsigned type_claim(Str type)
{
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (str_ends_nocase(type, TYPES[i].suffix))
            return TYPES[i].claim;
    return 0;
}

/* The types of the top-level items in JSON-LD. jansson bounds the depth. */
static unsigned data_claims(const json_t *data)
{
    if (!data)
        return 0;
    unsigned claims = type_claim(json_str(data));
    for (size_t i = 0; i < json_array_size(data); i++)
        claims |= data_claims(json_array_get(data, i));
    return claims | data_claims(json_object_get(data, "@type")) |
           data_claims(json_object_get(data, "@graph"));
}

static unsigned page_claims(const Survey *page)
{
    unsigned claims = 0;
    DOM_EACH (const DomNode, node, page->html) {
        if (node->tag == GUMBO_TAG_SCRIPT) {
            if (str_equal(dom_attribute(node, S("type")), S("application/ld+json")))
                claims |= data_claims(json_parse(page->arena, dom_raw_text(page->arena, node)));
        } else if (node->tag == GUMBO_TAG_META) {
            if (str_equal(dom_attribute(node, S("property")), S("og:type")))
                claims |= type_claim(dom_attribute(node, S("content")));
        } else {
            claims |= type_claim(dom_attribute(node, S("itemtype")));
        }
    }
    return claims;
}

/* The longest <h1>: the others tend to be logos and the heads of boxes. */
static DomNode *find_headline(const Survey *page)
{
    DomNode *best = NULL;
    SURVEY_EACH (node, page->body) {
        const Measure *measure = survey_of(page, node);
        if (node->tag == GUMBO_TAG_H1 && measure->text > measure->links &&
            (!best || measure->text > 2 * survey_of(page, best)->text))
            best = node;
    }
    return best;
}

static bool hint_covers(const Survey *page, Hint hint, unsigned percent)
{
    uint64_t prose = 0;
    for (DomNode *node = page->body; node < page->body->end;) {
        bool is_named = survey_has(page, node, hint);
        prose += is_named ? survey_of(page, node)->prose : 0;
        node = is_named ? node->end : survey_next(node);
    }
    return prose && survey_reaches(prose, survey_of(page, page->body)->prose, percent);
}

static size_t count_prices(const Survey *page)
{
    size_t count = 0;
    SURVEY_EACH (node, page->body)
        count += str_contains(dom_attribute(node, S("class")), S("price"));
    return count;
}

void kind_detect(Survey *page)
{
    unsigned claims = page_claims(page);
    page->headline = find_headline(page);
    page->says_article = claims & CLAIM_ARTICLE;
    if (claims & CLAIM_THREAD || hint_covers(page, HINT_POST, MIN_POSTS_PERCENT))
        page->kind = PAGE_THREAD;
    else if (hint_covers(page, HINT_MANUAL, MIN_MANUAL_PERCENT))
        page->kind = PAGE_MANUAL;
    else if (!page->says_article && (claims & CLAIM_PRODUCT || count_prices(page) >= MIN_PRICES))
        page->kind = PAGE_SHOP;
    else
        page->kind = PAGE_SECTIONS;
}

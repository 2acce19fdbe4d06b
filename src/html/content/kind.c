/* A page's kind shows in the markup of the tool that made it, and in the schema.org and Open Graph
 * types that it declares. Whether it is an article is settled later, by the shape of its text. */
#include "html/content/survey.h"

#include "base/utf8.h"
#include "html/links.h"
#include "html/page_data.h"

enum {
    MIN_MANUAL_PERCENT = 30, /* of the page's prose, in the generator's container */
    MIN_POSTS_PERCENT = 30,  /* of the page's prose, in posts */
    MAX_ADDRESS = 500,
    MAX_HEADLINE = 300,
    MIN_REPEATED_HEADLINE = 16, /* a shorter part of the title may be the name of the site */
    MAX_PRICE = 16,             /* bytes */
    MIN_PRICES = 6,             /* so many prices make a catalogue */
};

typedef enum {
    CLAIM_ARTICLE = 1 << 0,
    CLAIM_THREAD = 1 << 1,
    CLAIM_PRODUCT = 1 << 2,
    CLAIM_MANUAL = 1 << 3,
    CLAIM_PAPER = 1 << 4,
} Claim;

static const struct {
    Str suffix;
    Claim claim;
} TYPES[] = {
    {STR_INIT("ScholarlyArticle"), CLAIM_PAPER}, {STR_INIT("Article"), CLAIM_ARTICLE},
    {STR_INIT("BlogPosting"), CLAIM_ARTICLE},    {STR_INIT("DiscussionForumPosting"), CLAIM_THREAD},
    {STR_INIT("QAPage"), CLAIM_THREAD},          {STR_INIT("Product"), CLAIM_PRODUCT},
    {STR_INIT("ProductGroup"), CLAIM_PRODUCT},
};

/* Conventions in a page's own address. */
static const struct {
    Str part;
    Claim claim;
} ADDRESSES[] = {
    {STR_INIT("//forum"), CLAIM_THREAD},     {STR_INIT("/forum/"), CLAIM_THREAD},
    {STR_INIT("/forums/"), CLAIM_THREAD},    {STR_INIT("/threads/"), CLAIM_THREAD},
    {STR_INIT("/questions/"), CLAIM_THREAD}, {STR_INIT("/discussions/"), CLAIM_THREAD},
    {STR_INIT("/comments/"), CLAIM_THREAD},  {STR_INIT("showthread"), CLAIM_THREAD},
    {STR_INIT("viewtopic"), CLAIM_THREAD},   {STR_INIT("/boards/"), CLAIM_THREAD},
    {STR_INIT("//boards."), CLAIM_THREAD},   {STR_INIT("//discuss"), CLAIM_THREAD},
    {STR_INIT("//docs."), CLAIM_MANUAL},     {STR_INIT("//doc."), CLAIM_MANUAL},
    {STR_INIT("/docs/"), CLAIM_MANUAL},      {STR_INIT("/documentation/"), CLAIM_MANUAL},
    {STR_INIT("/reference/"), CLAIM_MANUAL}, {STR_INIT("/manual/"), CLAIM_MANUAL},
    {STR_INIT("/product/"), CLAIM_PRODUCT},  {STR_INIT("/collections/"), CLAIM_PRODUCT},
};

static unsigned address_claims(Str address)
{
    unsigned claims = 0;
    for (size_t i = 0; i < COUNT_OF(ADDRESSES); i++)
        if (str_contains(address, ADDRESSES[i].part))
            claims |= ADDRESSES[i].claim;
    return claims;
}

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

/* The <meta> names by which journals tell scholarly search engines of a paper. */
static bool is_citation_tag(Str name)
{
    return str_equal(name, S("citation_title")) || str_equal(name, S("citation_doi")) ||
           str_equal_nocase(name, S("prism.doi"));
}

static unsigned page_claims(const Survey *page)
{
    unsigned claims = 0;
    DOM_EACH (const DomNode, node, page->html) {
        if (page_data_is_linked(node)) {
            Arena *scratch = arena_new();
            claims |= data_claims(page_data_of(scratch, node));
            arena_free(scratch);
        } else if (node->tag == GUMBO_TAG_META) {
            if (str_equal(dom_attribute(node, S("property")), S("og:type")))
                claims |= type_claim(dom_attribute(node, S("content")));
            if (is_citation_tag(dom_attribute(node, S("name"))))
                claims |= CLAIM_PAPER;
        } else {
            claims |= type_claim(dom_attribute(node, S("itemtype")));
        }
    }
    return claims;
}

static Str find_address(const Survey *page)
{
    DOM_EACH (const DomNode, node, page->html)
        if (links_stated_address(node).len)
            return links_stated_address(node);
    return S("");
}

static DomNode *find_main(const Survey *page)
{
    DomNode *best = NULL;
    SURVEY_EACH (node, page->body)
        if (survey_has(page, node, HINT_MAIN) &&
            survey_of(page, node)->text > (best ? survey_of(page, best)->text : 0))
            best = node;
    return best;
}

/* How well a heading would do as the headline: best if the page's <title> repeats it, then by rank
 * and length, since the other <h1>s tend to be logos and the heads of boxes. */
static size_t headline_merit(const Survey *page, const DomNode *node, Str title)
{
    const Measure *measure = survey_of(page, node);
    if (!measure->text || measure->text > MAX_HEADLINE)
        return 0;
    Str words = utf8_squash(page->arena, dom_text(page->arena, node));
    if (words.len >= MIN_REPEATED_HEADLINE && str_contains(title, words))
        return (node->tag == GUMBO_TAG_H1 ? 8U : 4U) * (size_t)MAX_HEADLINE + measure->text;
    return node->tag == GUMBO_TAG_H1 && measure->text > measure->links ? measure->text : 0;
}

static DomNode *find_headline(const Survey *page)
{
    const DomNode *element = dom_find(page->html, GUMBO_TAG_TITLE);
    Str title = element ? utf8_squash(page->arena, dom_text(page->arena, element)) : S("");
    title = str_slice(title, 0, 2 * (size_t)MAX_HEADLINE);
    DomNode *best = NULL;
    size_t most = 0;
    SURVEY_EACH (node, page->body) {
        if (node->tag != GUMBO_TAG_H1 && node->tag != GUMBO_TAG_H2)
            continue;
        size_t merit = headline_merit(page, node, title);
        if (2 * merit > 3 * most) { /* a later one has to be clearly better */
            best = node;
            most = merit;
        }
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

static bool is_price(Str text)
{
    text = str_trim(text);
    if (text.len > MAX_PRICE)
        return false;
    return (str_first(text) == '$' && ascii_is_digit(str_last(text))) ||
           str_contains(text, S("€")) || str_contains(text, S("£"));
}

static size_t count_prices(const Survey *page)
{
    size_t count = 0;
    SURVEY_EACH (node, page->body) {
        bool is_set_apart =
            node->parent->tag == GUMBO_TAG_SPAN || node->parent->tag == GUMBO_TAG_DIV;
        count += is_set_apart && is_price(node->text);
    }
    return count;
}

/* WordPress plug-ins declare everything an article; the body's classes know better. */
static bool is_wordpress_page(const DomNode *body)
{
    return dom_has_class(body, S("home")) || dom_has_class(body, S("archive")) ||
           str_contains(dom_attribute(body, S("class")), S("page-id-"));
}

void kind_detect(Survey *page)
{
    page->address = str_slice(find_address(page), 0, MAX_ADDRESS);
    unsigned claims = page_claims(page) | address_claims(page->address);
    page->main = find_main(page);
    page->headline = find_headline(page);
    page->says_article = claims & CLAIM_ARTICLE && !is_wordpress_page(page->body);
    if (claims & CLAIM_PAPER)
        page->kind = PAGE_PAPER;
    else if (claims & CLAIM_THREAD || hint_covers(page, HINT_POST, MIN_POSTS_PERCENT))
        page->kind = PAGE_THREAD;
    else if (claims & CLAIM_MANUAL || hint_covers(page, HINT_MANUAL, MIN_MANUAL_PERCENT))
        page->kind = PAGE_MANUAL;
    else if (!page->says_article && (claims & CLAIM_PRODUCT || count_prices(page) >= MIN_PRICES))
        page->kind = PAGE_SHOP;
    else
        page->kind = PAGE_SECTIONS;
}

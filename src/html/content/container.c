/* Three candidates compete. A generator's container is taken at its word. The story is the element
 * whose own paragraphs hold the most prose, and wins when it has most of the page's. Otherwise the
 * content is the region: <main> or the body, narrowed while one child has nearly everything. */
#include "html/content/survey.h"

enum {
    MAIN_PERCENT = 30,           /* of the page's worth, for a landmark to be believed */
    HEADLESS_MAIN_PERCENT = 70,  /* the same, when the headline is outside it */
    NARROW_PERCENT = 92,         /* of a region's worth, for an element inside to take its place */
    PIECE_PERCENT = 15,          /* of a story's prose, for like elements to be more of it */
    WHOLE_STORY_PERCENT = 85,    /* of a named body's prose, for a story inside to be all of it */
    MIN_STORY_PROSE = 300,       /* a paragraph or two */
    STORY_PERCENT = 65,          /* of the region's prose, in a story... */
    CORE_PERCENT = 35,           /* ...and in one run of its paragraphs */
    DECLARED_STORY_PERCENT = 45, /* enough where the page says that it is an article */
    DECLARED_CORE_PERCENT = 10,  /* of such a story's prose, in one run */
    PREAMBLE_PERCENT = 50,       /* of a story, between it and the headline */
    LISTING_PERCENT = 20,     /* of the prose with teasers: a smaller story only introduces them */
    NAMED_STORY_PERCENT = 25, /* enough for an element that is also named as an article's body */
};

/* Prose counts in full, other text by half, and links by little. */
static uint64_t worth(const Survey *page, const DomNode *node)
{
    const Measure *measure = survey_of(page, node);
    return 4 * (uint64_t)measure->prose + 4 * (uint64_t)(measure->text - measure->links) +
           measure->links;
}

/* The innermost element with the hint that has nearly all the prose of the fullest one. */
static DomNode *find_hinted(const Survey *page, DomNode *root, Hint hint)
{
    DomNode *best = NULL;
    SURVEY_EACH (node, root) {
        if (!survey_has(page, node, hint) || !survey_of(page, node)->text)
            continue;
        if (!best || survey_reaches(worth(page, node), worth(page, best),
                                    dom_contains(best, node) ? NARROW_PERCENT : 100))
            best = node;
    }
    return best;
}

/* Whether an element may stand alone: the parts of a list or a table need their whole. */
static bool is_container(const DomNode *node)
{
    switch (node->tag) {
    case GUMBO_TAG_DIV:
    case GUMBO_TAG_MAIN:
    case GUMBO_TAG_ARTICLE:
    case GUMBO_TAG_SECTION:
    case GUMBO_TAG_FORM:
    case GUMBO_TAG_CENTER:
    case GUMBO_TAG_TD:
    case GUMBO_TAG_UNKNOWN:
        return true;
    default:
        return false;
    }
}

/* <main> is believed unless the page's words or prose, or its headline and much else, lie outside
 * it. */
static bool is_main_believed(const Survey *page)
{
    if (!page->main)
        return false;
    bool lacks_headline = page->headline && !survey_holds_headline(page, page->main);
    return survey_reaches(worth(page, page->main), worth(page, page->body),
                          lacks_headline ? HEADLESS_MAIN_PERCENT : MAIN_PERCENT) &&
           survey_reaches(survey_of(page, page->main)->prose, survey_of(page, page->body)->prose,
                          MAIN_PERCENT);
}

static DomNode *find_region(const Survey *page)
{
    DomNode *outer = is_main_believed(page) ? page->main : page->body;
    DomNode *region = outer;
    uint64_t whole = worth(page, outer);
    bool has_headline = survey_holds_headline(page, outer);
    if (outer == page->main && !has_headline)
        return outer;
    SURVEY_EACH (node, outer)
        if (is_container(node) && node->tag != GUMBO_TAG_TD && whole &&
            survey_reaches(worth(page, node), whole, NARROW_PERCENT) &&
            (!has_headline || survey_holds_headline(page, node)))
            region = node;
    return region;
}

static uint32_t story_prose(const Survey *page, const DomNode *node)
{
    return survey_of(page, node)->prose - survey_of(page, node)->teasers;
}

/* The prose of an element's own paragraphs: its lines, and children that are one piece of text. */
static uint32_t own_prose(const Survey *page, const DomNode *node)
{
    uint32_t prose = story_prose(page, node);
    DOM_CHILDREN (const DomNode, child, node) {
        const Measure *measure = survey_of(page, child);
        bool may_wrap =
            is_container(child) || child->tag == GUMBO_TAG_TABLE || !dom_is_block(child);
        if (may_wrap && measure->line * 2 < measure->text)
            prose -= MIN(prose, story_prose(page, child));
    }
    return prose;
}

/* The element with the most prose of its own; text between it and the headline counts against it.
 */
static DomNode *find_core(const Survey *page, DomNode *region)
{
    DomNode *best = region;
    uint64_t most = own_prose(page, region);
    uint64_t distance = 0;
    SURVEY_EACH (node, region) {
        if (node->dropped)
            continue;
        if (dom_is_text(node) && page->headline && node > page->headline)
            distance += survey_of(page, node)->text;
        uint64_t prose = is_container(node) ? own_prose(page, node) : 0;
        uint64_t score = prose ? prose * prose / (prose + distance) : 0;
        if (score > most) {
            best = node;
            most = score;
        }
    }
    return best;
}

/* Whether two elements come from one template. */
static bool are_alike(const DomNode *a, const DomNode *b)
{
    return a->tag == b->tag &&
           str_equal(dom_attribute(a, S("class")), dom_attribute(b, S("class")));
}

/* A story may be cut into like pieces, between pictures and ads, or into sections. */
static DomNode *join_pieces(const Survey *page, DomNode *piece, const DomNode *region)
{
    DomNode *story = piece;
    for (DomNode *node = piece; node != region && node->tag != GUMBO_TAG_ARTICLE;
         node = node->parent) {
        uint32_t more = 0;
        DOM_CHILDREN (const DomNode, sibling, node->parent)
            if (sibling != node && (are_alike(sibling, node) || sibling->tag == GUMBO_TAG_P))
                more += story_prose(page, sibling);
        if (survey_reaches(more, story_prose(page, story), PIECE_PERCENT))
            story = node->parent;
    }
    return story;
}

/* The element around `story` that is named as an article's body and has much more of it. */
static DomNode *widen_to_named(const Survey *page, DomNode *story, const DomNode *region)
{
    for (DomNode *node = story; node != region->parent; node = node->parent)
        if (survey_has(page, node, HINT_STORY))
            return survey_reaches(story_prose(page, story), story_prose(page, node),
                                  WHOLE_STORY_PERCENT)
                       ? story
                       : node;
    return story;
}

/* The <article> around the headline, if it has a text of its own. */
static DomNode *find_headed_article(const Survey *page, const DomNode *region)
{
    if (!survey_holds_headline(page, region))
        return NULL;
    for (DomNode *node = page->headline; node != region->parent; node = node->parent)
        if (node->tag == GUMBO_TAG_ARTICLE && story_prose(page, node) >= MIN_STORY_PROSE &&
            survey_reaches(story_prose(page, node), story_prose(page, region), NAMED_STORY_PERCENT))
            return node;
    return NULL;
}

/* An article starts soon after its headline. A run of paragraphs far below is one section. */
static bool follows_headline(const Survey *page, const DomNode *story)
{
    uint64_t between = 0;
    for (DomNode *node = page->headline ? page->headline->end : NULL; node && node < story;
         node = survey_next(node))
        between += dom_is_text(node) ? survey_of(page, node)->text : 0;
    return !survey_reaches(between, survey_of(page, story)->text, PREAMBLE_PERCENT);
}

static DomNode *find_story(const Survey *page, DomNode *region)
{
    DomNode *article = page->says_article ? find_headed_article(page, region) : NULL;
    region = article ? article : region;
    DomNode *core = find_core(page, region);
    DomNode *story = join_pieces(page, core, region);
    uint32_t own = own_prose(page, core);
    if (!page->says_article) {
        uint32_t whole = survey_of(page, region)->prose;
        bool stands_out = own >= MIN_STORY_PROSE && survey_reaches(own, whole, CORE_PERCENT) &&
                          survey_reaches(story_prose(page, story), whole, STORY_PERCENT);
        return stands_out && follows_headline(page, story) ? story : NULL;
    }
    story = widen_to_named(page, story, region);
    uint32_t prose = story_prose(page, story);
    bool is_named = survey_has(page, story, HINT_STORY);
    bool stands_out = prose >= MIN_STORY_PROSE &&
                      (is_named || survey_reaches(own, prose, DECLARED_CORE_PERCENT)) &&
                      survey_reaches(prose, story_prose(page, region),
                                     is_named ? NAMED_STORY_PERCENT : DECLARED_STORY_PERCENT);
    bool is_listing =
        !is_named && !survey_reaches(prose, survey_of(page, region)->prose, LISTING_PERCENT);
    if (is_listing)
        return NULL;
    return stands_out ? story : article;
}

/* The smallest element around all the posts, if they are most of what is said. */
static DomNode *find_thread(const Survey *page, DomNode *region)
{
    DomNode *first = NULL;
    DomNode *last = NULL;
    SURVEY_EACH (node, region) {
        if (survey_has(page, node, HINT_POST) && survey_of(page, node)->text) {
            first = first ? first : node;
            last = dom_contains(first, node) ? last : node;
        }
    }
    if (!last)
        return region;
    DomNode *thread = first;
    while (thread != region && !(dom_contains(thread, last) && is_container(thread)))
        thread = thread->parent;
    bool is_whole = survey_reaches(survey_of(page, thread)->prose, survey_of(page, region)->prose,
                                   STORY_PERCENT);
    return is_whole ? thread : region;
}

DomNode *container_choose(Survey *page)
{
    DomNode *manual = page->kind == PAGE_MANUAL ? find_hinted(page, page->body, HINT_MANUAL) : NULL;
    if (manual && survey_reaches(worth(page, manual), worth(page, page->body), MAIN_PERCENT))
        return manual;
    DomNode *region = find_region(page);
    DomNode *article = page->kind == PAGE_PAPER ? find_headed_article(page, page->body) : NULL;
    if (article)
        return article;
    if (page->kind == PAGE_THREAD)
        return find_thread(page, region);
    DomNode *story = page->kind == PAGE_SECTIONS ? find_story(page, region) : NULL;
    if (!story)
        return region;
    page->kind = PAGE_ARTICLE;
    return story;
}

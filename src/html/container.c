/* Three candidates compete. A generator's container is taken at its word. The story is the element
 * whose own paragraphs hold the most prose, and wins when it has most of the page's. Otherwise the
 * content is the region: <main> or the body, narrowed while one child has nearly everything. */
#include "html/survey.h"

enum {
    MIN_LANDMARK_PERCENT = 30,   /* of the page's prose, for <main> to be believed */
    NARROW_PERCENT = 92,         /* of a region's worth, for a child to take its place */
    STORY_PERCENT = 65,          /* of the region's prose */
    DECLARED_STORY_PERCENT = 45, /* enough where the page says that it is an article */
    NAMED_STORY_PERCENT = 30,    /* enough for an element named as an article's body */
    MIN_STORY_PROSE = 300,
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

static DomNode *find_region(const Survey *page)
{
    DomNode *region = page->body;
    DomNode *main = find_hinted(page, region, HINT_MAIN);
    if (main && survey_reaches(worth(page, main), worth(page, region), MIN_LANDMARK_PERCENT))
        return main;
    uint64_t whole = worth(page, region);
    SURVEY_EACH (node, page->body)
        if (is_container(node) && node->tag != GUMBO_TAG_TD && whole &&
            survey_reaches(worth(page, node), whole, NARROW_PERCENT) &&
            (!page->headline || dom_contains(node, page->headline)))
            region = node;
    return region;
}

/* The prose of an element's own paragraphs: its lines, and children that are one piece of text. */
static uint32_t own_prose(const Survey *page, const DomNode *node)
{
    uint32_t prose = survey_of(page, node)->prose;
    DOM_CHILDREN (const DomNode, child, node) {
        const Measure *measure = survey_of(page, child);
        if ((is_container(child) || child->tag == GUMBO_TAG_TABLE || !dom_is_block(child)) &&
            measure->line * 2 < measure->text)
            prose -= MIN(prose, measure->prose);
    }
    return prose;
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
    for (DomNode *node = piece; node != region; node = node->parent) {
        uint32_t more = 0;
        DOM_CHILDREN (const DomNode, sibling, node->parent)
            if (sibling != node && (are_alike(sibling, node) || sibling->tag == GUMBO_TAG_P))
                more += survey_of(page, sibling)->prose;
        if (node->tag == GUMBO_TAG_ARTICLE)
            break;
        if (survey_reaches(more, survey_of(page, story)->prose, 15))
            story = node->parent;
    }
    return story;
}

static DomNode *find_story(const Survey *page, DomNode *region)
{
    DomNode *best = region;
    uint32_t most = own_prose(page, region);
    SURVEY_EACH (node, region) {
        uint32_t prose = is_container(node) && !node->dropped ? own_prose(page, node) : 0;
        if (prose > most) {
            best = node;
            most = prose;
        }
    }
    uint32_t whole = survey_of(page, region)->prose;
    DomNode *named = find_hinted(page, region, HINT_STORY);
    if (named && page->says_article && dom_contains(named, best) &&
        survey_reaches(survey_of(page, named)->prose, whole, NAMED_STORY_PERCENT)) {
        DomNode *story = join_pieces(page, best, region);
        return survey_reaches(survey_of(page, story)->prose, survey_of(page, named)->prose, 85)
                   ? story
                   : named;
    }
    if (most < MIN_STORY_PROSE || !survey_reaches(most, whole, page->says_article ? 10 : 35))
        return NULL;
    DomNode *story = join_pieces(page, best, region);
    unsigned needed = page->says_article ? DECLARED_STORY_PERCENT : STORY_PERCENT;
    return survey_reaches(survey_of(page, story)->prose, whole, needed) ? story : NULL;
}

DomNode *container_choose(Survey *page)
{
    DomNode *manual = page->kind == PAGE_MANUAL ? find_hinted(page, page->body, HINT_MANUAL) : NULL;
    if (manual)
        return manual;
    DomNode *region = find_region(page);
    DomNode *story = page->kind == PAGE_SECTIONS ? find_story(page, region) : NULL;
    if (!story)
        return region;
    page->kind = PAGE_ARTICLE;
    return story;
}

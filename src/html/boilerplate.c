/* Drops elements by their hints. Names mislead (`<div class="sidebar-layout">` wraps the whole
 * page), so an element stays when it holds the page's landmarks or most of its prose. */
#include "html/survey.h"

enum {
    WRAPPER_PERCENT = 50,          /* of the page's prose */
    HEADLINE_WRAPPER_PERCENT = 15, /* enough when the headline is inside too */
    MIN_ARTICLE_PROSE = 300,       /* with less beside them, comments are the content */
    MIN_SENTENCE_AROUND = 40,      /* plain text in the line around an inline element */
};

static const uint32_t UNWANTED[] = {
    [PAGE_SECTIONS] = HINT_CHROME | HINT_ASIDE | HINT_RELATED,
    [PAGE_MANUAL] = HINT_CHROME | HINT_ASIDE,
    [PAGE_THREAD] = HINT_CHROME | HINT_ASIDE | HINT_RELATED | HINT_MEMBER,
    [PAGE_SHOP] = HINT_CHROME | HINT_ASIDE | HINT_RELATED | HINT_SHOP,
};

static bool holds_headline(const Survey *page, const DomNode *node)
{
    return page->headline && dom_contains(node, page->headline);
}

static bool is_wrapper(const Survey *page, const DomNode *node)
{
    const Measure *all = survey_of(page, page->body);
    const Measure *own = survey_of(page, node);
    if (survey_has(page, node, HINT_MAIN))
        return true;
    if (holds_headline(page, node) &&
        survey_reaches(own->text, all->text, HEADLINE_WRAPPER_PERCENT))
        return true;
    return own->prose && survey_reaches(own->prose, all->prose, WRAPPER_PERCENT) &&
           node->tag != GUMBO_TAG_FOOTER && node->tag != GUMBO_TAG_NAV;
}

/* A link or a span amid a sentence is part of it, whatever its class. */
static bool is_in_sentence(const Survey *page, const DomNode *node)
{
    const Measure *own = survey_of(page, node);
    const Measure *parent = survey_of(page, node->parent);
    return !dom_is_block(node) && own->line == own->text && own->text > 2 &&
           node->parent->tag == GUMBO_TAG_P && parent->line >= own->line + MIN_SENTENCE_AROUND;
}

/* The site's header, unlike an article's or a card's, is mostly links and has no headline. */
static bool is_site_header(const Survey *page, const DomNode *node)
{
    const Measure *own = survey_of(page, node);
    if (!survey_has(page, node, HINT_HEADER) || holds_headline(page, node))
        return false;
    if (page->headline && node < page->headline)
        return true;
    return own->links > 100 && survey_reaches(own->links, own->text, 70);
}

static void drop_comments(Survey *page)
{
    uint32_t prose = survey_of(page, page->body)->prose;
    SURVEY_EACH (node, page->body) {
        if (!survey_has(page, node, HINT_COMMENTS) || holds_headline(page, node) ||
            survey_has(page, node, HINT_STORY | HINT_MAIN) || is_in_sentence(page, node))
            continue;
        uint32_t own = survey_of(page, node)->prose;
        if (own > MIN_ARTICLE_PROSE && prose - own < MIN_ARTICLE_PROSE && !page->says_article) {
            page->kind = PAGE_THREAD;
            return;
        }
        node->dropped |= own < prose || !own;
    }
    survey_measure(page);
}

static void drop_hinted(Survey *page, uint32_t hints)
{
    SURVEY_EACH (node, page->body) {
        if (node->dropped || node == page->headline || survey_has(page, node, HINT_NOTES))
            continue;
        if (survey_has(page, node, hints) || is_site_header(page, node))
            node->dropped = !is_wrapper(page, node) && !is_in_sentence(page, node);
    }
    survey_measure(page);
}

void boilerplate_drop(Survey *page)
{
    if (page->kind != PAGE_THREAD && page->kind != PAGE_MANUAL)
        drop_comments(page);
    drop_hinted(page, UNWANTED[page->kind]);
}

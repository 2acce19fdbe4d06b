/* A teaser is a short block with a title that links elsewhere, among siblings of the same kind.
 * On a listing teasers are the content; around an article they are not. */
#include "html/content/survey.h"

enum {
    MIN_ROW = 3,           /* teasers with one parent */
    MAX_TEASER_TEXT = 600, /* a title, a few sentences and a byline */
    MIN_TITLE = 15,        /* a shorter link is a name, a date or "more" */
};

static bool leads_elsewhere(const DomNode *link)
{
    Str target = dom_attribute(link, S("href"));
    return target.len && str_first(target) != '#';
}

/* Whether a link is a heading, or wraps blocks, as a card's title does. */
static bool is_title_link(const Survey *page, const DomNode *node)
{
    const Measure *measure = survey_of(page, node);
    return node->tag == GUMBO_TAG_A && measure->text >= MIN_TITLE && leads_elsewhere(node) &&
           (dom_heading_level(node->parent) || measure->line < measure->text ||
            (node->parent->tag != GUMBO_TAG_P && node->parent->tag != GUMBO_TAG_LI &&
             survey_of(page, node->parent)->line == measure->line));
}

static bool is_card(const Survey *page, const DomNode *node, bool has_title)
{
    const Measure *measure = survey_of(page, node);
    bool is_table_part = node->tag == GUMBO_TAG_TR || node->tag == GUMBO_TAG_TD;
    if (node->tag == GUMBO_TAG_ARTICLE && node->parent->tag == GUMBO_TAG_ARTICLE)
        return has_title || page->says_article;
    return has_title && !is_table_part && !dom_heading_level(node) &&
           measure->text <= MAX_TEASER_TEXT && measure->line < measure->text;
}

void teasers_mark(Survey *page)
{
    const DomNode *body = page->body;
    bool *has_title = NEW_ARRAY(page->arena, bool, (size_t)(body->end - body));
    uint32_t *cards = NEW_ARRAY(page->arena, uint32_t, (size_t)(body->end - body));
    for (const DomNode *node = body->end - 1; node > body; node--) {
        if (node->dropped)
            continue;
        has_title[node - body] |= is_title_link(page, node);
        has_title[node->parent - body] |= has_title[node - body];
        cards[node->parent - body] += is_card(page, node, has_title[node - body]);
    }
    SURVEY_EACH (node, page->body)
        if (cards[node->parent - body] >= MIN_ROW && is_card(page, node, has_title[node - body]))
            survey_of(page, node)->hints |= HINT_TEASER;
    survey_measure(page);
}

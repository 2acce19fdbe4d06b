/* Inside the container, drops what no name gave away: forms, lists of links, repeats, and an
 * article's bylines. */
#include "html/survey.h"

#include "base/map.h"

enum {
    MAX_TRIMMED_PERCENT = 30, /* of the container's text: a larger part is the content */
    LINK_LIST_PERCENT = 80,   /* of a block's text, in links */
    MIN_REPEAT = 40,          /* shorter lines repeat by nature, as prices and labels do */
};

static bool is_minor(const Survey *page, const DomNode *root, const DomNode *node)
{
    return !survey_reaches(survey_of(page, node)->text, survey_of(page, root)->text,
                           MAX_TRIMMED_PERCENT);
}

static bool is_link_list(const Survey *page, const DomNode *node)
{
    const Measure *measure = survey_of(page, node);
    bool is_group = node->tag == GUMBO_TAG_DIV || node->tag == GUMBO_TAG_UL ||
                    node->tag == GUMBO_TAG_SECTION || node->tag == GUMBO_TAG_P;
    return is_group && measure->text && node->parent->tag != GUMBO_TAG_LI &&
           !dom_heading_level(node->parent) && node->parent->tag != GUMBO_TAG_TD &&
           survey_reaches(measure->links, measure->text, LINK_LIST_PERCENT);
}

static bool is_clutter(const Survey *page, const DomNode *node)
{
    const Measure *measure = survey_of(page, node);
    if (node->tag == GUMBO_TAG_FORM)
        return true;
    if (page->kind != PAGE_ARTICLE)
        return false;
    if (survey_has(page, node, HINT_BYLINE | HINT_CAPTION) && measure->text)
        return dom_is_block(node) || node->parent->tag != GUMBO_TAG_P;
    return is_link_list(page, node);
}

static void drop_clutter(const Survey *page, DomNode *root)
{
    for (DomNode *node = root + 1; node < root->end;) {
        if (survey_has(page, node, HINT_NOTES | HINT_MATHS) || node->tag == GUMBO_TAG_PRE) {
            node = node->end;
            continue;
        }
        if (!node->dropped && is_minor(page, root, node) && is_clutter(page, node))
            node->dropped = true;
        node = survey_next(node);
    }
}

/* Layouts for wide and narrow screens, and carousels, print the same lines twice. */
static void drop_repeats(const Survey *page, DomNode *root)
{
    Map seen = {0};
    for (DomNode *node = root + 1; node < root->end;) {
        const Measure *measure = survey_of(page, node);
        bool is_line = dom_is_block(node) && measure->line == measure->text;
        bool is_data = node->tag == GUMBO_TAG_PRE || node->tag == GUMBO_TAG_TABLE;
        if (is_line && !is_data && !node->dropped && measure->text >= MIN_REPEAT)
            node->dropped = !map_add(page->arena, &seen, dom_text(page->arena, node));
        node = is_line || is_data ? node->end : survey_next(node);
    }
}

void trim_container(Survey *page, DomNode *root)
{
    drop_clutter(page, root);
    if (page->kind == PAGE_SECTIONS || page->kind == PAGE_SHOP)
        drop_repeats(page, root);
    survey_measure(page);
}

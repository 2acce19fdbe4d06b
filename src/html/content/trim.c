/* Inside the container, drops what no name gave away: forms, lists of links, repeats, and an
 * article's bylines. */
#include "html/content/survey.h"

#include "base/map.h"

enum {
    MAX_TRIMMED_PERCENT = 30, /* of the container's text: a larger part is the content */
    LINK_LIST_PERCENT = 80,   /* of a block's text, in links */
    MIN_POINTER = 25,         /* a link as long as a headline */
    MAX_CAPTION = 3000,
    MAX_CAPTION_LABEL = 64,
    GUIDE_LINK_PERCENT = 35, /* of an article's text */
    MIN_REPEAT = 40,         /* shorter lines repeat by nature, as prices and labels do */
};

static bool is_minor(const Survey *page, const DomNode *root, const DomNode *node)
{
    return !survey_reaches(survey_of(page, node)->text, survey_of(page, root)->text,
                           MAX_TRIMMED_PERCENT);
}

/* "Figure 2: …" belongs to the argument, as a photograph's caption and credit do not. */
static bool is_numbered_caption(const Survey *page, const DomNode *node)
{
    if (node->tag == GUMBO_TAG_CAPTION)
        return true;
    if (!survey_has(page, node, HINT_CAPTION) || survey_of(page, node)->text > MAX_CAPTION)
        return false;
    Str text = dom_text_start(page->arena, node, MAX_CAPTION_LABEL);
    Str label = str_cut(&text, ' ');
    return ascii_is_alpha(str_first(label)) && ascii_is_digit(str_first(text));
}

/* A box of links, or a list or paragraph that only points to more of the same site. Links to
 * other sites are an article's sources. */
static bool is_pointer(const Survey *page, const DomNode *node)
{
    const Measure *measure = survey_of(page, node);
    const DomNode *parent = node->parent;
    if (!survey_reaches(measure->links, measure->text, LINK_LIST_PERCENT) ||
        parent->tag == GUMBO_TAG_LI || parent->tag == GUMBO_TAG_TD || dom_heading_level(parent))
        return false;
    if (node->tag == GUMBO_TAG_DIV || node->tag == GUMBO_TAG_SECTION)
        return true;
    return (node->tag == GUMBO_TAG_P || node->tag == GUMBO_TAG_UL) && page->says_article &&
           measure->links >= MIN_POINTER && survey_stays_on_site(page, dom_find(node, GUMBO_TAG_A));
}

/* A round-up or a table of contents, whose cards and links are what it has to say. */
static bool is_guide(const Measure *all)
{
    return (all->teasers && survey_reaches(all->teasers, all->prose, MAX_TRIMMED_PERCENT)) ||
           survey_reaches(all->links, all->text, GUIDE_LINK_PERCENT);
}

/* A name or a date amid a sentence, or in a table's cell, is part of what is said. */
static bool is_in_text(const Survey *page, const DomNode *node)
{
    const DomNode *parent = node->parent;
    if (node->tag == GUMBO_TAG_TD || node->tag == GUMBO_TAG_TH || parent->tag == GUMBO_TAG_TD)
        return true;
    return !dom_is_block(node) &&
           (parent->tag == GUMBO_TAG_P || parent->tag == GUMBO_TAG_LI || !dom_is_block(parent)) &&
           survey_of(page, parent)->line > survey_of(page, node)->text;
}

static bool is_clutter(const Survey *page, const DomNode *root, const DomNode *node)
{
    const Measure *measure = survey_of(page, node);
    if (!measure->text || measure->has_code)
        return false;
    if (node->tag == GUMBO_TAG_FORM || (node->tag == GUMBO_TAG_LABEL && page->kind == PAGE_SHOP))
        return true;
    if (page->kind != PAGE_ARTICLE)
        return false;
    if (survey_has(page, node, HINT_BYLINE) ||
        (page->says_article && survey_has(page, node, HINT_CAPTION)))
        return !is_in_text(page, node);
    bool is_teaser = survey_has(page, node, HINT_TEASER);
    if (is_guide(survey_of(page, root)))
        return is_teaser && node->tag == GUMBO_TAG_ARTICLE &&
               node->parent->tag == GUMBO_TAG_ARTICLE;
    return is_teaser || is_pointer(page, node);
}

static void drop_clutter(const Survey *page, DomNode *root)
{
    for (DomNode *node = root + 1; node < root->end;) {
        if (survey_has(page, node, HINT_NOTES | HINT_MATHS) || node->tag == GUMBO_TAG_PRE ||
            is_numbered_caption(page, node)) {
            node = node->end;
            continue;
        }
        if (!node->dropped && is_minor(page, root, node) && is_clutter(page, root, node))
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
        bool is_data = node->tag == GUMBO_TAG_PRE || node->tag == GUMBO_TAG_TABLE ||
                       (is_line && node->tag == GUMBO_TAG_LI);
        if (is_line && !is_data && !node->dropped && measure->text >= MIN_REPEAT)
            node->dropped = !map_add(page->arena, &seen, dom_text(page->arena, node));
        node = is_line || is_data ? node->end : survey_next(node);
    }
}

void trim_container(Survey *page, DomNode *root)
{
    drop_clutter(page, root);
    bool is_showcase = page->kind == PAGE_SECTIONS || page->kind == PAGE_SHOP;
    if (is_showcase && !survey_of(page, root)->has_code)
        drop_repeats(page, root);
    survey_measure(page);
}

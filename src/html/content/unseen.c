/* Drops what is never text, then what is hidden. Hidden text stays where a reader can open it (a
 * tab, an accordion), and where it is the bulk of the page, which a script reveals on loading. */
#include "html/content/survey.h"

enum {
    REVEALED_PERCENT = 50, /* of the page's prose */
    PANEL_REACH = 3,       /* how far above a hidden panel its tabs or accordion may be named */
    QUESTION_REACH = 10,   /* nodes between a question and its folded answer: icons, mostly */
    MAX_SPOKEN = 1000,     /* a note for screen readers is short */
    MAX_TWIN = 200,
    MAX_TWIN_NODES = 12,
    MIN_QUESTION = 25, /* a button with a longer label opens an answer */
};

static const bool NEVER_TEXT[DOM_TEXT + 1] = {
    [GUMBO_TAG_SCRIPT] = true,   [GUMBO_TAG_STYLE] = true,    [GUMBO_TAG_TEMPLATE] = true,
    [GUMBO_TAG_SVG] = true,      [GUMBO_TAG_IFRAME] = true,   [GUMBO_TAG_SELECT] = true,
    [GUMBO_TAG_TEXTAREA] = true, [GUMBO_TAG_DATALIST] = true, [GUMBO_TAG_CANVAS] = true,
    [GUMBO_TAG_AUDIO] = true,    [GUMBO_TAG_VIDEO] = true,    [GUMBO_TAG_OBJECT] = true,
    [GUMBO_TAG_NOEMBED] = true,  [GUMBO_TAG_NOFRAMES] = true, [GUMBO_TAG_TITLE] = true,
};

static bool is_never_text(const DomNode *node)
{
    if (node->tag == GUMBO_TAG_SCRIPT)
        return !str_starts(dom_attribute(node, S("type")), S("math/"));
    return NEVER_TEXT[node->tag] && !dom_icon_name(node).len;
}

static bool is_hidden(const Survey *page, const DomNode *node)
{
    if (node->tag == GUMBO_TAG_NOSCRIPT)
        return survey_of(page, node)->text > 0; /* without text it stands in for a lazy image */
    if (!node->attribute_count)
        return false;
    if (dom_has_attribute(node, S("hidden")))
        return !str_equal(dom_attribute(node, S("hidden")), S("until-found")) &&
               !str_starts(dom_attribute(node, S("id")), S("S:")); /* streamed by React */
    /* Inline, aria-hidden marks the visible twin of a text for screen readers. */
    return survey_has(page, node, HINT_HIDDEN) || node->is_hidden ||
           (str_equal(dom_attribute(node, S("aria-hidden")), S("true")) && dom_is_block(node) &&
            survey_of(page, node)->text);
}

static bool follows_question(const Survey *page, const DomNode *node)
{
    for (int i = 0; i < QUESTION_REACH && --node > page->body; i++)
        if (str_trim(node->text).len)
            return str_last(str_trim(node->text)) == '?';
    return false;
}

static bool is_panel(const Survey *page, const DomNode *node)
{
    if (!dom_is_block(node))
        return false;
    if (dom_has_attribute(node, S("aria-labelledby")) || follows_question(page, node))
        return true;
    for (int i = 0; node && i < PANEL_REACH; i++, node = node->parent)
        if (survey_has(page, node, HINT_PANEL))
            return true;
    return false;
}

static bool is_control(const Survey *page, const DomNode *node)
{
    if (node->tag != GUMBO_TAG_BUTTON)
        return false;
    return !dom_heading_level(node->parent) && survey_of(page, node)->text < MIN_QUESTION;
}

static bool is_maths(const Survey *page, const DomNode *node)
{
    return survey_has(page, node, HINT_MATHS) || survey_of(page, node)->is_whole ||
           (node + 1 < node->end && node[1].tag == GUMBO_TAG_MATH);
}

static bool is_spoken(const Survey *page, const DomNode *node)
{
    return survey_has(page, node, HINT_SPOKEN) && survey_of(page, node)->text <= MAX_SPOKEN &&
           node->tag != GUMBO_TAG_H1 && !is_maths(page, node);
}

/* In a cell that shows only an icon, the words for screen readers are all that it says. */
static bool names_icon(const Survey *page, const DomNode *node)
{
    const DomNode *cell = dom_cell_around(node);
    return cell && survey_of(page, cell)->text == survey_of(page, node)->text;
}

/* A label is often written twice, once for the eye and once for screen readers. */
static bool is_visible_twin(const Survey *page, const DomNode *node)
{
    const Measure *measure = survey_of(page, node);
    if (!measure->text || measure->text > MAX_TWIN ||
        !str_equal(dom_attribute(node, S("aria-hidden")), S("true")) ||
        survey_of(page, node->parent)->text != 2 * measure->text ||
        node->parent->end - node->parent > MAX_TWIN_NODES)
        return false;
    Str own = dom_text(page->arena, node);
    Str both = dom_text(page->arena, node->parent);
    DOM_EACH (const DomNode, other, node->parent)
        if (survey_has(page, other, HINT_SPOKEN) ||
            (other != node && !dom_is_text(other) && is_hidden(page, other)))
            return false;
    return both.len >= 2 * own.len && str_starts(both, own) && str_ends(both, own);
}

void unseen_drop(Survey *page)
{
    SURVEY_EACH (node, page->body)
        node->dropped = node->dropped || is_never_text(node);
    survey_measure(page);

    uint32_t prose = survey_of(page, page->body)->prose;
    SURVEY_EACH (node, page->body) {
        if (node->dropped || dom_is_text(node))
            continue;
        if (is_control(page, node) || (is_spoken(page, node) && !names_icon(page, node)) ||
            is_visible_twin(page, node))
            node->dropped = true;
        else if (is_hidden(page, node) && !is_maths(page, node) && !is_panel(page, node))
            node->dropped =
                !prose || !survey_reaches(survey_of(page, node)->prose, prose, REVEALED_PERCENT);
    }
    survey_measure(page);
}

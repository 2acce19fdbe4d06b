/* Stock phrases, in English, that mark boilerplate where the markup does not. Only short lines
 * are compared, so that a sentence which happens to open the same way is safe. */
#include "html/content/survey.h"

#include "base/regex.h"

enum {
    MAX_LABEL = 40,        /* a label or the title of a box */
    MAX_NOTICE = 200,      /* a pointer or an appeal */
    MAX_TITLE_EXTRAS = 30, /* beside a title, in the bar that holds it: "See all", "Sponsored" */
    MAX_BOX_PARTS = 100,   /* siblings that one title may head */
    MAX_BOX_PERCENT = 35,  /* of the content: a larger box is the content */
};

/* Whole lines. */
static const char *const LABELS[] = {
    "advertisement",
    "advert",
    "ad",
    "sponsored",
    "share",
    "share this",
    "share this article",
    "share this post",
    "share this story",
    "tweet",
    "read more",
    "learn more",
    "show more",
    "show less",
    "load more",
    "see more",
    "view all",
    "loading",
    "back to top",
    "skip to content",
    "skip to main content",
    "add to cart",
    "add to bag",
    "add to basket",
    "add to wishlist",
    "quick view",
    "quick shop",
    "shop now",
    "reply",
    "quote",
    "report",
    "copy link",
    "copy code",
    "edit this page",
    "edit on github",
    "was this page helpful",
    "was this helpful",
    "story continues below",
    "article continues below",
    "continue reading",
    "click to expand",
};

/* How the titles of boxes of other pages open. */
static const char *const BOX_TITLES[] = {
    "related articles",    "related posts",       "related stories", "related products",
    "related content",     "related news",        "you may also",    "you might also",
    "more from",           "more stories",        "read next",       "most read",
    "most popular",        "recommended for you", "recently viewed", "recent posts",
    "customers also",      "similar products",    "similar threads", "similar items",
    "popular posts",       "about the author",    "leave a reply",   "leave a comment",
    "share this",          "follow us",           "similar content", "subscribe to",
    "sign up for",         "people who",          "customers who",   "related searches",
    "related discussions", "related topics",      "related threads", "related questions",
    "more topics",         "frequently bought",   "similar topics",
};

/* How an article's pointers and appeals open; each has a link. */
static const char *const NOTICES[] = {
    "read more",     "read also", "also read",   "read next", "related:",
    "related story", "see also:", "more:",       "see more:", "read:",
    "watch:",        "also on",   "follow us",   "sign up",   "subscribe",
    "click here",    "tags:",     "filed under", "posted in",
};

/* What a forum prints about a member beside each post. */
static const char MEMBER_FACTS[] =
    "(?i)^(?:(?:posts|messages|joined|registered|join date|member since|reputation|reaction "
    "score|points|likes):.*\\d|[\\d,.]+k? posts(?:$| \\W))";

static bool opens_with_any(Str text, const char *const *phrases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (ascii_lower(str_first(text)) == phrases[i][0] &&
            str_starts_nocase(text, str_from(phrases[i])))
            return true;
    return false;
}

/* Drops a box's title with what it heads: its siblings up to the next heading of its rank. */
static void drop_box(const Survey *page, const DomNode *root, DomNode *title)
{
    int level = dom_heading_level(title);
    DomNode *first = title;
    while (first->parent != root &&
           survey_of(page, first->parent)->text <= survey_of(page, title)->text + MAX_TITLE_EXTRAS)
        first = first->parent;
    uint64_t text = survey_of(page, first)->text;
    DomNode *end = first->end;
    for (int parts = 0; end < first->parent->end && parts < MAX_BOX_PARTS;
         parts++, end = end->end) {
        int rank = dom_heading_level(end);
        if ((rank && rank <= level) || (end->tag == GUMBO_TAG_P && survey_of(page, end)->prose))
            break;
        text += survey_of(page, end)->text;
    }
    if (survey_reaches(text, survey_of(page, root)->text, MAX_BOX_PERCENT))
        return;
    for (DomNode *node = first; node < end; node = node->end)
        node->dropped = true;
}

static Str without_trimmings(Str label)
{
    if (str_ends(label, S("…")))
        label.len -= S("…").len;
    return str_trim_any(label, " .:!?->");
}

static bool is_member_fact(const Survey *page, const DomNode *line, Str text)
{
    return page->kind == PAGE_THREAD && line->tag != GUMBO_TAG_P &&
           regex_test(page->arena, MEMBER_FACTS, text);
}

static void judge_line(const Survey *page, const DomNode *root, DomNode *line)
{
    const Measure *measure = survey_of(page, line);
    bool may_be_notice = page->kind == PAGE_ARTICLE && line->tag != GUMBO_TAG_LI &&
                         measure->links && measure->text <= MAX_NOTICE;
    if (measure->text > MAX_LABEL && !may_be_notice)
        return;
    Str text = dom_text(page->arena, line);
    if (dom_heading_level(line) && opens_with_any(text, BOX_TITLES, COUNT_OF(BOX_TITLES)))
        drop_box(page, root, line);
    else if ((may_be_notice && opens_with_any(text, NOTICES, COUNT_OF(NOTICES))) ||
             is_member_fact(page, line, text))
        line->dropped = true;
    else if (!dom_heading_level(line) && line->tag != GUMBO_TAG_LI && line->tag != GUMBO_TAG_DT)
        line->dropped = str_lookup(without_trimmings(text), LABELS, COUNT_OF(LABELS)) >= 0;
}

void phrases_drop(Survey *page, DomNode *root)
{
    if (page->kind == PAGE_MANUAL)
        return; /* a manual may well be about sharing or subscribing */
    for (DomNode *node = root + 1; node < root->end;) {
        const Measure *measure = survey_of(page, node);
        bool is_line = dom_is_block(node) && measure->line == measure->text;
        bool is_verbatim = node->tag == GUMBO_TAG_PRE || node->tag == GUMBO_TAG_TABLE ||
                           survey_has(page, node, HINT_POST);
        if (is_line && !is_verbatim && !node->dropped && measure->text)
            judge_line(page, root, node);
        node = is_line || is_verbatim ? node->end : survey_next(node);
    }
    survey_measure(page);
}

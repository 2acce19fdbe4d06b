/* Drops elements by their hints. Names mislead (`<div class="sidebar-layout">` wraps the whole
 * page), so an element stays when it holds the page's landmarks or most of its prose. */
#include "html/content/survey.h"

enum {
    WRAPPER_PERCENT = 50,          /* of the page's prose */
    HEADLINE_WRAPPER_PERCENT = 15, /* of the page's text: enough when the headline is inside too */
    MAIN_WRAPPER_PERCENT = 60,     /* of the text in <main> */
    DISCUSSION_PERCENT = 85,       /* of the page's prose, in comments on what is no article */
    MIN_SENTENCE_AROUND = 40,      /* text in the line around an inline element */
    MIN_PASSAGE = 100,             /* prose that no menu has... */
    PASSAGE_PERCENT = 55,          /* ...when it is this much of the text */
    MIN_ESSAY = 3000,              /* prose that no box has... */
    ESSAY_PERCENT = 70,            /* ...when it is this much of the text */
    ESSAY_WRAPPER_PERCENT = 25,
    MAX_SYMBOL = 2, /* bytes in a mark such as the pilcrow after a heading */
    MAX_CARD_FOOTER = 100,
    MIN_HEADER_LINKS = 100,
    HEADER_LINK_PERCENT = 70,
};

static const uint32_t UNWANTED[] = {
    [PAGE_SECTIONS] = HINT_CHROME | HINT_RELATED,
    [PAGE_ARTICLE] = HINT_CHROME | HINT_RELATED,
    [PAGE_PAPER] = HINT_CHROME | HINT_RELATED,
    [PAGE_MANUAL] = HINT_CHROME,
    [PAGE_THREAD] = HINT_CHROME | HINT_RELATED | HINT_MEMBER,
    [PAGE_SHOP] = HINT_CHROME | HINT_RELATED | HINT_SHOP,
};

static bool is_wrapper(const Survey *page, const DomNode *node)
{
    const Measure *all = survey_of(page, page->body);
    const Measure *own = survey_of(page, node);
    if (survey_has(page, node, HINT_MAIN) || (page->main && dom_contains(node, page->main)))
        return true;
    if (survey_holds_headline(page, node) &&
        survey_reaches(own->text, all->text, HEADLINE_WRAPPER_PERCENT))
        return true;
    if (survey_has(page, node, HINT_CONSENT) || node->tag == GUMBO_TAG_FOOTER ||
        node->tag == GUMBO_TAG_NAV)
        return survey_reaches(own->text, all->text, 100);
    if (page->main && dom_contains(page->main, node))
        all = survey_of(page, page->main);
    if (all != survey_of(page, page->body) && own->text &&
        survey_reaches(own->text, all->text, MAIN_WRAPPER_PERCENT))
        return true;
    bool is_essay = own->prose >= MIN_ESSAY &&
                    survey_reaches(own->prose, own->text, ESSAY_PERCENT) &&
                    !survey_has(page, node, HINT_RELATED);
    return own->prose >= MIN_PASSAGE &&
           survey_reaches(own->prose, all->prose,
                          is_essay ? ESSAY_WRAPPER_PERCENT : WRAPPER_PERCENT);
}

/* Whether an element reads as content, whatever its name: prose, code, or a quoted post. */
static bool is_passage(const Survey *page, const DomNode *node)
{
    const Measure *own = survey_of(page, node);
    if (own->prose >= MIN_PASSAGE && survey_reaches(own->prose, own->text, PASSAGE_PERCENT))
        return true;
    return own->has_code || own->has_quote ||
           (own->prose && !own->links && page->kind == PAGE_PAPER);
}

/* Inside <main>, cards that each describe a part of the site in a paragraph are what it says. */
static bool is_described_menu(const Survey *page, const DomNode *node)
{
    const Measure *own = survey_of(page, node);
    return page->main && dom_contains(page->main, node) && !page->says_article &&
           own->prose >= MIN_PASSAGE / 2 &&
           survey_reaches(2 * (uint64_t)own->prose, own->text, PASSAGE_PERCENT);
}

static bool is_doubtful(const Survey *page, const DomNode *node)
{
    if (survey_has(page, node, HINT_ASIDE) && page->kind != PAGE_MANUAL)
        return !survey_of(page, node)->has_code;
    return survey_has(page, node, HINT_MENU | HINT_ASIDE) && !is_passage(page, node) &&
           !is_described_menu(page, node);
}

/* A link or a span amid a sentence is part of it, whatever its class. */
static bool is_in_sentence(const Survey *page, const DomNode *node)
{
    const Measure *own = survey_of(page, node);
    const Measure *parent = survey_of(page, node->parent);
    bool is_running_text = node->parent->tag == GUMBO_TAG_P || node->parent->tag == GUMBO_TAG_LI ||
                           node->parent->tag == GUMBO_TAG_DD || node->parent->tag == GUMBO_TAG_TD;
    bool has_words = own->line == own->text && own->text > MAX_SYMBOL;
    return !dom_is_block(node) && has_words && is_running_text &&
           parent->line >= own->line + MIN_SENTENCE_AROUND;
}

/* A heading, with no links, at the head of its own section. */
static bool is_section_header(const Survey *page, const DomNode *node)
{
    if (survey_of(page, node)->links)
        return false;
    DOM_CHILDREN (const DomNode, child, node)
        if (dom_heading_level(child))
            return node->parent->tag == GUMBO_TAG_SECTION || node->parent->tag == GUMBO_TAG_ARTICLE;
    return false;
}

/* The site's header, unlike an article's or a card's, is mostly links and has no headline. */
static bool is_site_header(const Survey *page, const DomNode *node)
{
    const Measure *own = survey_of(page, node);
    if (!survey_has(page, node, HINT_HEADER) || survey_holds_headline(page, node) ||
        (page->main && dom_contains(page->main, node)) || node->tag == GUMBO_TAG_TABLE ||
        is_section_header(page, node))
        return false;
    if ((page->headline && node < page->headline) || (page->main && node < page->main))
        return true;
    return own->links > MIN_HEADER_LINKS &&
           survey_reaches(own->links, own->text, HEADER_LINK_PERCENT);
}

static bool is_comments(const Survey *page, const DomNode *node)
{
    return survey_has(page, node, HINT_COMMENTS) && !survey_holds_headline(page, node) &&
           !survey_has(page, node, HINT_STORY | HINT_MAIN) && !is_in_sentence(page, node);
}

/* Comments with next to no article above them are a discussion, and stay. */
static void drop_comments(Survey *page)
{
    DomNodes comments = {0};
    uint64_t said = 0;
    bool has_story = false;
    for (DomNode *node = page->body + 1; node < page->body->end;) {
        if (node->dropped || !is_comments(page, node)) {
            has_story |= survey_has(page, node, HINT_STORY);
            node = survey_next(node);
            continue;
        }
        VEC_PUSH(page->arena, &comments, node);
        said += survey_of(page, node)->prose;
        node = node->end;
    }
    unsigned percent = has_story ? 100 : DISCUSSION_PERCENT;
    if (said && survey_reaches(said, survey_of(page, page->body)->prose, percent)) {
        page->kind = PAGE_THREAD;
        return;
    }
    VEC_EACH (DomNode *, node, &comments)
        (*node)->dropped = true;
    survey_measure(page);
}

/* A card on a listing has its author and date in a footer. */
static bool is_card_footer(const Survey *page, const DomNode *footer)
{
    if (page->says_article || page->kind != PAGE_SECTIONS ||
        survey_of(page, footer)->text > MAX_CARD_FOOTER)
        return false;
    const DomNode *card = footer->parent;
    while (card && card->tag != GUMBO_TAG_ARTICLE)
        card = card->parent;
    return card && !survey_holds_headline(page, card);
}

/* A quotation's footer gives its source, and an article's may hold its notes and references. */
static bool is_content_footer(const Survey *page, const DomNode *footer)
{
    bool is_in_content = footer->parent->tag == GUMBO_TAG_ARTICLE ||
                         (page->main && dom_contains(page->main, footer));
    return footer->parent->tag == GUMBO_TAG_BLOCKQUOTE || is_card_footer(page, footer) ||
           (is_in_content && survey_of(page, footer)->has_notes);
}

/* Cookie notices and landmarks go first, so that their words do not weigh in what follows. */
static bool is_certain(const Survey *page, const DomNode *node)
{
    if (node->tag == GUMBO_TAG_FOOTER)
        return !is_content_footer(page, node);
    return node->tag == GUMBO_TAG_NAV ||
           (survey_has(page, node, HINT_CONSENT) &&
            !(page->main && dom_contains(page->main, node) && is_passage(page, node)));
}

static bool is_likely(const Survey *page, const DomNode *node)
{
    return survey_has(page, node, UNWANTED[page->kind]) || is_doubtful(page, node) ||
           is_site_header(page, node);
}

static void drop_where(Survey *page, bool (*is_unwanted)(const Survey *, const DomNode *))
{
    SURVEY_EACH (node, page->body) {
        if (node->dropped || node == page->headline || survey_has(page, node, HINT_NOTES))
            continue;
        node->dropped =
            is_unwanted(page, node) && !is_wrapper(page, node) && !is_in_sentence(page, node);
    }
    survey_measure(page);
}

void boilerplate_drop(Survey *page)
{
    drop_where(page, is_certain);
    if (page->kind != PAGE_THREAD && page->kind != PAGE_MANUAL)
        drop_comments(page);
    drop_where(page, is_likely);
}

/* What the steps of content_find know about a page, and the steps themselves, in their order. */
#ifndef LECTERN_HTML_CONTENT_SURVEY_H
#define LECTERN_HTML_CONTENT_SURVEY_H

#include "html/dom/dom.h"

/* What an element's tag, role, class and id say that it is. */
typedef enum {
    HINT_CHROME = 1 << 0,   /* the site's: footers, dialogs, ads, sign-up boxes */
    HINT_CONSENT = 1 << 1,  /* a cookie notice, which may be longer than the page */
    HINT_MENU = 1 << 2,     /* named as a list of links or buttons, which prose belies */
    HINT_ASIDE = 1 << 3,    /* beside the content, though the name is also given to wrappers */
    HINT_RELATED = 1 << 4,  /* pointers to other pages */
    HINT_COMMENTS = 1 << 5, /* readers' replies */
    HINT_BYLINE = 1 << 6,   /* about an article rather than of it: author, date, tags */
    HINT_HEADER = 1 << 7,   /* the head of the site, or of anything else */
    HINT_CAPTION = 1 << 8,  /* goes with a picture */
    HINT_SHOP = 1 << 9,     /* a shop's controls: filters, carts, swatches, reviews */
    HINT_MEMBER = 1 << 10,  /* a forum's trimmings: signatures, ranks, reactions */
    HINT_PANEL = 1 << 11,   /* hidden only until it is opened: a tab, an accordion */
    HINT_HIDDEN = 1 << 12,  /* hidden by a well-known class */
    HINT_SPOKEN = 1 << 13,  /* for screen readers alone, or standing for an icon */
    HINT_MATHS = 1 << 14,
    HINT_NOTES = 1 << 15,  /* footnotes, references and admonitions */
    HINT_MAIN = 1 << 16,   /* <main> */
    HINT_STORY = 1 << 17,  /* an article's body */
    HINT_MANUAL = 1 << 18, /* a documentation generator's or wiki's body */
    HINT_POST = 1 << 19,   /* the text of a forum post */
    HINT_TEASER = 1 << 20, /* by its shape: one of a row of cards that lead to other pages */
} Hint;

/* Sizes are in bytes other than white space, and leave out what is dropped. */
typedef struct {
    uint32_t hints;
    uint32_t ink; /* a text node's size, dropped or not */
    uint32_t text;
    uint32_t links;      /* the part of `text` that is in links */
    uint32_t prose;      /* the part that is in long lines, code or table cells, less links */
    uint32_t teasers;    /* the part of `prose` that is in teasers */
    uint32_t line;       /* the part that is in no nested block */
    uint32_t line_links; /* the part of `line` that is in links */
    bool has_code;       /* a <pre> is inside, or is the node */
    bool has_quote;      /* a <blockquote> likewise */
    bool has_notes;      /* HINT_NOTES likewise */
    bool is_whole;       /* inside code or maths, where names mean something else */
} Measure;

typedef enum {
    PAGE_SECTIONS, /* a home, service or listing page: many parts that all count */
    PAGE_ARTICLE,
    PAGE_PAPER, /* a journal's page, where abstract, figures and references all count */
    PAGE_MANUAL,
    PAGE_THREAD,
    PAGE_SHOP,
} PageKind;

typedef struct {
    Arena *arena;
    DomNode *html;
    DomNode *body;
    Measure *measures; /* one a node */
    DomNode *headline; /* the <h1> that names the page, or NULL */
    DomNode *main;     /* the fullest <main>, or NULL */
    Str address;       /* the URL that the page gives as its own, if any */
    PageKind kind;
    bool says_article; /* by its metadata */

} Survey;

static inline Measure *survey_of(const Survey *page, const DomNode *node)
{
    return &page->measures[node - page->html];
}

static inline bool survey_has(const Survey *page, const DomNode *node, uint32_t hints)
{
    return (survey_of(page, node)->hints & hints) != 0;
}

/* Whether `part` is at least `percent` of `whole`. */
static inline bool survey_reaches(uint64_t part, uint64_t whole, unsigned percent)
{
    return part * 100 >= whole * percent;
}

static inline bool survey_holds_headline(const Survey *page, const DomNode *node)
{
    return page->headline && dom_contains(node, page->headline);
}

/* The node after `node` in document order, passing over the inside of a dropped one. */
static inline DomNode *survey_next(DomNode *node)
{
    return node->dropped ? node->end : node + 1;
}

/* Loops over the descendants of `root` that are not inside a dropped one. */
#define SURVEY_EACH(node, root) \
    for (DomNode *node = (root) + 1; node < (root)->end; node = survey_next(node))

/* Whether a link, which may be NULL, leads to the page's own site. */
bool survey_stays_on_site(const Survey *page, const DomNode *link);

/* Takes all sizes anew; a step calls it after dropping. */
void survey_measure(Survey *page);

/* Gives each element its hints. */
void hints_assign(Survey *page);

/* Drops what a reader of the page does not see as text: scripts, controls, hidden elements. */
void unseen_drop(Survey *page);

/* Sets the headline and the kind of page. */
void kind_detect(Survey *page);

/* Drops the parts that are named as the site's own, unless they hold the page's substance. */
void boilerplate_drop(Survey *page);

/* Gives HINT_TEASER to the cards of listings and of "more stories". */
void teasers_mark(Survey *page);

/* The element that holds the content. A page of sections may turn out to be an article. */
DomNode *container_choose(Survey *page);

/* Drops what is left to drop inside the chosen element. */
void trim_container(Survey *page, DomNode *root);

/* Drops the buttons of cards and posts, and the lists of other threads under a thread. */
void furniture_drop(Survey *page, DomNode *root);

/* Drops the lines and boxes that their own words give away: "Advertisement", "Related posts". */
void phrases_drop(Survey *page, DomNode *root);

/* A new tree for the text that the page carries as data, if that is much more than the `found`
 * bytes that it shows; else NULL. */
DomNode *rescue_from_data(const Survey *page, size_t found);

#endif

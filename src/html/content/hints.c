/* A class or id is looked up whole, then word by word and pair by pair: `postShareBar` and
 * `post__share-bar` both have the words post, share and bar, and the pair "post-share". */
#include "html/content/survey.h"

#include "base/map.h"
#include "base/regex.h"

#include <string.h>

enum {
    MAX_DATA_CELL = 4, /* nodes; a larger cell may lay out a part of the page */
    MIN_HASH = 5,
    MAX_HASH = 6,
    MAX_NAME = 96, /* longer names are generated, and say nothing */
};

typedef struct {
    uint32_t hints;
    const char *names; /* with spaces between */
} HintWords;

/* Words and pairs of words, anywhere in a name. */
static const HintWords WORDS[] = {
    {HINT_CHROME,
     "footer ad ads advert adverts advertisement advertising adsense adsbygoogle dfp sponsor "
     "outbrain taboola newsletter subscribe signup sign-up optin login popup popover modal "
     "lightbox drawer offcanvas off-canvas noprint no-print nocontent editsection feedback "
     "copyright colophon announcement-bar minicart printfooter sharedaddy "},
    {HINT_CONSENT, "cookie cookies consent gdpr onetrust cookiebot didomi usercentrics"},
    {HINT_MENU,
     "nav navbar navigation navbox subnav topnav sidenav menu menus submenu megamenu menubar "
     "breadcrumb breadcrumbs crumbs share shares sharing sharebar addthis social socials "
     "pagination pager paging toolbar topbar top-bar skip toc of-contents tableofcontents back-to "
     "edit-this edit-page catlinks search-form searchform load-more"},
    {HINT_SPOKEN, "sr-only visually-hidden visuallyhidden screen-reader screenreader for-sr "
                  "element-invisible offscreen material-icons material-symbols cite-backlink"},
    {HINT_ASIDE, "sidebar side-bar sidebars rail aside promo widget-area"},
    {HINT_RELATED,
     "related relatedposts recommended recommendation recommendations recirc recirculation popular "
     "trending most-read more-stories more-from also-like read-next read-also similar upsell "
     "upsells cross-sell recently-viewed recent-posts latest-posts prev-next next-prev yarpp "
     "next-post prev-post previous-post suggested ticker breaking-news"},
    {HINT_COMMENTS, "comment comments commentlist disqus respond replies"},
    {HINT_BYLINE,
     "byline author authors bio dateline date timestamp meta metadata postmeta tags taglist "
     "categories post-info article-info reading-time read-time cta disclaimer disclosure likes "
     "rating"},
    {HINT_HEADER, "header masthead"},
    {HINT_CAPTION, "caption credit credits gallery slideshow"},
    {HINT_SHOP,
     "filter filters facet facets sort sorting sortby cart wishlist swatch swatches compare "
     "quickview quick-view quick-add quick-shop quantity badge badges reviews yotpo jdgm okendo"},
    {HINT_MEMBER,
     "signature last-edit notices reactions reaction likes vote votes voting votecell badge badges "
     "flair reputation "
     "rank user-title user-extras user-stats author-stats postprofile actions action controls "
     "buttons avatar"},
    {HINT_PANEL,
     "tab tabs tabpanel tabbed accordion collapse collapsible faq faqs answer spoiler toggle"},
    {HINT_MATHS, "katex mathjax math mjx ltx-math"},
    {HINT_NOTES, "footnote footnotes endnotes references reflist bibliography ref-list admonition "
                 "callout sidenote related-work abstract"},
    {HINT_STORY, "article-body articlebody article-content article-text entry-content post-content "
                 "post-body post-text story-body story-content story-text blog-content"},
};

/* Whole names, as the tools that write them spell them. */
static const HintWords NAMES[] = {
    {HINT_HIDDEN, "hidden hide d-none is-hidden w-condition-invisible"},
    {HINT_CHROME, "headerlink hash-link viewcode-link linenos lineno sphinxsidebar siteSub "
                  "contentSub mw-jump-link md-source-file theme-last-updated"},
    {HINT_MANUAL, "theme-doc-markdown md-content__inner mw-parser-output rst-content bd-article "
                  "vp-doc theme-default-content sl-markdown-content markdown-section td-content "
                  "devsite-article-body documentwrapper ltx_document docs-content doc-content"},
    {HINT_POST, "crawler-post cooked bbWrapper message-body messageText postbody post_body "
                "postcontent js-post-body cPost_contentWrap commtext usertext-body "
                "lia-message-body-content bbp-reply-content Post-body ipsEntry__post"},
};

static const HintWords ROLES[] = {
    {HINT_CHROME, "navigation contentinfo dialog alertdialog menu menubar search toolbar tooltip"},
    {HINT_HEADER, "banner"},
    {HINT_ASIDE, "complementary"},
    {HINT_MAIN, "main"},
    {HINT_PANEL, "tabpanel region"},
    {HINT_NOTES, "note doc-footnote doc-endnotes doc-bibliography"},
    {HINT_MATHS, "math"},
};

/* `hidden md:block` and `d-none d-md-flex` show on any screen but a telephone's. */
static const char SHOWN_WHEN_WIDE[] = "(?:sm|md|lg):|\\bd-(?:sm|md|lg|xl)-(?!none)";

/* A name that opens so tells of a state, a neighbour or a post's topics, not of the element. */
static const HintWords QUALIFIERS[] = {
    {1, "has with without no not is tag category format show hide enable label"},
};

static const uint32_t TAG_HINTS[DOM_TEXT + 1] = {
    [GUMBO_TAG_ASIDE] = HINT_ASIDE,   [GUMBO_TAG_HEADER] = HINT_HEADER,
    [GUMBO_TAG_MAIN] = HINT_MAIN,     [GUMBO_TAG_MATH] = HINT_MATHS,
    [GUMBO_TAG_DETAILS] = HINT_PANEL, [GUMBO_TAG_FIGCAPTION] = HINT_CAPTION,
};

typedef struct {
    Map words;
    Map names;
    Map roles;
    Map qualifiers;
    Map seen; /* attribute values, which repeat a great deal */
} Lexicon;

static Map index_names(Arena *arena, const HintWords *table, size_t count)
{
    Map map = {0};
    for (size_t i = 0; i < count; i++)
        for (Str rest = str_from(table[i].names); rest.len;)
            *map_slot(arena, &map, str_cut(&rest, ' ')) |= table[i].hints;
    return map;
}

static uint32_t look_up(const Map *map, Str name)
{
    const size_t *hints = map_find(map, name);
    return hints ? (uint32_t)*hints : 0;
}

/* Bundlers end a name with a hash, such as `__adKqa`, in which words would turn up by chance. */
static Str without_hash(Str name)
{
    size_t start = name.len;
    size_t capitals = 0;
    while (start && ascii_is_alnum(name.ptr[start - 1]))
        capitals += ascii_is_upper(name.ptr[--start]);
    size_t len = name.len - start;
    bool is_hash = len <= MAX_HASH && capitals >= (start ? 1 : 2) && len >= MIN_HASH;
    return is_hash ? str_slice(name, 0, start) : name;
}

/* Writes a name in lower case with one hyphen between its words; `out` has room for twice it. */
static Str hyphenate(Str name, char *out)
{
    size_t len = 0;
    for (size_t i = 0; i < name.len; i++) {
        char c = name.ptr[i];
        if (!ascii_is_alnum(c))
            continue;
        bool opens_word = len && (!ascii_is_alnum(name.ptr[i - 1]) ||
                                  (ascii_is_upper(c) && ascii_is_lower(name.ptr[i - 1])));
        if (opens_word)
            out[len++] = '-';
        out[len++] = ascii_lower(c);
    }
    return (Str){out, len};
}

static uint32_t name_hints(const Lexicon *lexicon, Str name)
{
    /* Utility classes such as `md:top-[var(--nav)]` describe style alone. */
    if (name.len > MAX_NAME || memchr(name.ptr, ':', name.len) || memchr(name.ptr, '[', name.len))
        return 0;
    uint32_t hints = look_up(&lexicon->names, name);
    char room[2 * MAX_NAME];
    const char *previous = NULL;
    for (Str rest = hyphenate(without_hash(name), room); rest.len;) {
        Str word = str_cut(&rest, '-');
        if (previous)
            hints |=
                look_up(&lexicon->words, (Str){previous, (size_t)(word.ptr - previous) + word.len});
        if (look_up(&lexicon->qualifiers, word) && !str_equal(rest, S("print")))
            break;
        hints |= look_up(&lexicon->words, word);
        previous = word.ptr;
    }
    return hints;
}

static uint32_t attribute_hints(Arena *arena, Lexicon *lexicon, Str names)
{
    if (!names.len)
        return 0;
    const size_t *known = map_find(&lexicon->seen, names);
    if (known)
        return (uint32_t)*known;
    uint32_t hints = 0;
    for (size_t start = 0, end = 0; start < names.len; start = ++end) {
        while (end < names.len && !ascii_is_space(names.ptr[end]))
            end++;
        hints |= name_hints(lexicon, (Str){names.ptr + start, end - start});
    }

    if (hints & HINT_HIDDEN && regex_test(arena, SHOWN_WHEN_WIDE, names))
        hints &= ~(uint32_t)HINT_HIDDEN;
    *map_slot(arena, &lexicon->seen, names) = hints;
    return hints;
}

/* An id made from a heading's words, or from the name of what is documented, is no label. */
static bool id_is_anchor(const DomNode *node)
{
    if (dom_heading_level(node) || node->tag == GUMBO_TAG_DT || node->tag == GUMBO_TAG_SPAN)
        return true;
    bool is_section = node->tag == GUMBO_TAG_SECTION && node->attribute_count == 1;
    return is_section || dom_has_class(node, S("section"));
}

static uint32_t element_hints(Arena *arena, Lexicon *lexicon, const DomNode *node)
{
    uint32_t hints = TAG_HINTS[node->tag];
    if (node->tag == GUMBO_TAG_UNKNOWN)
        hints |= str_equal(node->name, S("dialog")) ? HINT_CHROME
                                                    : attribute_hints(arena, lexicon, node->name);
    if (!node->attribute_count)
        return hints;
    hints |= attribute_hints(arena, lexicon, dom_attribute(node, S("class")));
    hints |= look_up(&lexicon->roles, dom_attribute(node, S("role")));
    if (!id_is_anchor(node))
        hints |= attribute_hints(arena, lexicon, dom_attribute(node, S("id")));
    hints |= attribute_hints(arena, lexicon, dom_attribute(node, S("data-testid")));
    if (str_equal(dom_attribute(node, S("itemprop")), S("articleBody")))
        hints |= HINT_STORY;
    return hints;
}

void hints_assign(Survey *page)
{
    Arena *arena = page->arena;
    Lexicon lexicon = {.words = index_names(arena, WORDS, COUNT_OF(WORDS)),
                       .names = index_names(arena, NAMES, COUNT_OF(NAMES)),
                       .roles = index_names(arena, ROLES, COUNT_OF(ROLES)),
                       .qualifiers = index_names(arena, QUALIFIERS, COUNT_OF(QUALIFIERS))};
    SURVEY_EACH (node, page->body) {
        const DomNode *parent = node->parent;
        Measure *measure = survey_of(page, node);
        bool in_maths = survey_has(page, parent, HINT_MATHS);
        measure->is_whole = in_maths || survey_of(page, parent)->is_whole ||
                            parent->tag == GUMBO_TAG_PRE || parent->tag == GUMBO_TAG_CODE;
        if (!measure->is_whole && !dom_is_text(node))
            measure->hints = element_hints(arena, &lexicon, node);
        /* Docutils makes each heading a link back to the contents, which is no part of them. */
        if (dom_has_class(node, S("toc-backref")))
            measure->hints = 0;
        /* A column of comments, dates or shares is data. */
        if (node->tag == GUMBO_TAG_TH ||
            (node->tag == GUMBO_TAG_TD && node->end - node <= MAX_DATA_CELL))
            measure->hints = 0;
        /* A block named "math" may be a whole page about it. */
        if (dom_is_block(node))
            measure->hints &= ~(uint32_t)HINT_MATHS;
    }
}

/* One pass over the tags keeps a sketch of the parser's stack of open elements, by the few rules of
 * the HTML standard that decide its height: which tags close others, and which end tags count. */
#include "html/dom/nesting.h"

#include "base/buf.h"
#include "base/limits.h"
#include "html/dom/tags.h"

enum {
    MAX_ATTRIBUTES = 1000, /* the parser compares each with all before it */
    MAX_UNCLOSED = 4,      /* of one formatting tag; more cannot change how the text looks */
    MAX_LEFT_OUT = 20000,  /* more formatting tags inside one another are no mere sloppiness */
    FREE_COPIES = 100000,  /* the parser repeats unclosed formatting in every later block */
    BYTES_A_COPY = 8,
    MAX_STEPS = 200000000, /* of the parser, down its stack and along attributes: a few seconds */
};

enum {
    FORMATTING = 1, /* stays in force until its own end tag */
    BLOCK = 2,      /* closes a paragraph, and is not closed by an inline element's end tag */
    SCOPE = 4,      /* end tags inside it close nothing outside */
    TABLE_PART = 8, /* looks for its like as far as the table */
    FOREIGN = 16,   /* inside it, "/>" closes an element */
};

#define TAG(name) [GUMBO_TAG_##name]
// clang-format off
static const unsigned char TRAITS[GUMBO_TAG_LAST] = {
    TAG(B) = FORMATTING, TAG(BIG) = FORMATTING, TAG(CODE) = FORMATTING, TAG(EM) = FORMATTING,
    TAG(FONT) = FORMATTING, TAG(I) = FORMATTING, TAG(NOBR) = FORMATTING, TAG(S) = FORMATTING,
    TAG(SMALL) = FORMATTING, TAG(STRIKE) = FORMATTING, TAG(STRONG) = FORMATTING,
    TAG(TT) = FORMATTING, TAG(U) = FORMATTING,
    TAG(ADDRESS) = BLOCK, TAG(ARTICLE) = BLOCK, TAG(ASIDE) = BLOCK, TAG(BLOCKQUOTE) = BLOCK,
    TAG(CENTER) = BLOCK, TAG(DD) = BLOCK, TAG(DETAILS) = BLOCK, TAG(DIR) = BLOCK, TAG(DIV) = BLOCK,
    TAG(DL) = BLOCK, TAG(DT) = BLOCK, TAG(FIELDSET) = BLOCK, TAG(FIGCAPTION) = BLOCK,
    TAG(FIGURE) = BLOCK, TAG(FOOTER) = BLOCK, TAG(FORM) = BLOCK, TAG(H1) = BLOCK, TAG(H2) = BLOCK,
    TAG(H3) = BLOCK, TAG(H4) = BLOCK, TAG(H5) = BLOCK, TAG(H6) = BLOCK, TAG(HEADER) = BLOCK,
    TAG(HGROUP) = BLOCK, TAG(LI) = BLOCK, TAG(MAIN) = BLOCK, TAG(MENU) = BLOCK, TAG(NAV) = BLOCK,
    TAG(OL) = BLOCK, TAG(P) = BLOCK, TAG(PRE) = BLOCK, TAG(SECTION) = BLOCK, TAG(SUMMARY) = BLOCK,
    TAG(UL) = BLOCK, TAG(BUTTON) = BLOCK, TAG(SELECT) = BLOCK, TAG(NOSCRIPT) = BLOCK,
    TAG(APPLET) = SCOPE, TAG(MARQUEE) = SCOPE, TAG(OBJECT) = SCOPE, TAG(TEMPLATE) = SCOPE,
    TAG(TABLE) = SCOPE | TABLE_PART, TAG(CAPTION) = SCOPE | TABLE_PART,
    TAG(TD) = SCOPE | TABLE_PART, TAG(TH) = SCOPE | TABLE_PART, TAG(TR) = TABLE_PART,
    TAG(TBODY) = TABLE_PART, TAG(THEAD) = TABLE_PART, TAG(TFOOT) = TABLE_PART,
    TAG(SVG) = FOREIGN, TAG(MATH) = FOREIGN,
};

/* A start tag, and another that it closes besides its own like. */
static const GumboTag SIBLINGS[][2] = {
    {GUMBO_TAG_LI, GUMBO_TAG_LI}, {GUMBO_TAG_DD, GUMBO_TAG_DT}, {GUMBO_TAG_DT, GUMBO_TAG_DD},
    {GUMBO_TAG_TD, GUMBO_TAG_TH}, {GUMBO_TAG_TH, GUMBO_TAG_TD}, {GUMBO_TAG_TR, GUMBO_TAG_TR},
    {GUMBO_TAG_TBODY, GUMBO_TAG_THEAD}, {GUMBO_TAG_OPTION, GUMBO_TAG_OPTION},
    {GUMBO_TAG_OPTGROUP, GUMBO_TAG_OPTION}, {GUMBO_TAG_A, GUMBO_TAG_A},
    {GUMBO_TAG_RT, GUMBO_TAG_RP}, {GUMBO_TAG_RP, GUMBO_TAG_RT},
    {GUMBO_TAG_BUTTON, GUMBO_TAG_BUTTON}, {GUMBO_TAG_FORM, GUMBO_TAG_FORM},
};
// clang-format on

typedef struct {
    GumboTag tag;
    size_t left_out; /* the formatting tags that were left out here and are still open */
} Open;

typedef struct {
    Str html;
    Open stack[LIMIT_NESTING + 2]; /* the first stands for the body */
    size_t height;
    size_t open[GUMBO_TAG_LAST];     /* how many of each tag the stack holds */
    size_t unclosed[GUMBO_TAG_LAST]; /* formatting tags with no end tag yet */
    size_t carried;                  /* those of them that outlived their block */
    size_t elements, copies, left_out;
    size_t steps;
    size_t merged; /* attributes of <html> and <body> tags, which all go to one element each */
    Buf kept;      /* the page up to `copied`, less the tags left out */
    size_t copied;
} Sketch;

static bool stops_search(GumboTag wanted, GumboTag met)
{
    if (TRAITS[wanted] & TABLE_PART)
        return met == GUMBO_TAG_TABLE;
    if (wanted == GUMBO_TAG_LI || wanted == GUMBO_TAG_DD || wanted == GUMBO_TAG_DT)
        return (TRAITS[met] & SCOPE) || met == GUMBO_TAG_UL || met == GUMBO_TAG_OL ||
               met == GUMBO_TAG_DL;
    bool is_strong = (TRAITS[wanted] & (BLOCK | SCOPE)) != 0;
    return (TRAITS[met] & (is_strong ? SCOPE : SCOPE | BLOCK)) != 0;
}

/* Closes the element at `index`, and all inside it. A cell ends the formatting begun in it. */
static void pop_to(Sketch *sketch, size_t index)
{
    bool ends_formatting = (TRAITS[sketch->stack[index].tag] & (SCOPE | TABLE_PART)) != 0;
    while (sketch->height > index) {
        const Open *top = &sketch->stack[--sketch->height];
        sketch->open[top->tag]--;
        sketch->left_out -= top->left_out;
        if (!(TRAITS[top->tag] & FORMATTING) || sketch->height == index)
            continue;
        if (!ends_formatting)
            sketch->carried++;
        else if (sketch->unclosed[top->tag])
            sketch->unclosed[top->tag]--;
    }
}

/* An end tag that overlaps a block, as in <b><p></b>, closes its own element and no other. */
static void remove_at(Sketch *sketch, size_t index)
{
    sketch->open[sketch->stack[index].tag]--;
    sketch->stack[index - 1].left_out += sketch->stack[index].left_out;
    for (sketch->height--; index < sketch->height; index++)
        sketch->stack[index] = sketch->stack[index + 1];
}

static void close_tag(Sketch *sketch, GumboTag tag)
{
    bool may_overlap = (TRAITS[tag] & FORMATTING) || tag == GUMBO_TAG_A;
    bool overlaps = false;
    for (size_t i = sketch->height - 1; i > 0 && sketch->open[tag]; i--) {
        GumboTag met = sketch->stack[i].tag;
        if (met == tag) {
            (overlaps ? remove_at : pop_to)(sketch, i);
            return;
        }
        overlaps |= stops_search(tag, met);
        if (overlaps && (!may_overlap || (TRAITS[met] & SCOPE)))
            return;
    }
}

static void cut(Sketch *sketch, size_t start, size_t end)
{
    if (!sketch->copied)
        buf_reserve(&sketch->kept, sketch->html.len);
    buf_add(&sketch->kept, str_slice(sketch->html, sketch->copied, start));
    sketch->copied = end;
}

static void leave_out(Sketch *sketch, const Tag *tag)
{
    cut(sketch, tag->start, tag->end);
    buf_add(&sketch->kept, S("</>")); /* ignored, but it keeps the bytes around it apart */
}

/* Programs and style sheets are half of a page's bytes, and so of the parser's time. Scripts of
 * other types carry data or maths. Old programs hide a script inside a comment; those are left for
 * the parser to find the end of. */
static size_t skip_raw_text(Sketch *sketch, const Tag *tag)
{
    size_t end = tags_end_of_raw_text(sketch->html, tag);
    Str opening = str_slice(sketch->html, tag->start, tag->end);
    bool is_program = tag->tag == GUMBO_TAG_SCRIPT && (!str_contains_nocase(opening, S("type")) ||
                                                       str_contains(opening, S("javascript")) ||
                                                       str_contains(opening, S("module")));
    if (tag->tag == GUMBO_TAG_STYLE ||
        (is_program && !str_contains(str_slice(sketch->html, tag->end, end), S("<!--"))))
        cut(sketch, tag->end, end);
    return end;
}

static void meet_end_tag(Sketch *sketch, const Tag *tag)
{
    Open *top = &sketch->stack[sketch->height - 1];
    if ((TRAITS[tag->tag] & FORMATTING) && top->left_out &&
        sketch->unclosed[tag->tag] == MAX_UNCLOSED) {
        top->left_out--;
        sketch->left_out--;
        leave_out(sketch, tag);
        return;
    }
    if (sketch->unclosed[tag->tag]) {
        sketch->unclosed[tag->tag]--;
        sketch->carried -= sketch->carried && !sketch->open[tag->tag];
    }
    close_tag(sketch, tag->tag);
}

/* A start tag does not look as far for the element that it closes as an end tag would. */
static bool reaches_sibling(const Sketch *sketch, GumboTag tag, GumboTag sibling)
{
    if (tag == GUMBO_TAG_RT || tag == GUMBO_TAG_RP)
        return sketch->open[GUMBO_TAG_RUBY] > 0;
    if (tag != GUMBO_TAG_LI && tag != GUMBO_TAG_DD && tag != GUMBO_TAG_DT)
        return true;
    for (size_t i = sketch->height - 1; i > 0 && sketch->open[sibling]; i--) {
        GumboTag met = sketch->stack[i].tag;
        if ((TRAITS[met] & BLOCK) && met != GUMBO_TAG_DIV && met != GUMBO_TAG_P &&
            met != GUMBO_TAG_ADDRESS)
            return met == sibling;
    }
    return false;
}

static void close_implied(Sketch *sketch, GumboTag tag)
{
    if (TRAITS[tag] & BLOCK) {
        close_tag(sketch, GUMBO_TAG_P);
        sketch->copies += MIN(sketch->carried, (size_t)LIMIT_NESTING);
    }
    for (size_t i = 0; i < COUNT_OF(SIBLINGS); i++) {
        if (SIBLINGS[i][0] != tag)
            continue;
        if (reaches_sibling(sketch, tag, SIBLINGS[i][1]))
            close_tag(sketch, SIBLINGS[i][1]);
        if (reaches_sibling(sketch, tag, tag))
            close_tag(sketch, tag);
    }
}

/* The parser opens these by itself where they belong, so their tags add no depth. */
static bool is_implied(GumboTag tag)
{
    return tag == GUMBO_TAG_HTML || tag == GUMBO_TAG_HEAD || tag == GUMBO_TAG_BODY ||
           tag == GUMBO_TAG_COLGROUP;
}

/* Returns where the next tag may start. */
static size_t meet_start_tag(Sketch *sketch, const Tag *tag)
{
    unsigned traits = TRAITS[tag->tag];
    bool is_foreign = sketch->open[GUMBO_TAG_SVG] || sketch->open[GUMBO_TAG_MATH];
    if (tags_is_raw(tag->tag) && !is_foreign)
        return skip_raw_text(sketch, tag);
    bool may_self_close = (traits & FOREIGN) || (is_foreign && !(traits & (BLOCK | FORMATTING)));
    if (tags_is_void(tag->tag) || is_implied(tag->tag) || (tag->self_closing && may_self_close))
        return tag->end;
    if (sketch->unclosed[tag->tag] == MAX_UNCLOSED) {
        sketch->stack[sketch->height - 1].left_out++;
        sketch->left_out++;
        leave_out(sketch, tag);
        return tag->end;
    }
    close_implied(sketch, tag->tag);
    sketch->unclosed[tag->tag] += (traits & FORMATTING) != 0;
    sketch->open[tag->tag]++;
    sketch->stack[sketch->height++] = (Open){tag->tag};
    return tag->end;
}

static bool is_too_deep(const Sketch *sketch)
{
    return sketch->height > LIMIT_NESTING + 1 || sketch->left_out > MAX_LEFT_OUT ||
           sketch->copies > FREE_COPIES + sketch->html.len / BYTES_A_COPY;
}

/* At worst the parser searches its whole stack for each tag, and compares each attribute with all
 * that its element has. */
static void count_work(Sketch *sketch, const Tag *tag)
{
    bool merges = tag->tag == GUMBO_TAG_HTML || tag->tag == GUMBO_TAG_BODY;
    sketch->merged += merges ? tag->attributes : 0;
    sketch->steps +=
        sketch->height + tag->attributes * (merges ? 2 * sketch->merged : tag->attributes / 2);
    sketch->elements += !tag->is_end || (tag->tag == GUMBO_TAG_P && !sketch->open[GUMBO_TAG_P]) ||
                        tag->tag == GUMBO_TAG_BR;
}

static bool is_within_limits(const Sketch *sketch, const Tag *tag, Error *err)
{
    if (tag->attributes > MAX_ATTRIBUTES)
        return FAIL(err, ERROR_LIMIT,
                    "A tag of this page has more than the limit of %d attributes. " NESTING_ADVICE,
                    MAX_ATTRIBUTES);
    if (is_too_deep(sketch))
        return FAIL(err, ERROR_LIMIT,
                    "The page's elements are nested deeper than the limit of %d. " NESTING_ADVICE,
                    LIMIT_NESTING);
    if (sketch->elements + sketch->copies > NESTING_MAX_ELEMENTS)
        return FAIL(err, ERROR_LIMIT,
                    "The page has more than the limit of %d elements. " NESTING_ADVICE,
                    NESTING_MAX_ELEMENTS);
    if (sketch->steps > MAX_STEPS)
        return FAIL(err, ERROR_LIMIT,
                    "The page has so many tags that lie deep or have many attributes that parsing "
                    "it would pass the limit of %d steps. " NESTING_ADVICE,
                    MAX_STEPS);
    return true;
}

bool nesting_bound(Arena *arena, Str *html, Error *err)
{
    Sketch *sketch = &(Sketch){.html = *html, .height = 1, .kept = buf_new(arena)};
    Tag tag;
    for (size_t at = 0; tags_next(*html, at, &tag);) {
        count_work(sketch, &tag);
        if (tag.is_end)
            meet_end_tag(sketch, &tag);
        at = tag.is_end ? tag.end : meet_start_tag(sketch, &tag);
        if (!is_within_limits(sketch, &tag, err))
            return false;
    }
    if (sketch->copied) {
        buf_add(&sketch->kept, str_skip(*html, sketch->copied));
        *html = buf_str(&sketch->kept);
    }
    return true;
}

/* The parser's meter stops any page in a few seconds, but two ordinary kinds of page need more than
 * that. One is half scripts, and would take twice as long. The other has a thousand unclosed <font>
 * tags, which the parser would repeat in every later paragraph until the meter ran out. */
#include "html/dom/prepare.h"

#include "base/buf.h"
#include "base/limits.h"
#include "html/dom/tags.h"

enum {
    MAX_ATTRIBUTES = 1000, /* the parser compares each with all before it */
    MAX_UNCLOSED = 4,      /* of one formatting tag; more cannot change how the text looks */
    /* Only the parser knows which tags are closed by others, so this is far above LIMIT_NESTING. */
    MAX_OPEN_TAGS = 20000,
};

typedef struct {
    Str html;
    size_t open[GUMBO_TAG_LAST]; /* how many of each tag have no end tag yet */
    size_t depth;                /* the sum of those that need one */
    size_t elements;
    Buf kept; /* the page up to `copied`, less what is left out */
    size_t copied;
    Strs *sheets;
} Pass;

static void cut(Pass *pass, size_t start, size_t end)
{
    if (!pass->copied)
        buf_reserve(&pass->kept, pass->html.len);
    buf_add(&pass->kept, str_slice(pass->html, pass->copied, start));
    pass->copied = end;
}

/* Programs and style sheets are half of a page's bytes, and so of the parser's time. Scripts of
 * other types carry data or maths. Old programs hide a script inside a comment; those are left for
 * the parser to find the end of. */
static size_t skip_raw_text(Pass *pass, const Tag *tag)
{
    size_t end = tags_end_of_raw_text(pass->html, tag);
    Str opening = str_slice(pass->html, tag->start, tag->end);
    bool is_program = tag->tag == GUMBO_TAG_SCRIPT && (!str_contains_nocase(opening, S("type")) ||
                                                       str_contains(opening, S("javascript")) ||
                                                       str_contains(opening, S("module")));
    if (tag->tag == GUMBO_TAG_STYLE && !str_contains(opening, S("print")) &&
        !pass->open[GUMBO_TAG_NOSCRIPT])
        VEC_PUSH(pass->kept.arena, pass->sheets, str_slice(pass->html, tag->end, end));
    if (tag->tag == GUMBO_TAG_STYLE ||
        (is_program && !str_contains(str_slice(pass->html, tag->end, end), S("<!--"))))
        cut(pass, tag->end, end);
    return end;
}

/* Inside a drawing or a formula, "/>" closes an element and none holds raw text. */
static bool is_foreign(const Pass *pass)
{
    return pass->open[GUMBO_TAG_SVG] || pass->open[GUMBO_TAG_MATH];
}

static void count_tag(Pass *pass, const Tag *tag)
{
    size_t *open = &pass->open[tag->tag];
    pass->elements += !tag->is_end || (tag->tag == GUMBO_TAG_P && !*open);
    if (tags_is_void(tag->tag) ||
        (tag->self_closing &&
         (is_foreign(pass) || tag->tag == GUMBO_TAG_SVG || tag->tag == GUMBO_TAG_MATH)) ||
        (tag->is_end && !*open))
        return;
    size_t before = *open;
    *open = tag->is_end ? before - 1 : before + 1;
    if (tags_is_formatting(tag->tag) && MAX(before, *open) > MAX_UNCLOSED) {
        cut(pass, tag->start, tag->end);
        buf_add(&pass->kept, S("</>")); /* ignored, but it keeps the bytes around it apart */
    } else if (!tags_may_stay_open(tag->tag)) {
        pass->depth += *open - before;
    }
}

bool html_refuse_depth(Error *err)
{
    return FAIL(err, ERROR_LIMIT,
                "The page's elements are nested deeper than the limit of %d. " HTML_LIMIT_ADVICE,
                LIMIT_NESTING);
}

bool html_prepare(Arena *arena, Str *html, Strs *sheets, Error *err)
{
    Pass pass = {.html = *html, .kept = buf_new(arena), .sheets = sheets};
    Tag tag;
    for (size_t at = 0; tags_next(*html, at, &tag);) {
        at = !tag.is_end && tags_is_raw(tag.tag) && !is_foreign(&pass) ? skip_raw_text(&pass, &tag)
                                                                       : tag.end;
        count_tag(&pass, &tag);
        if (tag.attributes > MAX_ATTRIBUTES)
            return FAIL(
                err, ERROR_LIMIT,
                "A tag of this page has more than the limit of %d attributes. " HTML_LIMIT_ADVICE,
                MAX_ATTRIBUTES);
        if (pass.elements > HTML_MAX_ELEMENTS)
            return FAIL(err, ERROR_LIMIT,
                        "The page has more than the limit of %d elements. " HTML_LIMIT_ADVICE,
                        HTML_MAX_ELEMENTS);
        if (pass.depth > MAX_OPEN_TAGS)
            return html_refuse_depth(err);
    }
    if (pass.copied) {
        buf_add(&pass.kept, str_skip(*html, pass.copied));
        *html = buf_str(&pass.kept);
    }
    return true;
}

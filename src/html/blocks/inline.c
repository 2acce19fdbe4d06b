/* What stands inside a line: text, links, super- and subscripts, and images. */
#include "base/utf8.h"
#include "html/blocks/walker.h"
#include "html/images.h"

enum {
    IMAGES_BEFORE_THUMBNAILS_GO = 3,
    MAX_SCRIPT_NODES = 32,  /* a larger <sup> is small print, not a script */
    PLAIN_SCRIPT_BYTES = 8, /* enough to know one that reads as plain */
    LONE_NODES = 2,         /* an element and its only child */
};

/* Style sheets set sibling labels apart with no space in the markup: <b>Price</b><i>From 3</i>. */
static bool starts_new_label(const Walker *walker, const DomNode *text)
{
    const DomNode *before = walker->last_text;
    if (!before || walker->spans[SPAN_CODE].is_open || dom_contains(before->parent, text) ||
        dom_contains(text->parent, before))
        return false;
    Rune last = utf8_last(buf_str(&walker->composer.text));
    Rune first = utf8_first(text->text);
    if (rune_is_upper(first))
        return rune_is_lower(last) || rune_is_digit(last) || last == ':' || last == '.';
    return rune_is_digit(first) && rune_is_lower(last);
}

void walk_text(Walker *walker, const DomNode *text)
{
    if (str_trim(text->text).len == 0) {
        compose_space(&walker->composer);
        return;
    }
    walk_claim_anchors(walker);
    if (starts_new_label(walker, text))
        compose_space(&walker->composer);
    walker->last_text = text;
    if (walker->spans[SPAN_CODE].is_open || !walk_maths_in_text(walker, text->text))
        compose_text(&walker->composer, text->text);
}

void walk_link(Walker *walker, const DomNode *link)
{
    Str url = links_target(walker->options.base, link);
    if (url.len)
        walk_span(walker, link, SPAN_LINK, url);
    else
        walk_children(walker, link);
}

/* "[1]", "1st" and "®" mean the same on the line as above it. */
static bool reads_as_plain(Str text)
{
    static const char *const PLAIN[] = {"st", "nd", "rd", "th", "®", "™", "©", "*", "†", "‡"};
    return str_first(text) == '[' || str_lookup(text, PLAIN, COUNT_OF(PLAIN)) >= 0;
}

void walk_script(Walker *walker, const DomNode *script)
{
    if (script->end - script > MAX_SCRIPT_NODES ||
        reads_as_plain(dom_text_start(walker->arena, script, PLAIN_SCRIPT_BYTES))) {
        walk_children(walker, script);
        return;
    }
    OpenScript open =
        compose_open_script(&walker->composer, script->tag == GUMBO_TAG_SUP ? '^' : '_');
    walker->last_text = NULL;
    walk_flat(walker, script);
    walker->last_text = NULL;
    compose_close_script(&walker->composer, open);
}

static bool is_emoji(const DomNode *image)
{
    Str classes = dom_attribute(image, S("class"));
    return str_contains(classes, S("emoji")) || str_contains(classes, S("smil"));
}

/* A listing has a picture on every card, and each address costs more than the card's words. */
static bool is_surplus_thumbnail(const Walker *walker)
{
    const OpenSpan *link = &walker->spans[SPAN_LINK];
    Str file = str_skip(link->target, str_find_last(link->target, '/'));
    return link->is_open && walker->seen_images.count >= IMAGES_BEFORE_THUMBNAILS_GO &&
           links_is_on_site(walker->options.base, link->target) &&
           (!str_contains(file, S(".")) || str_contains(file, S(".htm")));
}

void walk_image(Walker *walker, const DomNode *image)
{
    Str alt = dom_attribute(image, S("alt"));
    Hyperlink picture = images_picture(walker->options.base, image);
    /* In a table, an icon such as a tick may be all that its cell says. */
    bool fills_cell = walker->composer.in_row && image->parent->end - image->parent <= LONE_NODES;
    if (is_emoji(image) || (!picture.url.len && fills_cell && image->parent->tag != GUMBO_TAG_A))
        compose_text(&walker->composer, alt);
    else if (picture.url.len && !is_surplus_thumbnail(walker) &&
             map_add(walker->arena, &walker->seen_images, picture.url))
        VEC_PUSH(walker->arena, &walker->followers,
                 (Block){BLOCK_IMAGE, picture.text, .url = picture.url});
}

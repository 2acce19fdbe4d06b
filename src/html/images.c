/* An image is judged by what the markup says of it: its size, its classes and its file's name. */
#include "html/images.h"

#include "base/regex.h"
#include "base/utf8.h"

enum {
    MAX_CANDIDATES = 4,
    MAX_ICON_PIXELS = 64,
    MAX_ALT_BYTES = 300,
};

/* Lazy loaders keep the real address in one of these, and a placeholder in src. */
static const Str LAZY_SOURCES[] = {STR_INIT("data-src"), STR_INIT("data-lazy-src"),
                                   STR_INIT("data-original"), STR_INIT("data-lazy")};
static const Str SOURCE_SETS[] = {STR_INIT("data-srcset"), STR_INIT("data-lazy-srcset"),
                                  STR_INIT("srcset")};

static const char *const FURNITURE_WORDS[] = {
    "icon",     "icons",       "favicon",     "logo",       "logos",         "avatar",    "avatars",
    "gravatar", "emoji",       "badge",       "badges",     "shields",       "spacer",    "pixel",
    "beacon",   "tracking",    "sprite",      "blank",      "spinner",       "loader",    "smilies",
    "1x1",      "placeholder", "transparent", "statusicon", "customavatars", "emoticons", "buttons",
};

static const Str FORMULA_CLASSES[] = {STR_INIT("latex"),
                                      STR_INIT("tex"),
                                      STR_INIT("math"),
                                      STR_INIT("ql-img-inline-formula"),
                                      STR_INIT("mwe-math-fallback-image-inline"),
                                      STR_INIT("mwe-math-fallback-image-display")};

static const char *const SOCIAL_NAMES[][3] = {
    {"og:image", "og:image:url", "og:image:secure_url"},
    {"twitter:image", "twitter:image:src"},
};

static bool has_furniture_word(Str text)
{
    for (size_t start = 0, end = 0; start < text.len; start = ++end) {
        while (end < text.len && ascii_is_alnum(text.ptr[end]))
            end++;
        Str word = str_slice(text, start, end);
        if (str_lookup(word, FURNITURE_WORDS, COUNT_OF(FURNITURE_WORDS)) >= 0)
            return true;
    }
    return false;
}

/* A long file name is a description, in which "logo" or "pixel" may be the subject. */
static bool has_furniture_address(Str url)
{
    enum {
        MAX_PLAIN_NAME = 28
    };
    Str path = str_cut(&url, '?');
    size_t slash = str_find_last(path, '/');
    if (str_ends(path, S("/clear.gif")))
        return true;
    return has_furniture_word(path.len - slash > MAX_PLAIN_NAME ? str_slice(path, 0, slash) : path);
}

/* 0 when it is not given in pixels. */
static int64_t pixels(const DomNode *image, Str name)
{
    int64_t value = 0;
    bool is_given = str_to_int(str_trim_end(dom_attribute(image, name), "px "), &value);
    return is_given ? MAX(value, 1) : 0;
}

static bool is_small(const DomNode *image)
{
    int64_t width = pixels(image, S("width"));
    int64_t height = pixels(image, S("height"));
    return (width && width <= MAX_ICON_PIXELS) || (height && height <= MAX_ICON_PIXELS);
}

/* Addresses may hold commas, so only one that follows white space or a size parts the choices. */
static Str largest_in_set(Str set)
{
    Str best = {0};
    int64_t best_size = -1;
    while ((set = str_trim_any(set, ", \t\r\n")).len) {
        size_t end = 0;
        while (end < set.len && !ascii_is_space(set.ptr[end]))
            end++;
        Str url = str_slice(set, 0, end);
        set = str_skip(set, end);
        Str descriptor = str_last(url) == ',' ? S("") : str_trim(str_cut(&set, ','));
        int64_t size = 0;
        for (size_t i = 0; i < descriptor.len && ascii_is_digit(descriptor.ptr[i]); i++)
            size = MIN(size * 10 + descriptor.ptr[i] - '0', INT32_MAX);
        if (size > best_size) {
            best = str_trim_end(url, ",");
            best_size = size;
        }
    }
    return best;
}

static Str address_of(LinkBase *base, const DomNode *image)
{
    Str url = {0};
    for (size_t i = 0; i < COUNT_OF(SOURCE_SETS) && !url.len; i++)
        url = links_resolve(base, largest_in_set(dom_attribute(image, SOURCE_SETS[i])));
    for (size_t i = 0; i < COUNT_OF(LAZY_SOURCES) && !url.len; i++)
        url = links_resolve(base, dom_attribute(image, LAZY_SOURCES[i]));
    if (!url.len)
        url = links_resolve(base, dom_attribute(image, S("src")));
    return url;
}

/* The first <source> of the <picture> around an image. */
static Str address_of_source(LinkBase *base, const DomNode *image)
{
    if (str_equal(image->parent->name, S("picture")))
        for (const DomNode *node = image->parent; node < MIN(image, image->parent + 4); node++)
            if (node->tag == GUMBO_TAG_SOURCE)
                return address_of(base, node);
    return S("");
}

bool images_is_formula(const DomNode *element)
{
    return element->tag == GUMBO_TAG_IMG && dom_attribute(element, S("alt")).len &&
           (dom_has_any_class(element, FORMULA_CLASSES, COUNT_OF(FORMULA_CLASSES)) ||
            str_equal(dom_attribute(element->parent, S("class")), S("math")));
}

Hyperlink images_picture(LinkBase *base, const DomNode *image)
{
    if (is_small(image) || images_is_formula(image) ||
        has_furniture_word(dom_attribute(image, S("class"))))
        return (Hyperlink){0};
    Str url = address_of(base, image);
    if (!url.len)
        url = address_of_source(base, image);
    if (!url.len || has_furniture_address(url))
        return (Hyperlink){0};
    Str alt = utf8_prefix(dom_attribute(image, S("alt")), MAX_ALT_BYTES);
    return (Hyperlink){url, utf8_collapse_spaces(base->arena, alt)};
}

/* The same file at another size differs in its query, unless the query is what names it. */
static Str file_of(Str url)
{
    Str rest = url;
    Str path = str_cut(&rest, '?');
    bool names_file = str_contains(str_skip(path, str_find_last(path, '/')), S("."));
    return names_file && !str_ends(path, S(".php")) ? path : url;
}

static void add_candidate(Arena *arena, Hyperlinks *candidates, Hyperlink picture)
{
    if (!picture.url.len || candidates->count == MAX_CANDIDATES)
        return;
    VEC_EACH (Hyperlink, known, candidates) {
        if (str_equal(file_of(known->url), file_of(picture.url))) {
            known->text = known->text.len ? known->text : picture.text;
            return;
        }
    }
    VEC_PUSH(arena, candidates, picture);
}

static void add_social(LinkBase *base, const DomNode *html, Hyperlinks *candidates)
{
    for (size_t i = 0; i < COUNT_OF(SOCIAL_NAMES); i++) {
        DOM_EACH (const DomNode, node, html) {
            if (node->tag != GUMBO_TAG_META)
                continue;
            Str name = dom_attribute(node, S("property"));
            name = name.len ? name : dom_attribute(node, S("name"));
            if (str_lookup(name, SOCIAL_NAMES[i], COUNT_OF(SOCIAL_NAMES[i])) < 0)
                continue;
            Str url = links_resolve(base, dom_attribute(node, S("content")));
            if (!regex_test(base->arena, "(?i)(?<![a-z])(?:fav)?icons?(?![a-z])", url))
                add_candidate(base->arena, candidates, (Hyperlink){url});
        }
    }
}

/* Outside the content, an image with neither words nor a size is most often a tracker. */
static bool is_described(const DomNode *image)
{
    return dom_attribute(image, S("alt")).len || pixels(image, S("width"));
}

Hyperlinks images_candidates(LinkBase *base, const DomNode *html, const Document *doc)
{
    Hyperlinks candidates = {0};
    add_social(base, html, &candidates);
    VEC_EACH (const Section, section, &doc->sections)
        VEC_EACH (const Block, block, &section->blocks)
            if (block->type == BLOCK_IMAGE)
                add_candidate(base->arena, &candidates, (Hyperlink){block->url, block->text});
    if (candidates.count)
        return candidates;
    DOM_EACH (const DomNode, node, html)
        if (node->tag == GUMBO_TAG_IMG && candidates.count < MAX_CANDIDATES && is_described(node))
            add_candidate(base->arena, &candidates, images_picture(base, node));
    return candidates;
}

/* Names are told apart by namespace, since <media:content> is not Atom's <content>. XHTML is
 * written out again as HTML, so that all markup takes one road from here. */
#include "readers/feed/parts.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "html/dom/dom.h"
#include "html/dom/tags.h"

#include <string.h>

/* An end tag, a tag that needs none, or a character reference. "a<b" and "Vec<T>" are not HTML. */
#define SIGN_OF_HTML "(?i)</[a-z][a-z0-9]*+>|<(?:br|p|img|hr|li)[\\s/>]|&#?[a-z0-9]{2,32};"

enum {
    LONGEST_URI_BYTES = 80
};

/* A namespace is known by a part of its URI, which feeds spell in several ways. */
static const struct {
    Str uri_part, prefix;
} NAMESPACES[] = {
    {STR_INIT("w3.org/2005/Atom"), STR_INIT("")},
    {STR_INIT("purl.org/atom/ns"), STR_INIT("")},
    {STR_INIT("purl.org/rss/1.0/modules/content"), STR_INIT("content")},
    {STR_INIT("purl.org/dc/"), STR_INIT("dc")},
    {STR_INIT("search.yahoo.com/mrss"), STR_INIT("media")},
    {STR_INIT("itunes.com/dtds/podcast"), STR_INIT("itunes")},
    {STR_INIT("arxiv.org/schemas/atom"), STR_INIT("arxiv")},
    {STR_INIT("prismstandard.org/namespaces"), STR_INIT("prism")},
    {STR_INIT("a9.com/-/spec/opensearch"), STR_INIT("opensearch")},
};

static Str customary_prefix(const xmlNode *node)
{
    if (!node->ns)
        return S("");
    const char *href = (const char *)node->ns->href;
    Str uri = {href, href ? strnlen(href, LONGEST_URI_BYTES) : 0};
    for (size_t i = 0; i < COUNT_OF(NAMESPACES); i++)
        if (str_contains_nocase(uri, NAMESPACES[i].uri_part))
            return NAMESPACES[i].prefix;
    return str_from((const char *)node->ns->prefix);
}

bool feed_is(const xmlNode *node, const char *name)
{
    Str wanted = str_from(name);
    Str own = xml_name(node); /* it includes a prefix that was never declared */
    if (own.len == 0 || !str_ends_nocase(wanted, own))
        return false;
    Str prefix = str_trim_end(str_slice(wanted, 0, wanted.len - own.len), ":");
    return str_equal(prefix, customary_prefix(node));
}

static const xmlNode *first_named(const xmlNode *node, const char *name)
{
    while (node && !feed_is(node, name))
        node = node->next;
    return node;
}

const xmlNode *feed_child(const xmlNode *parent, const char *name)
{
    return parent ? first_named(parent->children, name) : NULL;
}

const xmlNode *feed_next(const xmlNode *node, const char *name)
{
    return first_named(node->next, name);
}

static void add_escaped(Buf *html, Str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_any(text.ptr[i], "&<\""))
            buf_format(html, "&#%d;", text.ptr[i]);
        else
            buf_add_char(html, text.ptr[i]);
    }
}

static void add_children_as_html(Buf *html, const xmlNode *parent);

static void add_element_as_html(Buf *html, const xmlNode *element)
{
    Str name = xml_name(element);
    buf_format(html, "<%.*s", STR_ARG(name));
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        buf_format(html, " %s=\"", (const char *)attribute->name);
        add_escaped(html, xml_characters(attribute->children));
        buf_add_char(html, '"');
    }
    buf_add_char(html, '>');
    add_children_as_html(html, element);
    if (!tags_is_void(gumbo_tagn_enum(name.ptr, (unsigned)name.len)))
        buf_format(html, "</%.*s>", STR_ARG(name));
}

static void add_children_as_html(Buf *html, const xmlNode *parent)
{
    for (const xmlNode *child = parent->children; child; child = child->next) {
        if (child->type == XML_ELEMENT_NODE)
            add_element_as_html(html, child);
        else
            add_escaped(html, xml_characters(child));
    }
}

static bool has_elements(const xmlNode *parent)
{
    const xmlNode *child = parent->children;
    while (child && child->type != XML_ELEMENT_NODE)
        child = child->next;
    return child != NULL;
}

FeedText feed_text(Arena *arena, const xmlNode *node)
{
    if (!node)
        return (FeedText){0};
    Buf text = buf_new(arena);
    if (has_elements(node)) {
        add_children_as_html(&text, node);
        return (FeedText){buf_str(&text), true};
    }
    for (const xmlNode *child = node->children; child; child = child->next)
        buf_add(&text, xml_characters(child));
    Str source = str_trim(buf_str(&text));
    Str type = xml_attribute(node, "type");
    return (FeedText){source, type.len ? str_contains_nocase(type, S("html"))
                                       : regex_test(arena, SIGN_OF_HTML, source)};
}

Str feed_line(Arena *arena, const xmlNode *node)
{
    FeedText text = feed_text(arena, node);
    return utf8_collapse_spaces(arena,
                                text.is_html ? dom_plain_text(arena, text.source) : text.source);
}

size_t feed_text_size(FeedText text)
{
    size_t size = text.source.len > 0; /* a lone image is more than nothing */
    bool in_tag = false;
    for (size_t i = 0; i < text.source.len; i++) {
        char byte = text.source.ptr[i];
        in_tag = in_tag || (text.is_html && byte == '<');
        size += !in_tag && !ascii_is_space(byte);
        in_tag = in_tag && byte != '>';
    }
    return size;
}

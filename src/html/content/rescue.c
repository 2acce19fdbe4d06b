/* Pages that render in the browser often carry their text as data: Discourse preloads a thread's
 * posts, and JSON-LD gives an article's body or a product's description. That text is made into a
 * small page of its own. */
#include "html/content/survey.h"

#include "base/buf.h"
#include "html/page_data.h"

enum {
    MAX_SHOWN_PERCENT = 30, /* of the data's text: a page that shows more needs no rescue */
};

static void add_escaped(Buf *html, Str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '<')
            buf_add(html, S("&lt;"));
        else if (text.ptr[i] == '\n')
            buf_add(html, S("<p>"));
        else
            buf_add_char(html, text.ptr[i]);
    }
}

/* Adds a value that may be plain text or HTML. */
static void add_value(Buf *html, Str value)
{
    buf_add(html, S("<div>"));
    if (str_contains(value, S("</")) || str_contains(value, S("<br"))) {
        buf_add(html, value);
    } else {
        buf_add(html, S("<p>"));
        add_escaped(html, value);
    }
    buf_add(html, S("</div>"));
}

static void add_discourse_posts(Buf *html, json_t *preloaded)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (preloaded, key, value) {
        if (!str_starts(str_from(key), S("topic_")))
            continue;
        Arena *scratch = arena_new();
        const json_t *topic = page_data_parse(scratch, json_str(value));
        const json_t *posts = json_object_get(json_object_get(topic, "post_stream"), "posts");
        for (size_t i = 0; i < json_array_size(posts); i++) {
            add_value(html, json_member_str(json_array_get(posts, i), "username"));
            add_value(html, json_member_str(json_array_get(posts, i), "cooked"));
        }
        arena_free(scratch);
    }
}

/* Walks JSON-LD; jansson bounds its depth. */
static void add_linked_data(Buf *html, const json_t *data)
{
    static const char *const PARTS[] = {"@graph", "mainEntity", "acceptedAnswer", "suggestedAnswer",
                                        "comment"};
    for (size_t i = 0; i < json_array_size(data); i++)
        add_linked_data(html, json_array_get(data, i));
    if (!json_is_object(data))
        return;
    Str text = json_member_str(data, "articleBody");
    if (!text.len)
        text = json_member_str(data, "text");
    if (!text.len && str_starts(json_member_str(data, "@type"), S("Product")))
        text = json_member_str(data, "description");
    if (text.len)
        add_value(html, text);
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        add_linked_data(html, json_object_get(data, PARTS[i]));
}

static Str data_as_html(const Survey *page)
{
    Arena *arena = page->arena;
    Buf html = buf_new(arena);
    DOM_EACH (const DomNode, node, page->html) {
        if (str_equal(dom_attribute(node, S("id")), S("data-preloaded"))) {
            Arena *scratch = arena_new();
            Str attribute = dom_attribute(node, S("data-preloaded"));
            add_discourse_posts(&html, node->tag == GUMBO_TAG_SCRIPT
                                           ? page_data_of(scratch, node)
                                           : page_data_parse(scratch, attribute));
            arena_free(scratch);
        } else if (node->tag == GUMBO_TAG_IFRAME && node->parent->tag == GUMBO_TAG_NOSCRIPT &&
                   node->end == node + 2) {
            /* Left unclosed, it swallows the page; a browser never sees inside <noscript>. */
            Str swallowed = node[1].text;
            buf_add(&html, str_skip(swallowed, str_find(swallowed, S("</noscript>"))));
        } else if (page_data_is_linked(node)) {
            Arena *scratch = arena_new();
            add_linked_data(&html, page_data_of(scratch, node));
            arena_free(scratch);
        }
    }
    return buf_str(&html);
}

DomNode *rescue_from_data(const Survey *page, size_t found)
{
    Str html = data_as_html(page);
    if (survey_reaches(found, html.len, MAX_SHOWN_PERCENT))
        return NULL;
    Error past_limit;
    DomNode *tree = dom_parse(page->arena, html, &past_limit);
    if (!tree)
        return NULL;
    size_t carried = dom_text(page->arena, tree).len;
    return survey_reaches(found, carried, MAX_SHOWN_PERCENT) ? NULL : tree;
}

/* JATS took its tables from HTML and has the same lists, emphasis and MathML under other names. So
 * its tree is copied into the form of a page's, and one walk serves both. */
#include "readers/jats/parts.h"

static const struct {
    const char *names; /* with spaces between them */
    GumboTag tag;
} KIN[] = {
    {" p title caption sec def def-item term-head def-head attrib table-wrap-foot verse-line speech"
     " statement address addr-line fn ref permissions license copyright-statement kwd contrib aff"
     " title-group article-title supplementary-material media disp-formula-group chem-struct-wrap"
     " fig table-wrap sig-block funding-statement alt-text long-desc corresp ",
     GUMBO_TAG_DIV},
    {" italic ", GUMBO_TAG_I},
    {" bold term speaker ", GUMBO_TAG_B},
    {" monospace ", GUMBO_TAG_TT},
    {" sup ", GUMBO_TAG_SUP},
    {" sub ", GUMBO_TAG_SUB},
    {" strike ", GUMBO_TAG_S},
    {" break ", GUMBO_TAG_BR},
    {" ext-link uri ", GUMBO_TAG_A},
    {" list ", GUMBO_TAG_UL},
    {" list-item ", GUMBO_TAG_LI},
    {" disp-quote boxed-text verse-group ", GUMBO_TAG_BLOCKQUOTE},
    {" code preformat ", GUMBO_TAG_PRE},
    {" table tgroup ", GUMBO_TAG_TABLE},
    {" thead ", GUMBO_TAG_THEAD},
    {" tbody ", GUMBO_TAG_TBODY},
    {" tfoot ", GUMBO_TAG_TFOOT},
    {" tr row ", GUMBO_TAG_TR},
    {" th ", GUMBO_TAG_TH},
    {" td entry ", GUMBO_TAG_TD},
    {" math ", GUMBO_TAG_MATH},
};

static const char *const UNREAD[] = {"object-id", "institution-id", "contrib-id"};
static const char *const UNNUMBERED_LISTS[] = {"", "bullet", "simple"};

static Map *index_kin(Arena *arena)
{
    void **memo = arena_memo(arena, KIN);
    if (*memo)
        return *memo;
    Map *tags = *memo = NEW(arena, Map);
    for (size_t i = 0; i < COUNT_OF(KIN); i++)
        for (Str names = str_trim(str_from(KIN[i].names)); names.len;)
            *map_slot(arena, tags, str_cut(&names, ' ')) = KIN[i].tag;
    return tags;
}

static GumboTag tag_of(const Map *tags, const xmlNode *element)
{
    const size_t *tag = map_find(tags, xml_name(element));
    if (tag && *tag == GUMBO_TAG_UL &&
        str_lookup(xml_attribute(element, "list-type"), UNNUMBERED_LISTS,
                   COUNT_OF(UNNUMBERED_LISTS)) < 0)
        return GUMBO_TAG_OL;
    return tag ? (GumboTag)*tag : GUMBO_TAG_SPAN;
}

static bool is_copied(const xmlNode *node)
{
    return xml_characters(node).len ||
           (xml_name(node).len && str_lookup(xml_name(node), UNREAD, COUNT_OF(UNREAD)) < 0);
}

static size_t count_nodes(const xmlNode *node)
{
    size_t count = 1;
    for (const xmlNode *child = xml_name(node).len ? node->children : NULL; child;
         child = child->next)
        count += is_copied(child) ? count_nodes(child) : 0;
    return count;
}

static void copy_attributes(Arena *arena, const xmlNode *element, DomNode *copy)
{
    VEC(DomAttribute) attributes = {0};
    for (const xmlAttr *each = element->properties; each; each = each->next)
        VEC_PUSH(
            arena, &attributes,
            (DomAttribute){str_from((const char *)each->name), xml_characters(each->children)});
    copy->attributes = attributes.items;
    copy->attribute_count = (uint32_t)attributes.count;
}

static void copy_node(Arena *arena, const Map *tags, const xmlNode *node, DomNode *copy)
{
    copy->end = copy + 1;
    copy->name = xml_name(node);
    copy->text = xml_characters(node);
    copy->tag = copy->name.len ? tag_of(tags, node) : DOM_TEXT;
    if (dom_is_text(copy))
        return;
    copy_attributes(arena, node, copy);
    for (const xmlNode *child = node->children; child; child = child->next) {
        if (!is_copied(child))
            continue;
        DomNode *next = copy->end;
        next->parent = copy;
        copy_node(arena, tags, child, next);
        copy->end = next->end;
    }
}

DomNode *jats_dom(Arena *arena, const xmlNode *element)
{
    /* The walk takes every element to have a parent. */
    DomNode *top = NEW_ARRAY(arena, DomNode, count_nodes(element) + 1);
    DomNode *root = top + 1;
    root->parent = top;
    copy_node(arena, index_kin(arena), element, root);
    top->end = root->end;
    return root;
}

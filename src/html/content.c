/* The content is the body, less what no reader sees and the landmarks around it. */
#include "html/content.h"

DomNodes content_find(Arena *arena, DomNode *html)
{
    DomNodes roots = {0};
    DomNode *body = dom_find(html, GUMBO_TAG_BODY);
    if (!body)
        return roots;
    DOM_EACH (DomNode, node, body)
        node->dropped = node->tag == GUMBO_TAG_STYLE || node->tag == GUMBO_TAG_NAV ||
                        node->tag == GUMBO_TAG_FOOTER || node->tag == GUMBO_TAG_TEMPLATE ||
                        (node->tag == GUMBO_TAG_SCRIPT &&
                         !str_starts(dom_attribute(node, S("type")), S("math/")));
    VEC_PUSH(arena, &roots, body);
    return roots;
}

/* jansson does the parsing, and bounds the depth. */
#include "html/page_data.h"

#include "base/limits.h"

enum {
    MAX_DATA_BYTES = 3 * MIB
};

bool page_data_is_linked(const DomNode *node)
{
    return node->tag == GUMBO_TAG_SCRIPT &&
           str_equal(dom_attribute(node, S("type")), S("application/ld+json"));
}

json_t *page_data_parse(Arena *scratch, Str text)
{
    return text.len <= MAX_DATA_BYTES ? json_parse(scratch, text) : NULL;
}

json_t *page_data_of(Arena *scratch, const DomNode *script)
{
    return script + 1 < script->end ? page_data_parse(scratch, script[1].text) : NULL;
}

/* Sizes flow from the last node to the first, each added to its parent, so one pass takes them. */
#include "html/content/survey.h"

enum {
    MIN_PROSE_LINE = 60 /* about a dozen words: longer than a label, a menu entry or a date */
};

static uint32_t ink(Str text)
{
    uint32_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += (unsigned char)text.ptr[i] > ' ';
    return count;
}

static uint32_t line_prose(const DomNode *block, const Measure *measure)
{
    uint32_t plain = measure->line - measure->line_links;
    bool is_data = block->tag == GUMBO_TAG_PRE || block->tag == GUMBO_TAG_TD;
    if (is_data)
        return plain;
    return measure->line >= MIN_PROSE_LINE && plain >= measure->line_links / 2 ? plain : 0;
}

/* Completes an element whose children have been added to it. */
static void finish(const DomNode *node, Measure *measure)
{
    if (node->tag == GUMBO_TAG_A && dom_has_attribute(node, S("href"))) {
        measure->links = measure->text;
        measure->line_links = measure->line;
        measure->prose /= 2; /* a card that is one big link is a teaser */
    } else if (dom_is_block(node)) {
        measure->prose += line_prose(node, measure);
    }
    measure->has_code |= node->tag == GUMBO_TAG_PRE;
    measure->has_quote |= node->tag == GUMBO_TAG_BLOCKQUOTE;
    measure->has_notes |= (measure->hints & HINT_NOTES) != 0;
    if (measure->hints & HINT_TEASER)
        measure->teasers = measure->prose;
    measure->teasers = MIN(measure->teasers, measure->prose);
}

/* What does not change as nodes are dropped. */
static Measure cleared(const Measure *measure)
{
    return (Measure){.hints = measure->hints, .ink = measure->ink, .is_whole = measure->is_whole};
}

void survey_measure(Survey *page)
{
    DOM_EACH (const DomNode, node, page->body) {
        Measure *measure = survey_of(page, node);
        *measure = cleared(measure);
    }
    for (const DomNode *node = page->body->end - 1; node > page->body; node--) {
        Measure *measure = survey_of(page, node);
        if (node->dropped) {
            *measure = cleared(measure);
            continue;
        }
        if (dom_is_text(node)) {
            measure->ink = measure->ink ? measure->ink : ink(node->text);
            measure->text = measure->line = measure->ink;
        } else {
            finish(node, measure);
        }
        Measure *parent = survey_of(page, node->parent);
        parent->text += measure->text;
        parent->links += measure->links;
        parent->prose += measure->prose;
        parent->has_code |= measure->has_code;
        parent->has_quote |= measure->has_quote;
        parent->has_notes |= measure->has_notes;
        parent->teasers += measure->teasers;
        if (!dom_is_block(node)) {
            parent->line += measure->line;
            parent->line_links += measure->line_links;
        }
    }
    finish(page->body, survey_of(page, page->body));
}

static Str host_of(Str address)
{
    Str rest = str_skip(address, str_find(address, S("//")));
    return str_take_prefix(&rest, S("//")) ? str_cut(&rest, '/') : S("");
}

bool survey_stays_on_site(const Survey *page, const DomNode *link)
{
    Str target = link ? dom_attribute(link, S("href")) : S("");
    Str host = host_of(target);
    return host.len ? str_equal(host, host_of(page->address))
                    : ascii_is_any(str_first(target), "/#");
}

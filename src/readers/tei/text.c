/* Walks the text of a TEI file and cuts it into divs and blocks.
 *
 * An element in the table READERS ends the block under way and makes its own. Any other adds its
 * text to that block, so an element that is unknown, or in an odd place, loses nothing. */
#include "base/regex.h"
#include "base/utf8.h"
#include "doc/compose.h"
#include "doc/label.h"
#include "readers/tei/floats.h"
#include "readers/tei/parts.h"

#define BULLET "• "

enum {
    MAX_ITEMS_IN_PARAGRAPH = 100, /* cutting out each one costs a pass over the spans */
    MAX_NOTE_LABEL = 32,          /* bytes; every mark of the note repeats it */
};

typedef struct {
    Arena *arena;
    const References *references;
    const Map *reference_ids;
    Map note_ids; /* a footnote's xml:id, to its index in `note_labels` */
    Strs note_labels;
    Composer composer;
    Block pending; /* the type, label and depth for the text in the composer */
    TeiDiv next;   /* what the next div inherits from those around it */
    int list_depth;
    bool after_note_mark;
    TeiText text;
} Walk;

static const struct {
    const char *type;
    Str name;
    TeiPart part;
    Role role;
} BACK_MATTER[] = {
    {"acknowledgement", STR_INIT("Acknowledgements"), TEI_STATEMENT, ROLE_ACKNOWLEDGEMENTS},
    {"funding", STR_INIT("Funding"), TEI_STATEMENT, ROLE_NONE},
    {"availability", STR_INIT("Availability"), TEI_STATEMENT, ROLE_AVAILABILITY},
    {"conflict", STR_INIT("Conflicts of interest"), TEI_STATEMENT, ROLE_NONE},
    {"contribution", STR_INIT("Author contributions"), TEI_STATEMENT, ROLE_NONE},
    {"annex", STR_INIT("Back matter"), TEI_ANNEX, ROLE_NONE},
};

/* Inside a caption, cell or note, these still part words. */
static const char *const SPACED_ELEMENTS[] = {"s",   "p",    "div",  "lb",   "item",
                                              "row", "cell", "head", "note", "label"};

static void add_inline(Walk *walk, const xmlNode *node);
static void read_children(Walk *walk, const xmlNode *parent);

/* Inline text */

static void add_children(Walk *walk, const xmlNode *parent)
{
    for (const xmlNode *node = parent ? parent->children : NULL; node; node = node->next)
        add_inline(walk, node);
}

static void add_span(Walk *walk, const xmlNode *node, SpanType type, Str target)
{
    size_t span = compose_open(&walk->composer, type, target);
    add_children(walk, node);
    compose_close(&walk->composer, span);
}

static void add_citation(Walk *walk, const xmlNode *node)
{
    size_t first = walk->composer.spans.count;
    Str targets = xml_attribute(node, "target");
    do {
        Str id = str_trim_any(str_cut(&targets, ' '), "#");
        const size_t *index = id.len ? map_find(walk->reference_ids, id) : NULL;
        compose_open(&walk->composer, SPAN_CITATION,
                     index ? walk->references->items[*index].id : (Str){0});
    } while (targets.len);
    size_t end = walk->composer.spans.count;
    add_children(walk, node);
    for (size_t span = first; span < end; span++)
        compose_close(&walk->composer, span);
}

/* Some releases print the note's id, "foot_3", in place of its mark. */
static void add_note_mark(Walk *walk, const xmlNode *node)
{
    Str id = str_trim_any(xml_attribute(node, "target"), "#");
    const size_t *index = map_find(&walk->note_ids, id);
    Str mark = xml_text(walk->arena, node);
    Str label = index ? walk->note_labels.items[*index] : mark;
    size_t span = compose_open(&walk->composer, SPAN_FOOTNOTE, label);
    OpenScript script = compose_open_script(&walk->composer, '^');
    compose_text(&walk->composer, str_equal(mark, id) ? label : mark);
    compose_close_script(&walk->composer, script);
    compose_close(&walk->composer, span);
    walk->after_note_mark = true;
}

static void add_ref(Walk *walk, const xmlNode *node)
{
    Str target = xml_attribute(node, "target");
    /* In a caption, GROBID loses the space before a reference. */
    if (xml_is(node->parent, "figDesc") && ascii_is_alnum(str_last(xml_characters(node->prev))))
        compose_space(&walk->composer);
    if (xml_has(node, "type", "bibr"))
        add_citation(walk, node);
    else if (xml_has(node, "type", "foot"))
        add_note_mark(walk, node);
    else if (str_starts_nocase(target, S("http://")) || str_starts_nocase(target, S("https://")))
        add_span(walk, node, SPAN_LINK, utf8_collapse_spaces(walk->arena, target));
    else
        add_children(walk, node);
}

static void add_highlight(Walk *walk, const xmlNode *node)
{
    Str style = xml_attribute(node, "rend");
    if (str_starts(style, S("sup")) || str_starts(style, S("sub"))) {
        OpenScript script = compose_open_script(&walk->composer, style.ptr[2] == 'p' ? '^' : '_');
        add_children(walk, node);
        compose_close_script(&walk->composer, script);
    } else if (str_contains(style, S("bold"))) {
        add_span(walk, node, SPAN_STRONG, (Str){0});
    } else if (str_contains(style, S("strike"))) {
        add_span(walk, node, SPAN_STRUCK, (Str){0});
    } else if (str_contains(style, S("italic"))) {
        add_span(walk, node, SPAN_EMPHASIS, (Str){0});
    } else {
        add_children(walk, node);
    }
}

/* After a footnote's mark, GROBID has a space before punctuation and may lack one before a word. */
static void add_characters(Walk *walk, Str text)
{
    if (walk->after_note_mark && ascii_is_any(str_first(str_trim(text)), ".,;:)"))
        str_take_prefix(&text, S(" "));
    else if (walk->after_note_mark)
        compose_space(&walk->composer);
    walk->after_note_mark = false;
    compose_text(&walk->composer, text);
}

static void add_inline(Walk *walk, const xmlNode *node)
{
    Str name = xml_name(node);
    if (!name.len) {
        add_characters(walk, xml_characters(node));
    } else if (xml_is(node, "ref")) {
        add_ref(walk, node);
    } else if (xml_is(node, "hi")) {
        add_highlight(walk, node);
    } else if (xml_is(node, "del")) {
        add_span(walk, node, SPAN_STRUCK, (Str){0});
    } else if (str_lookup(name, SPACED_ELEMENTS, COUNT_OF(SPACED_ELEMENTS)) >= 0) {
        compose_space(&walk->composer);
        add_children(walk, node);
        compose_space(&walk->composer);
    } else {
        add_children(walk, node);
    }
}

/* Blocks */

static Block finish(Walk *walk, BlockType type, const xmlNode *node)
{
    Block block = compose_finish(&walk->composer, type);
    tei_read_coordinates(&block, node);
    return block;
}

static TeiDiv *start_div(Walk *walk)
{
    VEC_PUSH(walk->arena, &walk->text.divs, walk->next);
    walk->next.default_name = (Str){0};
    walk->next.role = ROLE_NONE;
    return VEC_LAST(&walk->text.divs);
}

static void add_block(Walk *walk, Block block)
{
    if (!block.text.len && block.label.len) {
        block.text = block.label;
        block.label = (Str){0};
    }
    if (!block.text.len)
        return;
    if (!walk->text.divs.count || walk->next.default_name.len)
        start_div(walk);
    VEC_PUSH(walk->arena, &VEC_LAST(&walk->text.divs)->blocks, block);
}

/* GROBID leaves most lists as one paragraph. It writes a multiplication dot as a bullet too, so a
 * new item needs punctuation before it. */
static void add_bulleted_items(Walk *walk, const Block *list)
{
    size_t start = S(BULLET).len;
    Match next = {0};
    for (int items = 1; start < list->text.len; items++) {
        bool more = items < MAX_ITEMS_IN_PARAGRAPH &&
                    regex_next(walk->arena, "(?<=[.,;:?}]) " BULLET, list->text, &next);
        Block item = block_slice(walk->arena, list, start, more ? next.start : list->text.len);
        item.type = BLOCK_LIST_ITEM;
        add_block(walk, item);
        start = more ? next.end : list->text.len;
    }
}

/* Ends the running text so far, which `node` holds. */
static void flush(Walk *walk, const xmlNode *node)
{
    if (!walk->composer.text.len)
        return;
    Block block = finish(walk, walk->pending.type, node);
    block.label = walk->pending.label;
    block.depth = walk->pending.depth;
    walk->pending.label = (Str){0};
    if (str_starts(block.text, S(BULLET)))
        add_bulleted_items(walk, &block);
    else
        add_block(walk, block);
}

static void read_item(Walk *walk, const xmlNode *node)
{
    Str label = xml_attribute_line(walk->arena, node, "n");
    Block outer = walk->pending;
    walk->pending = (Block){.type = BLOCK_LIST_ITEM, .label = label, .depth = walk->list_depth++};
    read_children(walk, node);
    walk->pending = outer;
    walk->list_depth--;
}

static void read_formula(Walk *walk, const xmlNode *node)
{
    const xmlNode *label = xml_child(node, "label");
    for (const xmlNode *child = node->children; child; child = child->next) {
        if (child == label)
            compose_space(&walk->composer);
        else
            add_inline(walk, child);
    }
    Block block = finish(walk, BLOCK_FORMULA, node);
    block.label = xml_text(walk->arena, label);
    add_block(walk, block);
}

/* A float inside a section stays where it is. GROBID puts them after all the sections. */
static void add_float(Walk *walk, const xmlNode *node, Block block)
{
    const xmlNode *parent = node->parent;
    bool loose = xml_is(parent, "body") || xml_is(parent, "back") ||
                 (xml_has(parent, "type", "annex") && block.label.len);
    if (!loose)
        add_block(walk, block);
    else if (block.text.len)
        VEC_PUSH(walk->arena, &walk->text.floats, block);
}

static void read_note(Walk *walk, const xmlNode *node)
{
    /* A note at the foot or in the margin stands beside the running text. */
    if (!xml_attribute(node, "place").len || xml_has(node, "place", "inline")) {
        read_children(walk, node);
        return;
    }
    add_children(walk, node);
    Block block = finish(walk, BLOCK_FOOTNOTE, node);
    block.label = xml_attribute_line(walk->arena, node, "n");
    add_float(walk, node, block);
}

/* Figures and tables */

static void add_rows(Walk *walk, const xmlNode *table)
{
    for (const xmlNode *row = table->children; row; row = row->next) {
        if (!xml_name(row).len && !str_trim(xml_characters(row)).len)
            continue;
        compose_row(&walk->composer, xml_has(row, "role", "label") || xml_has(row, "role", "head"));
        if (!xml_is(row, "row")) {
            add_inline(walk, row);
            continue;
        }
        for (const xmlNode *cell = row->children; cell; cell = cell->next) {
            if (xml_is(cell, "cell"))
                compose_cell(&walk->composer,
                             (size_t)tei_read_count(xml_attribute(cell, "rows"), INT16_MAX),
                             (size_t)tei_read_count(xml_attribute(cell, "cols"), INT16_MAX));
            add_inline(walk, cell);
        }
    }
}

/* The head, "Figure 1 :", may be repeated at the start of the description, or be stray words from
 * the picture. With no label anywhere, the words are not known to be a caption. */
static Str add_caption(Walk *walk, const xmlNode *head, const xmlNode *description)
{
    Arena *arena = walk->arena;
    Str lead = regex_replace(arena, " (?=[.:](?: |$))", xml_text(arena, head), S(""));
    Str rest = xml_words(arena, description);
    Str label = label_at_start(arena, rest).text;
    if (label.len) {
        add_children(walk, description);
        compose_end_caption(&walk->composer);
        if (!str_starts(utf8_squash(arena, rest), utf8_squash(arena, lead)))
            compose_text(&walk->composer, lead);
        return label;
    }
    label = label_at_start(arena, lead).text;
    if (!str_starts(rest, lead))
        compose_text(&walk->composer, lead);
    compose_space(&walk->composer);
    add_children(walk, description);
    if (label.len || xml_child(head ? head->parent : NULL, "table"))
        compose_end_caption(&walk->composer);
    return label;
}

static void read_figure(Walk *walk, const xmlNode *node)
{
    const xmlNode *head = xml_child(node, "head");
    const xmlNode *description = xml_child(node, "figDesc");
    bool has_head = xml_text(walk->arena, head).len > 0;
    Str label = add_caption(walk, head, description);
    for (const xmlNode *child = node->children; child; child = child->next) {
        /* A label only repeats the digits of the head. */
        if (child == head || child == description || (has_head && xml_is(child, "label")))
            continue;
        if (xml_is(child, "table")) {
            add_rows(walk, child);
        } else {
            if (xml_next(child, "table"))
                compose_row(&walk->composer, false);
            else
                compose_note(&walk->composer);
            add_inline(walk, child);
        }
    }
    bool is_table = xml_has(node, "type", "table") || str_starts(label, S("Table"));
    Block block = finish(walk, is_table ? BLOCK_TABLE : BLOCK_FIGURE, node);
    block.label = label;
    add_float(walk, node, block);
}

static void read_table(Walk *walk, const xmlNode *node)
{
    add_rows(walk, node);
    add_block(walk, finish(walk, BLOCK_TABLE, node));
}

/* Divs */

static void read_head(Walk *walk, const xmlNode *node)
{
    if (xml_has(node->parent, "type", "references"))
        return;
    if (!xml_is(node->parent, "div")) {
        read_children(walk, node);
        return;
    }
    TeiDiv *div = start_div(walk);
    add_children(walk, node);
    div->head = finish(walk, BLOCK_PARAGRAPH, node);
    div->n = xml_attribute_line(walk->arena, node, "n");
    div->nesting--; /* its own div was counted */
}

static void read_div(Walk *walk, const xmlNode *node)
{
    TeiDiv outer = walk->next;
    bool is_back_matter = false;
    for (size_t i = 0; i < COUNT_OF(BACK_MATTER); i++) {
        if (xml_has(node, "type", BACK_MATTER[i].type)) {
            is_back_matter = true;
            walk->next.part = BACK_MATTER[i].part;
            walk->next.default_name = BACK_MATTER[i].name;
            walk->next.role = BACK_MATTER[i].role;
        }
    }
    walk->next.nesting += xml_child(node, "head") != NULL;
    read_children(walk, node);
    walk->next.nesting = outer.nesting;
    if (is_back_matter)
        walk->next = (TeiDiv){.part = outer.part, .nesting = outer.nesting};
}

/* With no function, an element is passed over: the bibliography is read apart, and the list of
 * funders repeats words of the acknowledgements. */
static const struct {
    const char *name;
    void (*read)(Walk *, const xmlNode *);
} READERS[] = {
    {"p", read_children},      {"div", read_div},       {"head", read_head},
    {"formula", read_formula}, {"figure", read_figure}, {"table", read_table},
    {"note", read_note},       {"list", read_children}, {"item", read_item},
    {"front", read_children},  {"body", read_children}, {"back", read_children},
    {"listBibl", NULL},        {"listOrg", NULL},
};

static void read_children(Walk *walk, const xmlNode *parent)
{
    for (const xmlNode *node = parent->children; node; node = node->next) {
        size_t i = 0;
        while (i < COUNT_OF(READERS) && !xml_is(node, READERS[i].name))
            i++;
        if (i == COUNT_OF(READERS)) {
            add_inline(walk, node);
            continue;
        }
        flush(walk, parent);
        if (READERS[i].read)
            READERS[i].read(walk, node);
    }
    flush(walk, parent);
}

static void index_notes(Walk *walk, const xmlNode *parent)
{
    for (const xmlNode *node = parent->children; node; node = node->next) {
        Str id = xml_is(node, "note") ? xml_attribute(node, "id") : (Str){0};
        if (id.len) {
            *map_slot(walk->arena, &walk->note_ids, id) = walk->note_labels.count;
            VEC_PUSH(walk->arena, &walk->note_labels,
                     utf8_prefix(xml_attribute_line(walk->arena, node, "n"), MAX_NOTE_LABEL));
        } else if (xml_name(node).len) {
            index_notes(walk, node);
        }
    }
}

TeiText tei_read_text(Arena *arena, const xmlNode *root, const References *references,
                      const Map *ids)
{
    Walk walk = {.arena = arena,
                 .references = references,
                 .reference_ids = ids,
                 .composer = compose_new(arena)};
    if (root) {
        index_notes(&walk, root);
        read_children(&walk, root);
    }
    return walk.text;
}

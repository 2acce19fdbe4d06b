/* gumbo parses into a scratch arena; its tree is counted, copied into one array, and thrown away.
 * Both walks follow gumbo's parent links, so no depth of nesting can exhaust the stack.
 *
 * gumbo takes time in the square of a page's depth. So it is metered in its allocator, its only
 * callback, and left by a long jump when it has used too much. It holds nothing but the scratch
 * arena's memory, so nothing leaks. */
#include "html/dom/dom.h"

#include "base/limits.h"
#include "base/map.h"
#include "html/dom/prepare.h"
#include "html/dom/styles.h"
#include "html/dom/tags.h"

#include <setjmp.h>
#include <time.h>

enum {
    MAX_STREAMED = 500, /* parts moved into place; each move looks at all of its ancestors */
    MAX_PARSER_BYTES = 512 * MIB,
    PARSER_BYTES_A_BYTE = 512, /* of the page, beyond a first MiB; real pages take about 10 */
    ALLOCATION_OVERHEAD = 8,   /* by alignment, on average */
    FIRST_SECONDS = 3,         /* of processor time... */
    BYTES_A_SECOND = 4 * MIB,  /* ...and one more for so much of the page */
    BYTES_A_LOOK = 64 * 1024,  /* allocated between two looks at the clock */
};

typedef struct {
    Arena *scratch;
    size_t bytes, max_bytes;
    size_t next_look;
    double deadline; /* 0 until the first look, which a small fragment never takes */
    int max_seconds;
    jmp_buf escape;
} Meter;

static bool is_out_of_time(Meter *meter)
{
    struct timespec used;
    if (meter->bytes < meter->next_look || clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used) != 0)
        return false;
    double seconds = (double)used.tv_sec + (double)used.tv_nsec / 1e9;
    meter->next_look = meter->bytes + BYTES_A_LOOK;
    if (meter->deadline == 0)
        meter->deadline = seconds + meter->max_seconds;
    return seconds > meter->deadline;
}

static void *allocate(void *context, size_t size)
{
    Meter *meter = context;
    meter->bytes += size + ALLOCATION_OVERHEAD;
    if (meter->bytes > meter->max_bytes || is_out_of_time(meter))
        longjmp(meter->escape, 1);
    return arena_alloc(meter->scratch, 1, size);
}

static void release(void *context, void *memory)
{
    (void)context;
    (void)memory;
}

static bool is_element(const GumboNode *node)
{
    return node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE;
}

static bool is_text(const GumboNode *node)
{
    return node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE ||
           node->type == GUMBO_NODE_CDATA;
}

/* The node after `node` in document order, or NULL; `*depth` follows it. */
static GumboNode *step(const GumboNode *node, size_t *depth)
{
    if (is_element(node) && node->v.element.children.length) {
        ++*depth;
        return node->v.element.children.data[0];
    }
    for (; *depth; node = node->parent, --*depth) {
        const GumboVector *siblings = &node->parent->v.element.children;
        if (node->index_within_parent + 1 < siblings->length)
            return siblings->data[node->index_within_parent + 1];
    }
    return NULL;
}

static Str element_name(Arena *arena, const GumboElement *element)
{
    if (element->tag != GUMBO_TAG_UNKNOWN)
        return str_from(gumbo_normalized_tagname(element->tag));
    Str source = str_skip((Str){element->original_tag.data, element->original_tag.length}, 1);
    size_t len = 0;
    while (len < source.len && !ascii_is_any(source.ptr[len], " \t\r\n\f/>"))
        len++;
    return str_lower(arena, str_slice(source, 0, len));
}

/* Most strings stand in the page just as they are meant, or between quotes, and need no copy. */
static Str keep(Arena *arena, const char *meant, GumboStringPiece written)
{
    Str text = str_from(meant);
    Str source = {written.data, written.length};
    if (source.len == text.len + 2)
        source = str_slice(source, 1, source.len - 1);
    return str_equal(source, text) ? source : str_copy(arena, text);
}

static DomNode copy_node(Arena *arena, const GumboNode *from)
{
    if (is_text(from))
        return (DomNode){.tag = DOM_TEXT,
                         .text = keep(arena, from->v.text.text, from->v.text.original_text)};
    const GumboElement *element = &from->v.element;
    DomAttribute *attributes = element->attributes.length
                                   ? NEW_ARRAY(arena, DomAttribute, element->attributes.length)
                                   : NULL;
    for (size_t i = 0; i < element->attributes.length; i++) {
        const GumboAttribute *attribute = element->attributes.data[i];
        attributes[i].name = keep(arena, attribute->name, attribute->original_name);
        attributes[i].value = keep(arena, attribute->value, attribute->original_value);
    }
    return (DomNode){.tag = element->tag,
                     .name = element_name(arena, element),
                     .attributes = attributes,
                     .attribute_count = element->attributes.length};
}

/* NULL if it is too deep. */
static DomNode *copy_tree(Arena *arena, const GumboNode *root)
{
    size_t count = 0;
    size_t depth = 0;
    for (const GumboNode *from = root; from; from = step(from, &depth), count++)
        if (depth > DOM_MAX_DEPTH)
            return NULL;

    DomNode *nodes = NEW_ARRAY(arena, DomNode, count);
    DomNode *path[DOM_MAX_DEPTH + 1] = {0};
    DomNode *node = nodes;
    for (const GumboNode *from = root; from; from = step(from, &depth)) {
        if (!is_element(from) && !is_text(from))
            continue;
        *node = copy_node(arena, from);
        node->parent = depth ? path[depth - 1] : NULL;
        node->end = node + 1;
        path[depth] = node++;
    }
    while (node-- > nodes + 1)
        if (node->parent)
            node->parent->end = MAX(node->parent->end, node->end);
    return nodes;
}

static Str element_id(const GumboNode *node)
{
    const GumboAttribute *id =
        is_element(node) ? gumbo_get_attribute(&node->v.element.attributes, "id") : NULL;
    return str_from(id ? id->value : NULL);
}

/* Exchanges two nodes' places, unless the first lies inside the second. */
static void exchange(GumboNode *slot, GumboNode *part)
{
    GumboNode *parent = slot->parent;
    for (const GumboNode *node = parent; node->type != GUMBO_NODE_DOCUMENT; node = node->parent)
        if (node == part)
            return;
    size_t index = slot->index_within_parent;
    slot->parent = part->parent;
    slot->index_within_parent = part->index_within_parent;
    part->parent = parent;
    part->index_within_parent = index;
    slot->parent->v.element.children.data[slot->index_within_parent] = slot;
    parent->v.element.children.data[index] = part;
}

/* React streams the slow parts of a page last, as <div hidden id="S:1">, and a script moves each
 * to its empty <template id="B:1"> or "P:1". This does what the script would. */
static void place_streamed_parts(Arena *scratch, GumboNode *root)
{
    VEC(GumboNode *) slots = {0};
    VEC(GumboNode *) moves = {0};
    Map numbers = {0};
    size_t depth = 0;
    for (GumboNode *node = root; node && moves.count < 2 * (size_t)MAX_STREAMED;
         node = step(node, &depth)) {
        Str id = element_id(node);
        if (node->type == GUMBO_NODE_TEMPLATE && !node->v.element.children.length &&
            (str_starts(id, S("B:")) || str_starts(id, S("P:")))) {
            *map_slot(scratch, &numbers, str_skip(id, 2)) = slots.count;
            VEC_PUSH(scratch, &slots, node);
        } else if (slots.count && str_starts(id, S("S:"))) {
            const size_t *slot = map_find(&numbers, str_skip(id, 2));
            if (slot) {
                VEC_PUSH(scratch, &moves, slots.items[*slot]);
                VEC_PUSH(scratch, &moves, node);
            }
        }
    }
    for (size_t i = 0; i < moves.count; i += 2)
        exchange(moves.items[i], moves.items[i + 1]);
}

/* NULL if the meter ran out. */
static GumboOutput *run_gumbo(Meter *meter, Str html)
{
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = release;
    options.userdata = meter;
    options.max_errors = 0; /* each recorded error copies the stack of open elements */
    if (setjmp(meter->escape))
        return NULL;
    return gumbo_parse_with_options(&options, html.len ? html.ptr : "", html.len);
}

DomNode *dom_parse(Arena *arena, Str html, Error *err)
{
    html = tags_from_xhtml(arena, html);
    Strs sheets = {0};
    if (!html_prepare(arena, &html, &sheets, err))
        return NULL;
    Meter meter = {.scratch = arena_new(),
                   .max_bytes = MIN((size_t)MAX_PARSER_BYTES, MIB + PARSER_BYTES_A_BYTE * html.len),
                   .next_look = BYTES_A_LOOK,
                   .max_seconds = FIRST_SECONDS + (int)(html.len / BYTES_A_SECOND)};
    const GumboOutput *output = run_gumbo(&meter, html);
    DomNode *root = NULL;
    if (output) {
        place_streamed_parts(meter.scratch, output->root);
        root = copy_tree(arena, output->root);
        if (root)
            styles_apply(root, &sheets);
        else
            (void)html_refuse_depth(err);
    } else if (meter.bytes > meter.max_bytes) {
        error_set(err, ERROR_LIMIT,
                  "Parsing the page's markup takes more than the limit of %zu MiB for a page of "
                  "its size. " HTML_LIMIT_ADVICE,
                  meter.max_bytes / MIB);
    } else {
        error_set(err, ERROR_LIMIT,
                  "Parsing the page's markup takes more than the limit of %d seconds for a page of "
                  "its size. " HTML_LIMIT_ADVICE,
                  meter.max_seconds);
    }
    arena_free(meter.scratch);
    return root;
}

Str dom_plain_text(Arena *arena, Str html)
{
    Arena *scratch = arena_new();
    Error past_limit;
    const DomNode *root = dom_parse(scratch, html, &past_limit);
    Str text = root ? dom_text(arena, root) : html;
    arena_free(scratch);
    return text;
}

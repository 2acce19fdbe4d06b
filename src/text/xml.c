/* libxml2's own limits stop at 256 levels and 10 MB of text in a node, so they are lifted, and
 * hooks take their place: two count the depth, and one rewrites every entity declaration as short
 * plain text, which leaves nothing to load and nothing to multiply.
 *
 * libxml2 also takes quadratic time over many attributes, namespaces or names, so those have limits
 * far above what any real document needs. */
#include "text/xml.h"

#include "base/limits.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "text/xml_slips.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <pthread.h>
#include <string.h>

enum {
    MAX_ENTITY_BYTES = 64,
    MAX_ATTRIBUTES = 256, /* of one element */
    MAX_DEFAULTS = 16,    /* attributes to which the DTD gives a value */
    MAX_NAMESPACES = 1024,
    MAX_NAMES = 100000,
    MAX_PROLOG_BYTES = 4096,
    PARSE_OPTIONS = XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE | XML_PARSE_COMPACT,
};

/* No reader needs libxml2's table of ids. Before 2.15 no option says so, and start_element does. */
#if LIBXML_VERSION >= 21500
#define SKIP_IDS XML_PARSE_SKIP_IDS
#else
#define SKIP_IDS 0
#endif

#if LIBXML_VERSION >= 21200
typedef const xmlError Fault;
#else
typedef xmlError Fault;
#endif

typedef struct {
    Error *err;
    bool failed;
    bool may_recover;
    bool has_recovered; /* `err` then has the first fault */
    int defaults;
    int depth;
    int namespaces[LIMIT_NESTING + 1]; /* how many are in force at each depth */
} ParseOutcome;

static void fail_at_limit(ParseOutcome *outcome, const char *excess, int limit, const char *unit)
{
    outcome->failed = true;
    error_set(outcome->err, ERROR_LIMIT, "The XML %s than the limit of %d %s.", excess, limit,
              unit);
}

static void stop_at_limit(xmlParserCtxt *parser, const char *excess, int limit, const char *unit)
{
    fail_at_limit(parser->_private, excess, limit, unit);
    xmlStopParser(parser);
}

/* The first fatal fault is the cause; the rest follow from it. */
static void record_fault(void *context, Fault *fault)
{
    ParseOutcome *outcome = context;
    if (outcome->failed || outcome->has_recovered || fault->level != XML_ERR_FATAL)
        return;
    outcome->has_recovered = outcome->may_recover;
    outcome->failed = !outcome->may_recover;
    Str lines = str_from(fault->message);
    Str cause = str_trim_end(str_cut(&lines, '\n'), " !.");
    error_set(outcome->err, ERROR_BAD_INPUT,
              "The XML is broken at line %d: %.*s. It may be cut short; get it again.", fault->line,
              STR_ARG(utf8_is_valid(cause) ? cause : S("invalid characters")));
}

static void start_element(void *context, const xmlChar *name, const xmlChar *prefix,
                          const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                          int attribute_count, int defaulted_count, const xmlChar **attributes)
{
    xmlParserCtxt *parser = context;
    ParseOutcome *outcome = parser->_private;
    int in_force = outcome->namespaces[outcome->depth] + namespace_count;
#if LIBXML_VERSION < 21500
    parser->loadsubset |= XML_SKIP_IDS;
#endif
    if (outcome->depth == LIMIT_NESTING) {
        stop_at_limit(parser, "nests deeper", LIMIT_NESTING, "elements");
    } else if (in_force > MAX_NAMESPACES) {
        stop_at_limit(parser, "declares more", MAX_NAMESPACES, "namespaces");
    } else if (xmlDictSize(parser->dict) > MAX_NAMES) {
        stop_at_limit(parser, "uses more", MAX_NAMES, "different names");
    } else {
        outcome->namespaces[++outcome->depth] = in_force;
        xmlSAX2StartElementNs(parser, name, prefix, uri, namespace_count, namespaces,
                              attribute_count, defaulted_count, attributes);
    }
}

static void end_element(void *context, const xmlChar *name, const xmlChar *prefix,
                        const xmlChar *uri)
{
    xmlParserCtxt *parser = context;
    ParseOutcome *outcome = parser->_private;
    outcome->depth = MAX(outcome->depth - 1, 0);
    xmlSAX2EndElementNs(parser, name, prefix, uri);
}

static void declare_attribute(void *context, const xmlChar *element, const xmlChar *name, int type,
                              int use, const xmlChar *value, xmlEnumeration *choices)
{
    (void)element, (void)name, (void)type, (void)use;
    xmlFreeEnumeration(choices);
    xmlParserCtxt *parser = context;
    ParseOutcome *outcome = parser->_private;
    if (value && ++outcome->defaults > MAX_DEFAULTS)
        stop_at_limit(parser, "declares more", MAX_DEFAULTS, "default attributes");
}

static void declare_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                           const xmlChar *system_id, xmlChar *content)
{
    (void)public_id;
    (void)system_id;
    xmlChar nothing[] = "";
    xmlChar replacement[] = "\xEF\xBF\xBD";
    if (type == XML_INTERNAL_PARAMETER_ENTITY || type == XML_EXTERNAL_PARAMETER_ENTITY) {
        xmlSAX2EntityDecl(context, name, XML_INTERNAL_PARAMETER_ENTITY, NULL, NULL, nothing);
        return;
    }
    const char *text = (const char *)content;
    bool plain = text && strlen(text) <= MAX_ENTITY_BYTES && !strpbrk(text, "&<");
    xmlSAX2EntityDecl(context, name, XML_INTERNAL_GENERAL_ENTITY, NULL, NULL,
                      plain ? content : replacement);
}

/* No hook is called before a whole tag is read, so this is told from the bytes. A tag holds no "<".
 */
static bool has_crowded_tag(Str bytes)
{
    for (str_cut(&bytes, '<'); bytes.len;) {
        Str tag = str_cut(&bytes, '<');
        if (tag.len <= MAX_ATTRIBUTES || ascii_is_any(tag.ptr[0], "!?"))
            continue;
        int attributes = 0;
        for (; tag.len && tag.ptr[0] != '>'; tag = str_skip(tag, 1)) {
            attributes += tag.ptr[0] == '=';
            if (ascii_is_any(tag.ptr[0], "\"'"))
                tag = str_skip(str_skip(tag, 1), str_find(str_skip(tag, 1), str_slice(tag, 0, 1)));
        }
        if (attributes > MAX_ATTRIBUTES)
            return true;
    }
    return false;
}

static void free_tree(void *tree)
{
    xmlFreeDoc(tree);
}

static xmlDoc *parse_tree(Str bytes, ParseOutcome *outcome)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, xmlInitParser);

    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (!parser)
        return NULL;
    parser->_private = outcome;
    parser->sax->startElementNs = start_element;
    parser->sax->endElementNs = end_element;
    parser->sax->entityDecl = declare_entity;
    parser->sax->attributeDecl = declare_attribute;
    parser->sax->externalSubset = NULL;
    xmlSetStructuredErrorFunc(outcome, record_fault); /* for this thread only */
    int options = PARSE_OPTIONS | SKIP_IDS | (outcome->may_recover ? XML_PARSE_RECOVER : 0);
    xmlDoc *tree = xmlCtxtReadMemory(parser, bytes.ptr, (int)bytes.len, NULL, NULL, options);
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlFreeParserCtxt(parser);
    return tree;
}

static const xmlNode *parse(Arena *arena, Str bytes, ParseOutcome *outcome)
{
    if (has_crowded_tag(bytes))
        fail_at_limit(outcome, "gives an element more", MAX_ATTRIBUTES, "attributes");
    xmlDoc *tree = bytes.len && !outcome->failed ? parse_tree(bytes, outcome) : NULL;
    if (tree)
        arena_defer(arena, free_tree, tree);
    const xmlNode *root = outcome->failed ? NULL : xmlDocGetRootElement(tree);
    if (!root && !outcome->failed && !outcome->has_recovered)
        error_set(outcome->err, ERROR_BAD_INPUT, "The XML is empty. Get it again.");
    return root;
}

static bool check_size(Str bytes, Error *err)
{
    return bytes.len <= LIMIT_OTHER_BYTES ||
           FAIL(err, ERROR_LIMIT, "The XML is larger than the limit of %d MiB.",
                LIMIT_OTHER_BYTES / MIB);
}

const xmlNode *xml_parse(Arena *arena, Str bytes, Error *err)
{
    return check_size(bytes, err) ? parse(arena, bytes, &(ParseOutcome){.err = err}) : NULL;
}

const xmlNode *xml_recover(Arena *arena, Str utf8, Strs *warnings, Error *err)
{
    /* It may not stand at the very start, and names an encoding that the text no longer has. */
    static const char DECLARATION[] = "(?i)<\\?xml\\s[^<>]*>";
    if (!check_size(utf8, err))
        return NULL;
    ParseOutcome outcome = {.err = err, .may_recover = true};
    Match declaration;
    if (regex_find(arena, DECLARATION, str_slice(utf8, 0, MAX_PROLOG_BYTES), &declaration))
        utf8 = str_format(arena, "%.*s%.*s", (int)declaration.start, utf8.ptr,
                          STR_ARG(str_skip(utf8, declaration.end)));
    const xmlNode *root = parse(arena, xml_escape_slips(arena, utf8), &outcome);
    if (root && outcome.has_recovered)
        VEC_PUSH(arena, warnings,
                 str_format(arena, "%s What follows that line may be missing or misplaced.",
                            err->message));
    return root;
}

bool xml_is(const xmlNode *node, const char *name)
{
    return node && node->type == XML_ELEMENT_NODE && strcmp((const char *)node->name, name) == 0;
}

Str xml_name(const xmlNode *node)
{
    return str_from(node && node->type == XML_ELEMENT_NODE ? (const char *)node->name : NULL);
}

static const xmlNode *first_named(const xmlNode *node, const char *name)
{
    while (node && !xml_is(node, name))
        node = node->next;
    return node;
}

const xmlNode *xml_child(const xmlNode *parent, const char *name)
{
    return parent ? first_named(parent->children, name) : NULL;
}

const xmlNode *xml_next(const xmlNode *node, const char *name)
{
    return node ? first_named(node->next, name) : NULL;
}

const xmlNode *xml_find(const xmlNode *root, const char *name)
{
    if (!root || root->type != XML_ELEMENT_NODE)
        return NULL;
    for (const xmlNode *child = root->children; child; child = child->next) {
        const xmlNode *found = xml_is(child, name) ? child : xml_find(child, name);
        if (found)
            return found;
    }
    return NULL;
}

Str xml_attribute(const xmlNode *node, const char *name)
{
    if (!node || node->type != XML_ELEMENT_NODE)
        return (Str){0};
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
        if (strcmp((const char *)attribute->name, name) == 0)
            return xml_characters(attribute->children);
    return (Str){0};
}

Str xml_attribute_line(Arena *arena, const xmlNode *node, const char *name)
{
    return utf8_collapse_spaces(arena, xml_attribute(node, name));
}

bool xml_has(const xmlNode *node, const char *name, const char *value)
{
    return str_equal_nocase(xml_attribute(node, name), str_from(value));
}

Str xml_characters(const xmlNode *node)
{
    bool is_text = node && (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE);
    return str_from(is_text ? (const char *)node->content : NULL);
}

static void gather(Buf *text, const xmlNode *node, Str boundary)
{
    buf_add(text, xml_characters(node));
    if (!node || node->type != XML_ELEMENT_NODE)
        return;
    buf_add(text, boundary);
    for (const xmlNode *child = node->children; child; child = child->next)
        gather(text, child, boundary);
    buf_add(text, boundary);
}

static Str gather_line(Arena *arena, const xmlNode *node, Str boundary)
{
    if (!node)
        return (Str){0};
    Buf text = buf_new(arena);
    gather(&text, node, boundary);
    return utf8_collapse_spaces(arena, buf_str(&text));
}

Str xml_text(Arena *arena, const xmlNode *node)
{
    return gather_line(arena, node, S(""));
}

Str xml_words(Arena *arena, const xmlNode *node)
{
    return gather_line(arena, node, S(" "));
}

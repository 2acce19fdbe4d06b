/* TEI that writers/tei/tei.h made is a Document already, so nothing is guessed: every div is a
 * section, every float stays where it is, and no citation is added. */
#include "base/limits.h"
#include "base/utf8.h"
#include "readers/tei/parts.h"

enum {
    LATEST_YEAR = 9999
};

static int read_choice(const xmlNode *node, const char *name, const char *const *names,
                       size_t count)
{
    int index = str_lookup(xml_attribute(node, name), names, count);
    return MAX(index, 0);
}

static int read_page(const xmlNode *node)
{
    Block place = {0};
    tei_read_coordinates(&place, node);
    return place.page;
}

static Str read_typed(Arena *arena, const xmlNode *parent, const char *name, const char *type)
{
    XML_EACH (node, parent, name)
        if (xml_has(node, "type", type))
            return xml_text(arena, node);
    return (Str){0};
}

/* The general reader takes identifiers from wherever it finds them; here each has its place. */
static Work read_work(Arena *arena, const xmlNode *entry)
{
    const xmlNode *analytic = xml_child(entry, "analytic");
    Work work = tei_read_work(arena, entry);
    work.doi = str_lower(arena, read_typed(arena, analytic, "idno", "DOI"));
    work.arxiv = read_typed(arena, analytic, "idno", "arXiv");
    work.url = tei_own_url(arena, xml_child(analytic, "ptr"), "target");
    if (!work.year)
        work.year = tei_read_count(xml_attribute(xml_find(entry, "date"), "when"), LATEST_YEAR);
    return work;
}

static void read_notes(Arena *arena, Document *doc, const xmlNode *notes)
{
    XML_EACH (note, notes, "note") {
        Hyperlink link = {tei_own_url(arena, note, "target"), xml_text(arena, note),
                          read_page(note)};
        Hyperlinks *links = xml_has(note, "type", "image") ? &doc->images : &doc->links;
        if (xml_has(note, "type", "hidden"))
            VEC_PUSH(arena, &doc->hidden_text, (HiddenText){link.page, link.text});
        else if (xml_has(note, "type", "annotation"))
            VEC_PUSH(arena, &doc->annotations,
                     (Annotation){link.page, xml_attribute_line(arena, note, "marks"), link.text});
        else if (link.url.len)
            VEC_PUSH(arena, links, link);
        else if (link.text.len)
            VEC_PUSH(arena, &doc->warnings, link.text);
    }
}

static void read_header(Arena *arena, Document *doc, const xmlNode *header)
{
    doc->work = read_work(arena, xml_child(xml_find(header, "sourceDesc"), "biblStruct"));
    doc->work.title = xml_text(arena, xml_child(xml_find(header, "titleStmt"), "title"));
    doc->date = xml_text(arena, xml_child(xml_find(header, "publicationStmt"), "date"));
    read_notes(arena, doc, xml_find(header, "notesStmt"));
    XML_EACH (term, xml_find(header, "keywords"), "term")
        VEC_PUSH(arena, &doc->keywords, xml_text(arena, term));
    Buf abstract = buf_new(arena);
    XML_EACH (node, xml_find(header, "abstract"), "p")
        buf_add_part(&abstract, S("\n\n"),
                     tei_own_block(arena, node, &doc->references, &(Map){0}).text);
    doc->abstract = buf_str(&abstract);
    int64_t page = 0;
    if (str_to_int(xml_attribute(xml_find(header, "abstract"), "page"), &page) && page > 0 &&
        page <= LIMIT_PDF_PAGES)
        doc->abstract_page = (int)page;
}

static void read_pages(Arena *arena, Document *doc, const xmlNode *facsimile)
{
    bool has_labels = false;
    XML_EACH (surface, facsimile, "surface") {
        doc->pages++;
        VEC_PUSH(arena, &doc->page_labels, xml_attribute_line(arena, surface, "label"));
        has_labels |= VEC_LAST(&doc->page_labels)->len > 0;
        if (xml_has(surface, "ocr", "1"))
            VEC_PUSH(arena, &doc->ocr_pages, doc->pages);
    }
    if (!has_labels)
        doc->page_labels.count = 0;
}

static void read_bibliography(Arena *arena, Document *doc, const xmlNode *list, Map *ids)
{
    XML_EACH (node, list, "biblStruct") {
        Reference reference = {
            .id = str_format(arena, "b%zu", doc->references.count),
            .label = xml_attribute_line(arena, node, "n"),
            .raw = read_typed(arena, node, "note", "raw_reference"),
            .work = read_work(arena, node),
            .page = read_page(node),
        };
        *map_slot(arena, ids, xml_attribute(node, "id")) = doc->references.count;
        VEC_PUSH(arena, &doc->references, reference);
    }
}

static Section read_section(Arena *arena, const xmlNode *div, int depth)
{
    const xmlNode *head = xml_child(div, "head");
    return (Section){
        .number = xml_attribute_line(arena, head, "n"),
        .title = xml_text(arena, head),
        .depth = depth,
        .role = (Role)read_choice(div, "role", ROLE_NAMES, ROLE_COUNT),
        .page = read_page(head ? head : div),
        .time = tei_read_count(xml_attribute(div, "time"), INT32_MAX),
        .anchors = xml_attribute_line(arena, div, "anchors"),
        .source = utf8_sanitize(arena, xml_attribute(div, "source")),
    };
}

static bool only_groups(const xmlNode *node)
{
    static const char *const NAMES[] = {"front", "body", "back", "list"};
    return str_lookup(xml_name(node), NAMES, COUNT_OF(NAMES)) >= 0 ||
           xml_has(node, "type", "annex");
}

static void read_text(Arena *arena, Document *doc, const Map *ids, const xmlNode *parent, int depth)
{
    const xmlNode *head = xml_is(parent, "div") ? xml_child(parent, "head") : NULL;
    for (const xmlNode *node = parent ? parent->children : NULL; node; node = node->next) {
        if (node == head || xml_has(node, "type", "references"))
            continue;
        if (only_groups(node)) {
            read_text(arena, doc, ids, node, depth);
        } else if (xml_is(node, "div")) {
            doc_add_section(arena, doc, read_section(arena, node, depth));
            read_text(arena, doc, ids, node, depth + 1);
        } else if (xml_name(node).len || str_trim(xml_characters(node)).len) {
            Block block = tei_own_block(arena, node, &doc->references, ids);
            if (block.text.len || block.type != BLOCK_PARAGRAPH)
                doc_add_block(arena, doc, block);
        }
    }
}

Document *tei_own_read(Arena *arena, const xmlNode *root)
{
    Document *doc = doc_new(arena, (DocumentKind)read_choice(root, "kind", KIND_NAMES, KIND_COUNT));
    doc->engine = (Engine)read_choice(root, "engine", ENGINE_NAMES, ENGINE_COUNT);
    doc->engine_version = xml_attribute_line(arena, root, "engineVersion");
    doc->arxiv_version = tei_read_count(xml_attribute(root, "arxivVersion"), INT16_MAX);
    doc->revised_year = tei_read_count(xml_attribute(root, "revisedYear"), INT16_MAX);
    doc->language = xml_attribute_line(arena, root, "language");
    read_header(arena, doc, xml_child(root, "teiHeader"));
    read_pages(arena, doc, xml_child(root, "facsimile"));
    const xmlNode *text = xml_child(root, "text");
    Map ids = {0};
    read_bibliography(arena, doc, xml_find(text, "listBibl"), &ids);
    read_text(arena, doc, &ids, text, 1);
    /* A verbatim document is shown from its source, so without one its blocks would be lost. */
    VEC_EACH (const Section, section, &doc->sections)
        if (doc_is_verbatim(doc) && section->blocks.count && !section->source.len)
            doc->kind = KIND_PAGE;
    return doc;
}

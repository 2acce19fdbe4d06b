/* The header gives the metadata, and the rest goes through the stages of parts.h. */
#include "readers/tei/tei.h"

#include "base/buf.h"
#include "readers/format.h"
#include "readers/tei/floats.h"
#include "readers/tei/parts.h"
#include "refs/identifier.h"

static void add_abstract_blocks(Buf *abstract, const Blocks *blocks)
{
    VEC_EACH (const Block, block, blocks)
        buf_add_part(abstract, S("\n\n"), block->text);
}

static Str read_abstract(Arena *arena, const xmlNode *node)
{
    TeiText text = tei_read_text(arena, node, &(References){0}, &(Map){0});
    Buf abstract = buf_new(arena);
    VEC_EACH (const TeiDiv, div, &text.divs) {
        if (!str_equal_nocase(div->head.text, S("Abstract")))
            buf_add_part(&abstract, S("\n\n"), div->head.text);
        add_abstract_blocks(&abstract, &div->blocks);
    }
    add_abstract_blocks(&abstract, &text.floats);
    return buf_str(&abstract);
}

static void add_keyword(Arena *arena, Document *doc, const xmlNode *node)
{
    Str keyword = xml_text(arena, node);
    if (keyword.len)
        VEC_PUSH(arena, &doc->keywords, keyword);
}

static void read_keywords(Arena *arena, Document *doc, const xmlNode *keywords)
{
    XML_EACH (term, keywords, "term")
        add_keyword(arena, doc, term);
    if (!xml_child(keywords, "term"))
        add_keyword(arena, doc, keywords);
}

static int read_arxiv_version(Arena *arena, const xmlNode *source)
{
    ArxivId arxiv = {0};
    XML_EACH (idno, source, "idno")
        if (arxiv_find(arena, xml_text(arena, idno), &arxiv))
            return arxiv.version;
    return 0;
}

static Str read_version(Arena *arena, const xmlNode *header)
{
    XML_EACH (application, xml_find(header, "appInfo"), "application")
        if (xml_has(application, "ident", "GROBID"))
            return xml_attribute_line(arena, application, "version");
    return (Str){0};
}

static void read_header(Arena *arena, Document *doc, const xmlNode *header)
{
    const xmlNode *source = xml_child(xml_find(header, "sourceDesc"), "biblStruct");
    doc->work = tei_read_work(arena, source);
    doc->work.url = (Str){0};
    Str title = xml_text(arena, xml_child(xml_find(header, "titleStmt"), "title"));
    if (title.len)
        doc->work.title = title;
    if (!doc->work.year)
        doc->work.year = tei_read_year(arena, xml_find(header, "publicationStmt"));
    doc->arxiv_version = read_arxiv_version(arena, source);
    doc->engine_version = read_version(arena, header);
    doc->abstract = read_abstract(arena, xml_find(header, "abstract"));
    read_keywords(arena, doc, xml_find(header, "keywords"));
}

static void list_divs(Arena *arena, Document *doc, const TeiText *text)
{
    VEC_EACH (const TeiDiv, div, &text->divs) {
        Str title = div->head.text.len ? str_trim_end(div->head.text, ".: ") : div->default_name;
        Role role = div->part == TEI_STATEMENT ? div->role : ROLE_NONE;
        doc_add_section(arena, doc,
                        (Section){div->n, title, 1, role, div->head.page, .blocks = div->blocks});
    }
    VEC_EACH (const Block, block, &text->floats)
        doc_add_block(arena, doc, *block);
}

static Document *read_root(Arena *arena, const xmlNode *root, bool builds_tree, Error *err)
{
    if (!root)
        return NULL;
    if (xml_is(root, "teiCorpus")) {
        error_set(err, ERROR_BAD_INPUT,
                  "This is a teiCorpus, which holds several documents, and lectern reads one from "
                  "a file. Export each to a file of its own.");
        return NULL;
    }
    if (!xml_is(root, "TEI")) {
        error_set(err, ERROR_BAD_INPUT,
                  "This XML is not TEI: its root is <%.*s>. Give a PDF, or GROBID's TEI for one.",
                  STR_ARG(xml_name(root)));
        return NULL;
    }
    if (xml_attribute(root, "kind").len)
        return tei_own_read(arena, root);
    Document *doc = doc_new(arena, KIND_PAPER);
    doc->engine = ENGINE_GROBID;
    read_header(arena, doc, xml_child(root, "teiHeader"));
    XML_EACH (surface, xml_child(root, "facsimile"), "surface")
        doc->pages++;

    const xmlNode *node = xml_child(root, "text");
    Map ids = {0};
    tei_read_bibliography(arena, node, &doc->references, &ids);
    TeiText text = tei_read_text(arena, node, &doc->references, &ids);
    if (builds_tree) {
        tei_build_outline(arena, doc, &text.divs);
        floats_place_by_mention(arena, doc, &text.floats);
    } else {
        list_divs(arena, doc, &text);
    }
    tei_link_citations(arena, doc);
    return doc;
}

Document *tei_read(Arena *arena, Str xml, Error *err)
{
    return read_root(arena, xml_parse(arena, xml, err), true, err);
}

Document *tei_read_divs(Arena *arena, Str xml, Error *err)
{
    return read_root(arena, xml_parse(arena, xml, err), false, err);
}

static bool is_tei(const Evidence *file)
{
    return evidence_matches(file, XML_PROLOG "<(?:\\w+:)?(?:TEI|teiCorpus)[\\s>]");
}

static Document *read_file(const Evidence *file, Error *err)
{
    Strs warnings = {0};
    Document *doc = read_root(
        file->arena, xml_recover(file->arena, file->decoded.text, &warnings, err), true, err);
    if (doc && warnings.count)
        VEC_PUSH(file->arena, &doc->warnings, warnings.items[0]);
    return doc;
}

const Format FORMAT_TEI = {
    .name = "TEI",
    .read = read_file,
    .is_proven = is_tei,
    .collected = "^tei$",
};

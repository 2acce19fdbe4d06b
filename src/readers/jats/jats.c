/* The bibliography is read first, so that the text can cite it. Abstracts other than the main one,
 * and the authors' notes, follow the body as sections. */
#include "readers/jats/jats.h"

#include "readers/format.h"
#include "readers/jats/parts.h"
#include "refs/cite/cite.h"

typedef VEC(const xmlNode *) Parts;

/* Summaries for other purposes have a type. */
static const xmlNode *main_abstract(const xmlNode *meta)
{
    XML_EACH (abstract, meta, "abstract")
        if (xml_has(abstract, "abstract-type", ""))
            return abstract;
    return xml_child(meta, "abstract");
}

static Str read_abstract(Arena *arena, const xmlNode *abstract)
{
    Document *text = doc_new(arena, KIND_PAPER);
    jats_add_text(arena, text, &(Bibliography){0}, &abstract, 1);
    if (text->sections.count)
        text->sections.items[0].title = (Str){0};
    return paper_abstract(arena, text->sections.items, text->sections.count);
}

static void read_keywords(Arena *arena, Document *doc, const xmlNode *meta)
{
    XML_EACH (group, meta, "kwd-group") {
        XML_EACH (node, group, "kwd") {
            Str keyword = jats_line(arena, node);
            if (keyword.len)
                VEC_PUSH(arena, &doc->keywords, keyword);
        }
    }
}

static Parts list_parts(Arena *arena, const xmlNode *article, const xmlNode *meta)
{
    Parts parts = {0};
    for (const xmlNode *child = article->children; child; child = child->next)
        if (xml_name(child).len && !xml_is(child, "front") && !xml_is(child, "processing-meta"))
            VEC_PUSH(arena, &parts, child);
    const xmlNode *abstract = main_abstract(meta);
    for (const xmlNode *child = meta ? meta->children : NULL; child; child = child->next)
        if ((xml_is(child, "abstract") && child != abstract) || xml_is(child, "trans-abstract") ||
            xml_is(child, "author-notes"))
            VEC_PUSH(arena, &parts, child);
    XML_EACH (notes, xml_child(article, "front"), "notes")
        VEC_PUSH(arena, &parts, notes);
    return parts;
}

Document *jats_read(Arena *arena, Str utf8, Error *err)
{
    Strs warnings = {0};
    const xmlNode *root = xml_recover(arena, utf8, &warnings, err);
    if (!root)
        return NULL;
    const xmlNode *article = xml_is(root, "article") ? root : xml_child(root, "article");
    if (!article) {
        error_set(err, ERROR_BAD_INPUT,
                  "This JATS file holds no article. Check the identifier that it was fetched by.");
        return NULL;
    }
    const xmlNode *meta = xml_child(xml_child(article, "front"), "article-meta");
    Document *doc = doc_new(arena, KIND_PAPER);
    doc->warnings = warnings;
    doc->work = jats_header(arena, xml_child(article, "front"));
    doc->abstract = read_abstract(arena, main_abstract(meta));
    read_keywords(arena, doc, meta);
    Bibliography bibliography = jats_bibliography(arena, article);
    doc->references = bibliography.references;
    Parts parts = list_parts(arena, article, meta);
    jats_add_text(arena, doc, &bibliography, parts.items, parts.count);
    cite_link_all(arena, doc);
    if (!xml_text(arena, xml_child(article, "body")).len)
        doc_warn(arena, doc, "This record has no full text, only the article's description.");
    if (xml_next(article, "article"))
        doc_warn(arena, doc, "The file holds several articles; this is the first.");
    return doc;
}

/* HTML has an <article> too, but no <front>. */
static bool is_jats(const Evidence *file)
{
    return evidence_matches(file,
                            XML_PROLOG "<(?:pmc-articleset[\\s>]|article[\\s>].*?<front[\\s>])");
}

static Document *read_file(const Evidence *file, Error *err)
{
    return jats_read(file->arena, file->decoded.text, err);
}

const Format FORMAT_JATS = {
    .name = "JATS",
    .read = read_file,
    .is_proven = is_jats,
    .collected = "^n?xml$",
};

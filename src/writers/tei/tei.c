/* Each thing goes where GROBID would put it. What TEI has no place for is an attribute in our own
 * namespace, whose `lectern:kind` on the root tells the reader to take the file at its word. */
#include "writers/tei/tei.h"

#include "base/regex.h"
#include "writers/tei/parts.h"

static void add_person(Buf *out, const char *element, const Author *author)
{
    buf_format(out, "<%s><persName>", element);
    tei_add_element(out, "forename type=\"first\"", author->given);
    tei_add_element(out, "surname", author->family);
    tei_add_element(out, "genName", author->suffix);
    buf_add(out, S("</persName>"));
    tei_add_element(out, "email", author->email);
    tei_add_element(out, "idno type=\"ORCID\"", author->orcid);
    VEC_EACH (const Str, affiliation, &author->affiliations) {
        buf_add(out, S("<affiliation>"));
        tei_add_element(out, "note type=\"raw_affiliation\"", *affiliation);
        buf_add(out, S("</affiliation>"));
    }
    buf_format(out, "</%s>\n", element);
}

static void add_imprint(Buf *out, const Work *work)
{
    buf_add(out, S("<imprint>"));
    tei_add_element(out, "publisher", work->publisher);
    tei_add_element(out, "biblScope unit=\"volume\"", work->volume);
    tei_add_element(out, "biblScope unit=\"issue\"", work->issue);
    Match range;
    if (regex_find(out->arena, "^(\\w+)-(\\w+)$", work->page_range, &range))
        buf_format(out, "<biblScope unit=\"page\" from=\"%.*s\" to=\"%.*s\"/>",
                   STR_ARG(range.groups[1]), STR_ARG(range.groups[2]));
    else
        tei_add_element(out, "biblScope unit=\"page\"", work->page_range);
    buf_add(out, S("<date type=\"published\""));
    tei_add_number(out, "when", work->year);
    buf_add(out, S("/></imprint>"));
}

/* Ends the start tag of a biblStruct, and adds its content. */
static void add_work(Buf *out, const Work *work)
{
    tei_add_attribute(out, "type", str_from(WORK_TYPE_NAMES[work->type]));
    tei_add_attribute(out, "status", work->is_retracted ? S("retracted") : S(""));
    buf_add(out, S(">\n<analytic>"));
    tei_add_element(out, "title level=\"a\" type=\"main\"", work->title);
    buf_add_char(out, '\n');
    VEC_EACH (const Author, author, &work->authors)
        add_person(out, "author", author);
    tei_add_element(out, "idno type=\"DOI\"", work->doi);
    tei_add_element(out, "idno type=\"arXiv\"", work->arxiv);
    tei_add_element(out, "idno type=\"PMID\"", work->pmid);
    tei_add_element(out, "idno type=\"key\"", work->key);
    if (work->url.len) {
        buf_add(out, S("<ptr"));
        tei_add_attribute(out, "target", work->url);
        buf_add(out, S("/>"));
    }
    buf_add(out, S("</analytic>\n<monogr>"));
    tei_add_element(out, "title level=\"j\"", work->venue);
    tei_add_element(out, "idno type=\"ISBN\"", work->isbn);
    VEC_EACH (const Author, editor, &work->editors)
        add_person(out, "editor", editor);
    add_imprint(out, work);
    buf_add(out, S("</monogr>\n"));
}

/* Leaves the start tag open. */
static void start_note(Buf *out, const char *type, int page)
{
    buf_format(out, "<note type=\"%s\"", type);
    tei_add_coordinates(out, page, (Box){0}, 0);
}

static void end_note(Buf *out, Str text)
{
    buf_add_char(out, '>');
    tei_add_text(out, text);
    buf_add(out, S("</note>\n"));
}

static void add_links(Buf *out, const char *type, const Hyperlinks *links)
{
    VEC_EACH (const Hyperlink, link, links) {
        start_note(out, type, link->page);
        tei_add_attribute(out, "target", link->url);
        end_note(out, link->text);
    }
}

static Str write_notes(Arena *arena, const Document *doc)
{
    Buf out = buf_new(arena);
    VEC_EACH (const Str, warning, &doc->warnings)
        tei_add_element(&out, "note type=\"warning\"", *warning);
    add_links(&out, "link", &doc->links);
    add_links(&out, "image", &doc->images);
    VEC_EACH (const HiddenText, hidden, &doc->hidden_text) {
        start_note(&out, "hidden", hidden->page);
        end_note(&out, hidden->text);
    }
    VEC_EACH (const Annotation, annotation, &doc->annotations) {
        start_note(&out, "annotation", annotation->page);
        tei_add_attribute(&out, "lectern:marks", annotation->text);
        end_note(&out, annotation->comment);
    }
    return buf_str(&out);
}

static void add_pages(Buf *out, const Document *doc)
{
    size_t next_ocr = 0;
    buf_add(out, S("<facsimile>"));
    for (int page = 1; page <= doc->pages; page++) {
        bool is_ocr = next_ocr < doc->ocr_pages.count && doc->ocr_pages.items[next_ocr] == page;
        next_ocr += is_ocr;
        buf_format(out, "<surface n=\"%d\"", page);
        if ((size_t)page <= doc->page_labels.count)
            tei_add_attribute(out, "lectern:label", doc->page_labels.items[page - 1]);
        tei_add_number(out, "lectern:ocr", is_ocr);
        buf_add(out, S("/>"));
    }
    buf_add(out, S("</facsimile>\n"));
}

static void add_file_description(Buf *out, const Document *doc)
{
    buf_add(out, S("<fileDesc>\n<titleStmt><title level=\"a\" type=\"main\">"));
    tei_add_text(out, doc->work.title);
    buf_add(out, S("</title></titleStmt>\n<publicationStmt><publisher/>"));
    tei_add_element(out, "date type=\"published\"", doc->date);
    buf_add(out, S("</publicationStmt>\n"));
    Str notes = write_notes(out->arena, doc);
    if (notes.len)
        buf_format(out, "<notesStmt>\n%s</notesStmt>\n", notes.ptr);
    buf_add(out, S("<sourceDesc><biblStruct"));
    add_work(out, &doc->work);
    buf_add(out, S("</biblStruct></sourceDesc>\n</fileDesc>\n"));
}

static void add_profile(Buf *out, const Document *doc)
{
    buf_add(out, S("<profileDesc>\n"));
    if (doc->keywords.count) {
        buf_add(out, S("<textClass><keywords>"));
        VEC_EACH (const Str, keyword, &doc->keywords)
            tei_add_element(out, "term", *keyword);
        buf_add(out, S("</keywords></textClass>\n"));
    }
    if (doc->abstract.len) {
        buf_add(out, S("<abstract"));
        if (doc->abstract_page)
            buf_format(out, " lectern:page=\"%d\"", doc->abstract_page);
        buf_add_char(out, '>');
        for (Str rest = doc->abstract; rest.len;) {
            size_t end = MIN(str_find(rest, S("\n\n")), rest.len);
            tei_add_element(out, "p", str_slice(rest, 0, end));
            rest = str_skip(rest, end + 2);
        }
        buf_add(out, S("</abstract>\n"));
    }
    buf_add(out, S("</profileDesc>\n"));
}

static void open_section(TeiWriter *writer, const Section *section)
{
    Buf *out = &writer->out;
    buf_add(out, S("<div"));
    tei_add_attribute(out, "lectern:role", str_from(ROLE_NAMES[section->role]));
    tei_add_number(out, "lectern:time", section->time);
    tei_add_attribute(out, "lectern:anchors", section->anchors);
    tei_add_attribute(out, "lectern:source", section->source);
    bool has_head = !section_is_untitled(section);
    if (has_head) {
        buf_add(out, S("><head"));
        tei_add_attribute(out, "n", section->number);
    }
    tei_add_coordinates(out, section->page, (Box){0}, 0);
    buf_add_char(out, '>');
    tei_add_text(out, section->title);
    buf_add(out, has_head ? S("</head>\n") : S("\n"));
    tei_add_blocks(writer, &section->blocks);
}

/* The sections from `first` to `end` are whole subtrees. */
static void add_sections(TeiWriter *writer, const Sections *sections, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        open_section(writer, &sections->items[i]);
        int next_depth = i + 1 < end ? sections->items[i + 1].depth : 1;
        for (int depth = sections->items[i].depth; depth >= next_depth; depth--)
            buf_add(&writer->out, S("</div>\n"));
    }
}

static void add_bibliography(TeiWriter *writer, const References *references)
{
    Buf *out = &writer->out;
    buf_add(out, S("<div type=\"references\"><listBibl>\n"));
    VEC_EACH (const Reference, reference, references) {
        buf_add(out, S("<biblStruct"));
        tei_add_attribute(out, "xml:id",
                          str_format(out->arena, "%s%.*s", writer->prefix, STR_ARG(reference->id)));
        tei_add_attribute(out, "n", reference->label);
        tei_add_coordinates(out, reference->page, (Box){0}, 0);
        add_work(out, &reference->work);
        tei_add_element(out, "note type=\"raw_reference\"", reference->raw);
        buf_add(out, S("</biblStruct>\n"));
    }
    buf_add(out, S("</listBibl></div>\n"));
}

static size_t find_annex(const Document *doc)
{
    size_t i = 0;
    while (i < doc->sections.count && doc->sections.items[i].role != ROLE_APPENDIX)
        i = doc_subtree_end(doc, i);
    return i;
}

static void add_text(TeiWriter *writer, const Document *doc)
{
    Buf *out = &writer->out;
    size_t annex = find_annex(doc);
    buf_add(out, annex ? S("<text>\n<body>\n") : S("<text>\n<body><p/>"));
    add_sections(writer, &doc->sections, 0, annex);
    buf_add(out, S("</body>\n<back>\n"));
    if (annex < doc->sections.count) {
        buf_add(out, S("<div type=\"annex\">\n"));
        add_sections(writer, &doc->sections, annex, doc->sections.count);
        buf_add(out, S("</div>\n"));
    }
    if (doc->references.count)
        add_bibliography(writer, &doc->references);
    buf_add(out, S("</back>\n</text>\n"));
}

static Map number_notes(Arena *arena, const Document *doc)
{
    Map notes = {0};
    VEC_EACH (const Section, section, &doc->sections) {
        VEC_EACH (const Block, block, &section->blocks) {
            if (block->type != BLOCK_FOOTNOTE)
                continue;
            size_t number = map_find(&notes, block->label) ? 0 : notes.count + 1;
            *map_slot(arena, &notes, block->label) = number;
        }
    }
    return notes;
}

static Str write_element(Arena *arena, const Document *doc, Str lead, const char *prefix)
{
    TeiWriter writer = {buf_new(arena), prefix, number_notes(arena, doc)};
    Buf *out = &writer.out;
    buf_add(out, lead);
    buf_add(out, S("<TEI " TEI_NAMESPACE " xmlns:lectern=\"urn:lectern\" xml:space=\"preserve\""));
    tei_add_attribute(out, "lectern:kind", str_from(KIND_NAMES[doc->kind]));
    tei_add_attribute(out, "lectern:engine",
                      str_from(doc->engine ? ENGINE_NAMES[doc->engine] : ""));
    tei_add_attribute(out, "lectern:engineVersion", doc->engine_version);
    tei_add_number(out, "lectern:arxivVersion", doc->arxiv_version);
    tei_add_number(out, "lectern:revisedYear", doc->revised_year);
    tei_add_attribute(out, "lectern:language", doc->language);
    buf_add(out, S(">\n<teiHeader>\n"));
    add_file_description(out, doc);
    add_profile(out, doc);
    buf_add(out, S("</teiHeader>\n"));
    if (doc->pages)
        add_pages(out, doc);
    add_text(&writer, doc);
    buf_add(out, S("</TEI>"));
    return buf_str(out);
}

Str tei_write(Arena *arena, const Document *doc)
{
    return write_element(arena, doc, S(TEI_DECLARATION), "");
}

Str tei_write_member(Arena *arena, const Document *doc, size_t number)
{
    return write_element(arena, doc, S(""), str_format(arena, "d%zu.", number).ptr);
}

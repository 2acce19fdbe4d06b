/* A document's page. A book would be too long for one, so it comes in parts that break between
 * sections. */
#include "web/document.h"

#include "doc/names.h"
#include "doc/work.h"
#include "ingest/filing.h"
#include "store/graph/versions.h"
#include "tools/reply/room_link.h"
#include "writers/html/html.h"
#include <string.h>

enum {
    LONGEST_WHOLE_TOKENS = 60000,
    PART_TOKENS = 12000, /* a part ends before the next chapter once it has these, or anywhere at
                            twice these */
    LISTED_AUTHORS = 25,
    DEEPEST_IN_TREE = 3,
};

static void choose_part(DocumentPage *page, size_t wanted)
{
    const Sections *sections = &page->reading.doc->sections;
    size_t total = 0, tokens = 0;
    VEC_EACH (const Section, section, sections)
        total += section->tokens;
    page->end = sections->count;
    for (size_t i = 0; total > LONGEST_WHOLE_TOKENS && i < page->end;
         tokens += sections->items[i++].tokens) {
        if (tokens < (sections->items[i].depth == 1 ? PART_TOKENS : 2 * PART_TOKENS))
            continue;
        *(i <= wanted ? &page->first : &page->end) = i;
        tokens = 0;
    }
}

static bool holds_mark(const Section *section, Str mark)
{
    VEC_EACH (const Block, block, &section->blocks)
        if ((uintptr_t)mark.ptr - (uintptr_t)block->text.ptr < block->text.len)
            return true;
    return false;
}

/* The one with the quotation, or the one that is asked for by its index or by a page. */
static size_t wanted_section(const DocumentPage *page)
{
    const Sections *sections = &page->reading.doc->sections;
    size_t wanted = (size_t)visit_number(page->visit, "s");
    int64_t number = visit_number(page->visit, "page");
    for (size_t i = 0; i < sections->count; i++) {
        if (page->marks.count && holds_mark(&sections->items[i], page->marks.items[0]))
            return i;
        wanted = sections->items[i].page && sections->items[i].page <= number ? i : wanted;
    }
    return wanted;
}

static void add_tree(const DocumentPage *page, bool shows_text)
{
    Arena *arena = page->visit->arena;
    const Sections *sections = &page->reading.doc->sections;
    json_t *tree = json_array();
    for (size_t i = 0; i < sections->count; i++) {
        const Section *section = &sections->items[i];
        bool is_shown = shows_text && i >= page->first && i < page->end;
        if (section_is_untitled(section) || section->depth > (is_shown ? DEEPEST_IN_TREE : 1))
            continue;
        Str link =
            is_shown ? str_format(arena, "#s%zu", i) : str_format(arena, "?s=%zu#s%zu", i, i);
        json_array_append_new(
            tree, json_pack("{so si so}", "link", json_from_str(link), "depth", section->depth,
                            "heading_html",
                            json_from_str(html_of_marked(arena, section_heading(arena, section)))));
    }
    json_object_set_new(page->values, "tree", tree);
}

static bool add_text(DocumentPage *page, Error *err)
{
    Arena *arena = page->visit->arena;
    Reading *reading = &page->reading;
    choose_part(page, wanted_section(page));
    if ((reading->store && !store_load_blocks(arena, reading->store, reading->parse.id,
                                              reading->doc, page->first, page->end, err)) ||
        !reading_load_references(arena, reading, err))
        return false;
    Str path = room_link_to_document(arena, reading->file.handle);
    HtmlWriter writer = {buf_new(arena), reading->doc,
                         page->is_pdf ? str_format(arena, "%s/figure/", path.ptr) : S(""),
                         page->marks};
    if (page->first == 0)
        html_write_abstract(&writer);
    for (size_t i = page->first; i < page->end; i++)
        html_write_section(&writer, i);
    json_set_if_known(page->values, "text_html", buf_str(&writer.out));
    if (page->first == 0 && reading->doc->abstract.len)
        json_set_if_known(page->values, "abstract", doc_abstract_name(reading->doc));
    if (page->first > 0)
        json_set_if_known(page->values, "previous", str_format(arena, "?s=%zu", page->first - 1));
    if (page->end < reading->doc->sections.count)
        json_set_if_known(page->values, "following", str_format(arena, "?s=%zu", page->end));
    return true;
}

/* "Example et al., 2024", for a passage that is copied. */
static Str short_citation(Arena *arena, const Work *work)
{
    const Authors *names = work_creators(work);
    Buf text = buf_new(arena);
    buf_add(&text, names->count ? names->items[0].family : work->title);
    if (names->count > 1)
        buf_add(&text, names->count == 2
                           ? str_format(arena, " and %.*s", STR_ARG(names->items[1].family))
                           : S(" et al."));
    if (work->year)
        buf_format(&text, ", %d", work->year);
    return buf_str(&text);
}

static void add_versions(const DocumentPage *page, const Holding *holding)
{
    Arena *arena = page->visit->arena;
    Versions versions = versions_find(arena, page->store, holding);
    Holding earlier = versions_to_compare(arena, page->store, holding->id, &versions);
    if (earlier.id && !versions.earlier.id)
        VEC_PUSH(arena, &versions.others, earlier);
    json_t *cards = json_array();
    VEC_EACH (const Holding, other, &versions.others) {
        bool is_later = other->id == versions.later.id,
             is_replaced = other->id == earlier.id && !versions.earlier.id;
        Str own = room_link_to_document(arena, holding->handle),
            link = room_link_to_document(arena, other->handle);
        Str changes = str_format(arena, "%s?against=%s", (is_later ? link : own).ptr,
                                 strrchr((is_later ? own : link).ptr, '/') + 1);
        json_array_append_new(cards,
                              json_pack("{so so so sb}", "name",
                                        json_from_str(is_replaced ? S("the earlier copy")
                                                                  : versions_label(arena, other)),
                                        "link", json_from_str(link), "changes",
                                        json_from_str(changes), "is_later", is_later));
    }
    json_object_set_new(page->values, "versions", cards);
}

static void add_head(const DocumentPage *page)
{
    Arena *arena = page->visit->arena;
    const Reading *reading = &page->reading;
    const Document *doc = reading->doc;
    Holding holding = store_load_holding(arena, page->store, reading->file.id);
    json_object_update(page->values,
                       json_own(arena, card_of_holding(arena, page->store, &holding)));
    add_versions(page, &holding);
    json_set_if_known(page->values, "authors", work_authors(arena, &doc->work, LISTED_AUTHORS));
    json_set_if_known(page->values, "venue", doc->work.venue);
    json_object_set_new(page->values, "year", json_integer(doc->work.year));
    json_set_if_known(page->values, "citation", short_citation(arena, &doc->work));
    json_object_set_new(page->values, "warnings", json_from_strs(&doc->warnings));
    json_set_if_known(page->values, "page_labels", str_join(arena, &doc->page_labels, S("|")));
    json_object_set_new(page->values, "page_count", json_integer(page->is_pdf ? doc->pages : 0));
}

static bool add_notes(const DocumentPage *page, Error *err)
{
    Arena *arena = page->visit->arena;
    Annotations notes;
    if (!filing_load_notes(arena, page->visit->room->toolbox->library, &page->reading, &notes, err))
        return false;
    json_t *cards = json_array();
    VEC_EACH (const Annotation, note, &notes)
        json_array_append_new(
            cards, json_pack("{si so so so}", "page", note->page, "text", json_from_str(note->text),
                             "comment", json_from_str(note->comment), "link",
                             json_from_str(room_link_to_words(arena, page->reading.file.handle,
                                                              note->text, note->page))));
    json_object_set_new(page->values, "notes", cards);
    json_object_set_new(page->values, "has_notes", json_boolean(notes.count));
    return true;
}

bool document_page(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    DocumentPage page = {visit, .values = json_own(visit->arena, json_object())};
    if (!visit_store(visit, &page.store, err) || !visit_open(visit, parts[1], &page.reading, err))
        return false;
    const Document *doc = page.reading.doc;
    page.is_pdf = doc->pages && page.reading.parse.route != ENGINE_AUTO;
    Str against = visit_field(visit, "against");
    if (against.len ? !changes_add(&page, against, err)
                    : !quotation_add(&page, err) || !add_text(&page, err) || !add_notes(&page, err))
        return false;
    add_tree(&page, !against.len);
    store_begin_lookup(page.store);
    add_head(&page);
    if (!against.len)
        citations_add_entries(&page);
    bool has_citers = against.len || citations_add_citers(&page, err);
    return store_end_lookup(page.store, err) && has_citers &&
           page_render(visit, "document", json_incref(page.values), reply);
}

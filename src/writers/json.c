/* The fields that every object has are null when unknown; the rarer ones are left out. A
 * document is printed a block at a time, since as one tree of values it could fill the memory. */
#include "writers/json.h"

#include "base/buf.h"
#include "doc/json_parts.h"
#include "doc/table.h"

#include <math.h>

static void set_text(json_t *object, const char *key, Str text)
{
    json_object_set_new(object, key, text.len ? json_from_str(text) : json_null());
}

static void set_number(json_t *object, const char *key, int64_t number)
{
    json_object_set_new(object, key, number ? json_integer(number) : json_null());
}

static void set_number_if_known(json_t *object, const char *key, int64_t number)
{
    if (number)
        set_number(object, key, number);
}

/* Adds an empty array to `object`, and returns it. */
static json_t *add_array(json_t *object, const char *key)
{
    json_t *array = json_array();
    json_object_set_new(object, key, array);
    return array;
}

/* Appends an empty object to `array`, and returns it. */
static json_t *append_object(json_t *array)
{
    json_t *object = json_object();
    json_array_append_new(array, object);
    return object;
}

static void set_texts(json_t *object, const char *key, const Strs *texts)
{
    json_object_set_new(object, key, json_from_strs(texts));
}

static void write_author(json_t *object, const Author *author)
{
    set_text(object, "given", author->given);
    set_text(object, "family", author->family);
    json_set_if_known(object, "suffix", author->suffix);
    if (author->affiliations.count)
        set_texts(object, "affiliations", &author->affiliations);
    json_set_if_known(object, "email", author->email);
    json_set_if_known(object, "orcid", author->orcid);
}

static void write_authors(json_t *array, const Authors *authors)
{
    VEC_EACH (const Author, author, authors)
        write_author(append_object(array), author);
}

static void write_work(json_t *object, const Work *work)
{
    set_text(object, "title", work->title);
    write_authors(add_array(object, "authors"), &work->authors);
    set_number(object, "year", work->year);
    set_text(object, "venue", work->venue);
    json_set_if_known(object, "volume", work->volume);
    json_set_if_known(object, "issue", work->issue);
    json_set_if_known(object, "page_range", work->page_range);
    json_set_if_known(object, "publisher", work->publisher);
    set_text(object, "doi", work->doi);
    set_text(object, "arxiv", work->arxiv);
    json_set_if_known(object, "pmid", work->pmid);
    set_text(object, "url", work->url);
    work_details_to_json(work, object);
    if (work->editors.count) /* in the form that authors have here */
        write_authors(add_array(object, "editors"), &work->editors);
}

static void write_spans(json_t *object, const Block *block)
{
    json_t *citations = add_array(object, "citations");
    json_t *others = NULL;
    VEC_EACH (const Span, span, &block->spans) {
        bool cites = span->type == SPAN_CITATION;
        if (!cites && !others)
            others = add_array(object, "spans");
        json_t *entry = append_object(cites ? citations : others);
        if (!cites)
            set_text(entry, "type", str_from(SPAN_TYPE_NAMES[span->type]));
        json_object_set_new(entry, "start", json_integer((json_int_t)span->start));
        json_object_set_new(entry, "end", json_integer((json_int_t)span->end));
        json_set_if_known(entry, cites ? "reference" : "target", span->target);
    }
}

static void write_table(json_t *object, const Block *table)
{
    Arena *scratch = arena_new();
    size_t width = table_width(table);
    json_t *rows = add_array(object, "rows");
    for (TableRow row = table_rows(table); table_next_row(scratch, &row);) {
        json_t *cells = json_array();
        json_array_append_new(rows, cells);
        for (size_t column = 0; column < width; column++) {
            bool has_words = column < row.places.count && table_cell_starts(&row, column);
            const Cell *cell = has_words ? &row.places.items[column] : &(Cell){0};
            json_array_append_new(cells,
                                  json_from_str(str_slice(table->text, cell->start, cell->end)));
        }
    }
    arena_free(scratch);

    json_object_set_new(object, "header_rows", json_integer((json_int_t)table->shape.header_rows));
    json_t *spans = add_array(object, "cell_spans");
    VEC_EACH (const CellSpan, span, &table->shape.spans)
        json_array_append_new(spans, json_pack("{sisisisi}", "row", (int)span->row, "column",
                                               (int)span->column, "rows", (int)span->rows,
                                               "columns", (int)span->columns));
    json_t *notes = add_array(object, "notes");
    for (Str rest = table_note_text(table); rest.len;)
        json_array_append_new(notes, json_from_str(str_cut(&rest, '\n')));
}

static void write_box(json_t *array, Box box)
{
    const float edges[] = {box.left, box.top, box.right, box.bottom};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        json_array_append_new(array, json_integer(lroundf(edges[i])));
}

/* A video has times where the others have pages. */
static void write_place(json_t *object, const Document *doc, int page, int time)
{
    set_number(object, "page", page);
    if (doc->kind == KIND_VIDEO)
        json_object_set_new(object, "time", json_integer(time));
}

static void write_block(json_t *object, const Document *doc, const Block *block)
{
    set_text(object, "type", str_from(BLOCK_TYPE_NAMES[block->type]));
    json_object_set_new(object, "text", json_from_str(block->text));
    json_set_if_known(object, "label", block->label);
    set_number_if_known(object, "depth", block->depth);
    json_set_if_known(object, "language", block->language);
    json_set_if_known(object, "url", block->url);
    write_place(object, doc, block->page, block->time);
    set_number_if_known(object, "last_page", block->last_page);
    if (block_takes_caption(block)) {
        set_text(object, "caption", block_caption(block));
        if (!box_is_empty(block->box))
            write_box(add_array(object, "box"), block->box);
    }
    if (block->type == BLOCK_TABLE)
        write_table(object, block);
    if (block->is_unsure)
        json_object_set_new(object, "unsure", json_true());
    if (block->continues)
        json_object_set_new(object, "continues", json_true());
    write_spans(object, block);
}

static int collect(const char *bytes, size_t size, void *out)
{
    buf_add(out, (Str){bytes, size});
    return 0;
}

/* Prints `lead` and an object's members without its braces, and empties it for the next use. */
static void flush_members(Buf *out, Str lead, json_t *object)
{
    buf_add(out, lead);
    (void)json_dump_callback(object, collect, out, JSON_COMPACT | JSON_EMBED);
    json_object_clear(object);
}

/* Prints the sections from `first` to `end`, which are whole subtrees, as a member. */
static void print_sections(Buf *out, json_t *object, const Document *doc, size_t first, size_t end)
{
    buf_add(out, S(",\"sections\":["));
    for (size_t i = first; i < end; i = doc_subtree_end(doc, i)) {
        const Section *section = &doc->sections.items[i];
        set_text(object, "number", section->number);
        set_text(object, "title", section->title);
        set_text(object, "role", str_from(ROLE_NAMES[section->role]));
        write_place(object, doc, section->page, section->time);
        json_set_if_known(object, "source", section->source);
        flush_members(out, i == first ? S("{") : S(",{"), object);
        buf_add(out, S(",\"blocks\":["));
        VEC_EACH (const Block, block, &section->blocks) {
            write_block(object, doc, block);
            flush_members(out, block == section->blocks.items ? S("{") : S(",{"), object);
            buf_add_char(out, '}');
        }
        buf_add_char(out, ']');
        print_sections(out, object, doc, i + 1, doc_subtree_end(doc, i));
        buf_add_char(out, '}');
    }
    buf_add_char(out, ']');
}

static void write_reference(json_t *object, const Reference *reference)
{
    set_text(object, "id", reference->id);
    set_text(object, "label", reference->label);
    set_text(object, "raw", reference->raw);
    write_work(object, &reference->work);
    set_number_if_known(object, "page", reference->page);
}

json_t *json_write_reference(Arena *arena, const Reference *reference)
{
    json_t *object = json_own(arena, json_object());
    write_reference(object, reference);
    return object;
}

static void set_links_if_any(json_t *object, const char *key, const Hyperlinks *links)
{
    json_t *array = links->count ? add_array(object, key) : NULL;
    VEC_EACH (const Hyperlink, link, links) {
        json_t *entry = append_object(array);
        set_text(entry, "url", link->url);
        set_text(entry, "text", link->text);
        set_number_if_known(entry, "page", link->page);
    }
}

json_t *json_write_head(Arena *arena, const Document *doc)
{
    json_t *object = json_own(arena, json_object());
    set_text(object, "kind", str_from(KIND_NAMES[doc->kind]));
    set_text(object, "engine", str_from(doc->engine ? ENGINE_NAMES[doc->engine] : NULL));
    json_set_if_known(object, "engine_version", doc->engine_version);
    write_work(object, &doc->work);
    set_number_if_known(object, "arxiv_version", doc->arxiv_version);
    set_number(object, "pages", doc->pages);
    return object;
}

Str json_write_document(Arena *arena, const Document *doc, json_t *more)
{
    Buf out = buf_new(arena);
    json_t *object = json_write_head(arena, doc);
    json_set_if_known(object, "date", doc->date);
    json_set_if_known(object, "language", doc->language);
    set_links_if_any(object, "images", &doc->images);
    set_links_if_any(object, "links", &doc->links);
    page_facts_to_json(doc, object);
    asides_to_json(doc, object);
    set_text(object, "abstract", doc->abstract);
    set_texts(object, "keywords", &doc->keywords);
    set_texts(object, "warnings", &doc->warnings);
    flush_members(&out, S("{"), object);
    print_sections(&out, object, doc, 0, doc->sections.count);
    json_t *references = add_array(object, "references");
    VEC_EACH (const Reference, reference, &doc->references)
        write_reference(append_object(references), reference);
    if (more)
        json_object_update(object, more);
    flush_members(&out, S(","), object);
    buf_add_char(&out, '}');
    return buf_str(&out);
}

/* Each writer stands beside its reader. */
#include "doc/json_parts.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "doc/work.h"

static Str line_at(Arena *arena, const json_t *object, const char *key)
{
    return utf8_collapse_spaces(arena, json_member_str(object, key));
}

static int page_of(const json_t *number)
{
    return (int)MAX(0, MIN(json_integer_value(number), LIMIT_PDF_PAGES));
}

/* Makes the array if this is its first item. */
static void append_to(json_t *object, const char *key, json_t *item)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_array_append_new(json_object_get(object, key), item);
}

json_t *authors_to_json(const Authors *authors)
{
    json_t *array = json_array();
    VEC_EACH (const Author, author, authors) {
        json_t *object = json_object();
        json_set_if_known(object, "given", author->given);
        json_set_if_known(object, "family", author->family);
        json_set_if_known(object, "suffix", author->suffix);
        json_set_if_known(object, "email", author->email);
        json_set_if_known(object, "orcid", author->orcid);
        if (author->affiliations.count)
            json_object_set_new(object, "affiliations", json_from_strs(&author->affiliations));
        json_array_append_new(array, object);
    }
    return array;
}

Authors authors_from_json(Arena *arena, const json_t *array)
{
    Authors authors = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *object = json_array_get(array, i);
        Author author = {
            .given = line_at(arena, object, "given"),
            .family = line_at(arena, object, "family"),
            .suffix = line_at(arena, object, "suffix"),
            .email = line_at(arena, object, "email"),
            .orcid = line_at(arena, object, "orcid"),
            .affiliations = json_strs(arena, json_object_get(object, "affiliations")),
        };
        VEC_EACH (Str, affiliation, &author.affiliations)
            *affiliation = utf8_collapse_spaces(arena, *affiliation);
        if (author.family.len)
            VEC_PUSH(arena, &authors, author);
    }
    return authors;
}

void work_details_to_json(const Work *work, json_t *object)
{
    json_set_if_known(object, "type", str_from(WORK_TYPE_NAMES[work->type]));
    if (work->editors.count)
        json_object_set_new(object, "editors", authors_to_json(&work->editors));
    json_set_if_known(object, "isbn", work->isbn);
    json_set_if_known(object, "key", work->key);
    if (work->is_retracted)
        json_object_set_new(object, "retracted", json_true());
}

void work_details_from_json(Arena *arena, const json_t *object, Work *work)
{
    work->type = work_type_named(json_member_str(object, "type"));
    work->editors = authors_from_json(arena, json_object_get(object, "editors"));
    work->isbn = line_at(arena, object, "isbn");
    work->key = line_at(arena, object, "key");
    work->is_retracted = json_is_true(json_object_get(object, "retracted"));
}

void page_facts_to_json(const Document *doc, json_t *object)
{
    if (doc->abstract_page && doc->abstract.len)
        json_object_set_new(object, "abstract_page", json_integer(doc->abstract_page));
    if (doc->revised_year)
        json_object_set_new(object, "revised_year", json_integer(doc->revised_year));
    if (doc->page_labels.count)
        json_object_set_new(object, "page_labels", json_from_strs(&doc->page_labels));
    VEC_EACH (const int, page, &doc->ocr_pages)
        append_to(object, "ocr_pages", json_integer(*page));
}

void page_facts_from_json(Arena *arena, const json_t *object, Document *doc)
{
    doc->abstract_page = page_of(json_object_get(object, "abstract_page"));
    doc->revised_year = (int)json_integer_value(json_object_get(object, "revised_year"));
    doc->page_labels = json_strs(arena, json_object_get(object, "page_labels"));
    const json_t *pages = json_object_get(object, "ocr_pages");
    doc->ocr_pages.count = 0;
    for (size_t i = 0; i < json_array_size(pages); i++)
        VEC_PUSH(arena, &doc->ocr_pages, page_of(json_array_get(pages, i)));
}

static json_t *text_on_page(int page, Str text)
{
    return json_pack("{soso}", "page", page ? json_integer(page) : json_null(), "text",
                     json_from_str(text));
}

void asides_to_json(const Document *doc, json_t *object)
{
    VEC_EACH (const HiddenText, hidden, &doc->hidden_text)
        append_to(object, "hidden_text", text_on_page(hidden->page, hidden->text));
    VEC_EACH (const Annotation, annotation, &doc->annotations) {
        json_t *item = text_on_page(annotation->page, annotation->text);
        json_set_if_known(item, "comment", annotation->comment);
        append_to(object, "annotations", item);
    }
}

void asides_from_json(Arena *arena, const json_t *object, Document *doc)
{
    doc->hidden_text.count = doc->annotations.count = 0;
    const json_t *list = json_object_get(object, "hidden_text");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        VEC_PUSH(
            arena, &doc->hidden_text,
            (HiddenText){page_of(json_object_get(item, "page")), line_at(arena, item, "text")});
    }
    list = json_object_get(object, "annotations");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        VEC_PUSH(arena, &doc->annotations,
                 (Annotation){page_of(json_object_get(item, "page")), line_at(arena, item, "text"),
                              line_at(arena, item, "comment")});
    }
}

/* An author is a JSON object that has only the members that are known. */
#include "store/work_row.h"

#include "base/json.h"

static json_t *texts_to_json(const Strs *texts)
{
    json_t *array = json_array();
    VEC_EACH (const Str, text, texts)
        json_array_append_new(array, json_from_str(*text));
    return array;
}

static Strs texts_from_json(Arena *arena, const json_t *array)
{
    Strs texts = {0};
    for (size_t i = 0; i < json_array_size(array); i++)
        VEC_PUSH(arena, &texts, json_str(json_array_get(array, i)));
    return texts;
}

static void set_if_known(json_t *object, const char *key, Str text)
{
    if (text.len)
        json_object_set_new(object, key, json_from_str(text));
}

Str pack_authors(Arena *arena, const Authors *authors)
{
    json_t *array = json_own(arena, json_array());
    VEC_EACH (const Author, author, authors) {
        json_t *object = json_object();
        set_if_known(object, "given", author->given);
        set_if_known(object, "family", author->family);
        set_if_known(object, "email", author->email);
        set_if_known(object, "orcid", author->orcid);
        if (author->affiliations.count)
            json_object_set_new(object, "affiliations", texts_to_json(&author->affiliations));
        json_array_append_new(array, object);
    }
    return json_print(arena, array);
}

Str pack_texts(Arena *arena, const Strs *texts)
{
    return json_print(arena, json_own(arena, texts_to_json(texts)));
}

/* Each link is [url, text, page]. */
Str pack_links(Arena *arena, const Hyperlinks *links)
{
    json_t *array = json_own(arena, json_array());
    VEC_EACH (const Hyperlink, link, links)
        json_array_append_new(array, json_pack("[ooi]", json_from_str(link->url),
                                               json_from_str(link->text), link->page));
    return json_print(arena, array);
}

Hyperlinks row_links(Arena *arena, Row *row)
{
    const json_t *array = json_parse(arena, row_text(arena, row));
    Hyperlinks links = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *fields = json_array_get(array, i);
        VEC_PUSH(arena, &links,
                 (Hyperlink){json_str(json_array_get(fields, 0)),
                             json_str(json_array_get(fields, 1)),
                             (int)json_integer_value(json_array_get(fields, 2))});
    }
    return links;
}

static Authors row_authors(Arena *arena, Row *row)
{
    const json_t *array = json_parse(arena, row_text(arena, row));
    Authors authors = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *object = json_array_get(array, i);
        Author author = {
            .given = json_member_str(object, "given"),
            .family = json_member_str(object, "family"),
            .affiliations = texts_from_json(arena, json_object_get(object, "affiliations")),
            .email = json_member_str(object, "email"),
            .orcid = json_member_str(object, "orcid"),
        };
        VEC_PUSH(arena, &authors, author);
    }
    return authors;
}

Work row_work(Arena *arena, Row *row)
{
    Work work = {0};
    work.title = row_text(arena, row);
    work.authors = row_authors(arena, row);
    work.year = (int)row_int(row);
    Str *texts[] = {&work.venue, &work.volume, &work.issue, &work.page_range, &work.publisher,
                    &work.doi,   &work.arxiv,  &work.pmid,  &work.url};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = row_text(arena, row);
    return work;
}

Strs row_texts(Arena *arena, Row *row)
{
    return texts_from_json(arena, json_parse(arena, row_text(arena, row)));
}

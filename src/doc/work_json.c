/* Each writer stands beside its reader. */
#include "doc/work_json.h"

#include "base/utf8.h"
#include "doc/work.h"

static Str line_at(Arena *arena, const json_t *object, const char *key)
{
    return utf8_collapse_spaces(arena, json_member_str(object, key));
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

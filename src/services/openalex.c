/* Only single lookups are made, which OpenAlex does not charge for. */
#include "services/openalex.h"

#include "base/buf.h"
#include "refs/identifier.h"
#include "refs/names/names.h"
#include "text/url.h"

#define FIELDS                                                                         \
    "doi,ids,title,publication_year,authorships,biblio,is_retracted,primary_location," \
    "best_oa_location,locations,abstract_inverted_index"

enum {
    ABSTRACT_MOST_WORDS = 4096
};

static const Service OPENALEX = {.name = "OpenAlex",
                                 .pause_ms = 20,
                                 .advice = "A free key in OPENALEX_API_KEY raises the limit."};

/* An abstract comes as each word with the places at which it stands. */
static Str read_abstract(Arena *arena, json_t *index)
{
    Str *words = NEW_ARRAY(arena, Str, ABSTRACT_MOST_WORDS);
    for (void *item = json_object_iter(index); item; item = json_object_iter_next(index, item)) {
        const json_t *places = json_object_iter_value(item);
        for (size_t i = 0; i < json_array_size(places); i++) {
            json_int_t place = json_integer_value(json_array_get(places, i));
            if (place >= 0 && place < ABSTRACT_MOST_WORDS)
                words[place] = str_from(json_object_iter_key(item));
        }
    }
    Buf text = buf_new(arena);
    for (size_t i = 0; i < ABSTRACT_MOST_WORDS; i++)
        buf_add_part(&text, S(" "), words[i]);
    return record_text(arena, json_own(arena, json_from_str(buf_str(&text))));
}

static Work read_work(Arena *arena, const json_t *answer)
{
    const json_t *biblio = json_object_get(answer, "biblio");
    const json_t *source = json_object_get(json_object_get(answer, "primary_location"), "source");
    Work work = {
        .title = record_member(arena, answer, "title"),
        .year = record_year(json_integer_value(json_object_get(answer, "publication_year"))),
        .venue = record_member(arena, source, "display_name"),
        .volume = record_member(arena, biblio, "volume"),
        .issue = record_member(arena, biblio, "issue"),
    };
    record_set_doi(arena, &work, json_member_str(answer, "doi"));
    PaperId id;
    if (paper_id_parse(arena, json_member_str(json_object_get(answer, "ids"), "pmid"), &id))
        work.pmid = id.value;
    const json_t *authorships = json_object_get(answer, "authorships");
    for (size_t i = 0; i < json_array_size(authorships); i++) {
        const json_t *author = json_object_get(json_array_get(authorships, i), "author");
        Str name = record_member(arena, author, "display_name");
        if (name.len)
            VEC_PUSH(arena, &work.authors, names_split_one(arena, name));
    }
    return work;
}

static void add_location(Arena *arena, Finding *finding, const json_t *location)
{
    if (json_is_true(json_object_get(location, "is_oa")))
        finding_add_location(arena, finding, json_member_str(location, "pdf_url"),
                             json_member_str(location, "landing_page_url"),
                             json_member_str(location, "version"));
}

bool openalex_lookup(Inquiry *inquiry, const Work *work, Finding *finding, Error *err)
{
    Arena *arena = inquiry->arena;
    Str id = url_encode(arena, work->doi.len ? work->doi : work->pmid, "/");
    ServiceRequest request = {
        &OPENALEX,
        str_format(arena, "https://api.openalex.org/works/%s:%.*s?select=" FIELDS,
                   work->doi.len ? "doi" : "pmid", STR_ARG(id)),
        .private_query =
            service_parameter(arena, "api_key", services_settings(inquiry->services)->openalex_key),
    };
    const json_t *answer = service_get_json(inquiry, &request, err);
    if (!answer)
        return false;
    *finding = (Finding){
        {read_work(arena, answer),
         read_abstract(arena, json_object_get(answer, "abstract_inverted_index"))},
    };
    finding->record.work.is_retracted = json_is_true(json_object_get(answer, "is_retracted"));
    add_location(arena, finding, json_object_get(answer, "best_oa_location"));
    const json_t *locations = json_object_get(answer, "locations");
    for (size_t i = 0; i < json_array_size(locations); i++)
        add_location(arena, finding, json_array_get(locations, i));
    return true;
}

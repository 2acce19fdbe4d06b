/* The answer has one entry for each version, oldest first, and none for an unknown DOI. */
#include "services/biorxiv.h"

#include "base/regex.h"
#include "refs/names/names.h"

static const Service BIORXIV = {.name = "bioRxiv", .pause_ms = 100};

bool biorxiv_is_preprint(Arena *arena, Str doi)
{
    return regex_test(arena, "^10\\.(?:1101|64898)/(?:\\d{4}\\.\\d\\d\\.\\d\\d\\.)?\\d{6,8}$", doi);
}

/* medRxiv numbers its preprints with eight digits, and bioRxiv with six. */
static const char *server_of(Arena *arena, Str doi)
{
    return regex_test(arena, "\\d{8}$", doi) ? "medrxiv" : "biorxiv";
}

static const json_t *find_version(const json_t *entries, Str version)
{
    for (size_t i = json_array_size(entries); i > 0; i--) {
        const json_t *entry = json_array_get(entries, i - 1);
        if (version.len == 0 || str_equal(json_member_str(entry, "version"), version))
            return entry;
    }
    return NULL;
}

static Finding read_entry(Arena *arena, const json_t *entry, Str doi)
{
    int64_t year = 0;
    (void)str_to_int(str_slice(json_member_str(entry, "date"), 0, S("2024").len), &year);
    Work work = {
        .title = record_member(arena, entry, "title"),
        .authors = names_split_list(arena, record_member(arena, entry, "authors")),
        .year = record_year(year),
        .venue = record_member(arena, entry, "server"),
        .doi = doi,
    };
    Finding finding = {{work, record_member(arena, entry, "abstract")}};
    Str jats = json_member_str(entry, "jatsxml");
    if (jats.len)
        VEC_PUSH(arena, &finding.copies, (OpenCopy){jats});
    Str pdf =
        str_format(arena, "https://www.%s.org/content/%.*sv%.*s.full.pdf", server_of(arena, doi),
                   STR_ARG(doi), STR_ARG(json_member_str(entry, "version")));
    VEC_PUSH(arena, &finding.copies, (OpenCopy){pdf});
    return finding;
}

bool biorxiv_lookup(Inquiry *inquiry, Str doi, Str version, Finding *finding, Error *err)
{
    Arena *arena = inquiry->arena;
    Str url = str_format(arena, "https://api.biorxiv.org/details/%s/%.*s/na/json",
                         server_of(arena, doi), STR_ARG(doi));
    const json_t *answer = service_get_json(inquiry, &(ServiceRequest){&BIORXIV, url}, err);
    if (!answer)
        return false;
    const json_t *entry = find_version(json_object_get(answer, "collection"), version);
    if (!entry)
        return FAIL(err, ERROR_NOT_FOUND, "bioRxiv has no record of it.");
    *finding = read_entry(arena, entry, doi);
    return true;
}

/* A search may answer with other articles, such as those that quote a DOI, so each result is
 * checked for the identifier that was asked for. */
#include "services/pmc.h"

#include "base/regex.h"
#include "refs/names/names.h"
#include "text/url.h"
#include "text/xml.h"

#define EUROPE_PMC "https://www.ebi.ac.uk/europepmc/webservices/rest"
#define OPEN_DATA "https://pmc-oa-opendata.s3.amazonaws.com"

static const Service EUROPE = {.name = "Europe PMC", .pause_ms = 100};
static const Service CENTRAL = {.name = "PubMed Central"};

static Authors read_authors(Arena *arena, const json_t *result)
{
    const json_t *list = json_object_get(json_object_get(result, "authorList"), "author");
    Authors authors = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        Author author = {record_member(arena, item, "firstName"),
                         record_member(arena, item, "lastName")};
        if (author.family.len == 0)
            author.family = record_member(arena, item, "collectiveName");
        if (author.family.len)
            VEC_PUSH(arena, &authors, author);
    }
    return authors.count ? authors
                         : names_split_list(arena, record_member(arena, result, "authorString"));
}

static bool is_retracted(const json_t *result)
{
    const json_t *types = json_object_get(json_object_get(result, "pubTypeList"), "pubType");
    for (size_t i = 0; i < json_array_size(types); i++)
        if (str_equal_nocase(json_str(json_array_get(types, i)), S("retracted publication")))
            return true;
    return false;
}

static Finding read_result(Arena *arena, const json_t *result)
{
    const json_t *issue = json_object_get(result, "journalInfo");
    int64_t year = 0;
    Work work = {
        .title = str_trim_end(record_member(arena, result, "title"), "."),
        .authors = read_authors(arena, result),
        .year = str_to_int(json_member_str(result, "pubYear"), &year) ? record_year(year) : 0,
        .venue = record_member(arena, json_object_get(issue, "journal"), "title"),
        .volume = record_member(arena, issue, "volume"),
        .issue = record_member(arena, issue, "issue"),
        .page_range = record_member(arena, result, "pageInfo"),
        .pmid = record_member(arena, result, "pmid"),
        .is_retracted = is_retracted(result),
    };
    record_set_doi(arena, &work, json_member_str(result, "doi"));
    /* The parts of a structured abstract have headings, which would run into their text. */
    Str abstract = regex_replace(arena, "</h4>", json_member_str(result, "abstractText"), S(": "));
    abstract = regex_replace(arena, "<h4>", abstract, S(" "));
    return (Finding){{work, record_text(arena, json_own(arena, json_from_str(abstract)))},
                     .pmcid = record_member(arena, result, "pmcid"),
                     .is_closed = str_equal(json_member_str(result, "isOpenAccess"), S("N"))};
}

bool pmc_lookup(Inquiry *inquiry, const Work *work, Str pmcid, Finding *finding, Error *err)
{
    Arena *arena = inquiry->arena;
    const char *field = "pmcid";
    Str value = pmcid;
    Str query = str_format(arena, "PMCID:%.*s", STR_ARG(pmcid));
    if (pmcid.len == 0 && work->pmid.len) {
        field = "pmid";
        value = work->pmid;
        query = str_format(arena, "EXT_ID:%.*s AND SRC:MED", STR_ARG(value));
    } else if (pmcid.len == 0) {
        field = "doi";
        value = work->doi;
        query = str_format(arena, "DOI:\"%s\"",
                           str_c(arena, regex_replace(arena, "[\"\\\\]", value, S(" "))));
    }
    Str url = str_format(arena, EUROPE_PMC "/search?format=json&resultType=core&query=%.*s",
                         STR_ARG(url_encode(arena, query, "")));
    const json_t *answer = service_get_json(inquiry, &(ServiceRequest){&EUROPE, url}, err);
    if (!answer)
        return false;
    const json_t *results = json_object_get(json_object_get(answer, "resultList"), "result");
    if (!json_is_array(results))
        return FAIL(err, ERROR_SERVICE, "Europe PMC failed to search. Try again later.");
    for (size_t i = 0; i < json_array_size(results); i++) {
        if (str_equal_nocase(json_member_str(json_array_get(results, i), field), value)) {
            *finding = read_result(arena, json_array_get(results, i));
            return true;
        }
    }
    return FAIL(err, ERROR_NOT_FOUND, "Europe PMC has no record of it.");
}

Str pmc_jats_url(Arena *arena, Str pmcid)
{
    return str_format(arena, EUROPE_PMC "/%s/fullTextXML",
                      str_c(arena, url_encode(arena, pmcid, "")));
}

static const void *parse_listing(Arena *arena, Str body)
{
    Error ignored;
    return xml_parse(arena, body, &ignored);
}

/* The open data has a folder for each version of an article, such as "PMC123.2/". If it lists
 * none, the first is still worth asking for. */
static int64_t latest_version(Inquiry *inquiry, Str pmcid)
{
    Arena *arena = inquiry->arena;
    Error ignored;
    Str url = str_format(arena, OPEN_DATA "/?list-type=2&prefix=%s.&delimiter=/",
                         str_c(arena, url_encode(arena, pmcid, "")));
    const xmlNode *listing =
        service_get(inquiry, &(ServiceRequest){&CENTRAL, url}, parse_listing, &ignored);
    int64_t latest = 1;
    XML_EACH (folder, listing, "CommonPrefixes") {
        Str name = str_trim_end(xml_text(arena, folder), "/");
        int64_t version = 0;
        if (str_equal(str_cut(&name, '.'), pmcid) && str_to_int(name, &version))
            latest = MAX(latest, version);
    }
    return latest;
}

bool pmc_lookup_files(Inquiry *inquiry, Str pmcid, Finding *finding, Error *err)
{
    static const char *const FILES[] = {"xml_url", "pdf_url"};
    Arena *arena = inquiry->arena;
    Str url = str_format(arena, OPEN_DATA "/metadata/%s.%lld.json",
                         str_c(arena, url_encode(arena, pmcid, "")),
                         (long long)latest_version(inquiry, pmcid));
    const json_t *answer = service_get_json(inquiry, &(ServiceRequest){&CENTRAL, url}, err);
    if (!answer)
        return false;
    *finding = (Finding){.record.work.is_retracted =
                             json_is_true(json_object_get(answer, "is_retracted"))};
    Work *work = &finding->record.work;
    work->title = record_member(arena, answer, "title");
    record_set_doi(arena, work, json_member_str(answer, "doi"));
    json_int_t pmid = json_integer_value(json_object_get(answer, "pmid"));
    if (pmid > 0)
        work->pmid = str_format(arena, "%" JSON_INTEGER_FORMAT, pmid);
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        Str path = json_member_str(answer, FILES[i]);
        if (!str_take_prefix(&path, S("s3://pmc-oa-opendata/")))
            continue;
        path = str_slice(path, 0, str_find(path, S("?")));
        VEC_PUSH(arena, &finding->copies,
                 (OpenCopy){str_format(arena, OPEN_DATA "/%.*s", STR_ARG(path)),
                            .is_draft = json_is_true(json_object_get(answer, "is_manuscript"))});
    }
    return true;
}

/* Unpaywall lists its locations best first. */
#include "services/unpaywall.h"

#include "text/url.h"

static const Service UNPAYWALL = {.name = "Unpaywall", .pause_ms = 100};

bool unpaywall_lookup(Inquiry *inquiry, Str doi, Finding *finding, Error *err)
{
    Arena *arena = inquiry->arena;
    Str email = services_settings(inquiry->services)->email;
    if (email.len == 0)
        return FAIL(err, ERROR_NOT_FOUND, "Unpaywall needs an address in LECTERN_EMAIL.");
    ServiceRequest request = {
        &UNPAYWALL,
        str_format(arena, "https://api.unpaywall.org/v2/%s",
                   str_c(arena, url_encode(arena, doi, "/"))),
        .private_query = service_parameter(arena, "email", email),
    };
    const json_t *answer = service_get_json(inquiry, &request, err);
    if (!answer)
        return false;
    *finding =
        (Finding){.record.work = {
                      .title = record_member(arena, answer, "title"),
                      .year = record_year(json_integer_value(json_object_get(answer, "year"))),
                      .venue = record_member(arena, answer, "journal_name"),
                  }};
    const json_t *locations = json_object_get(answer, "oa_locations");
    for (size_t i = 0; i < json_array_size(locations); i++) {
        const json_t *location = json_array_get(locations, i);
        finding_add_location(arena, finding, json_member_str(location, "url_for_pdf"),
                             json_member_str(location, "url_for_landing_page"),
                             json_member_str(location, "version"));
    }
    return true;
}

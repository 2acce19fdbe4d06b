/* The input as the answer of every scholarly service to every question. */
#include "check.h"
#include "fuzz.h"
#include "sandbox.h"
#include "services/arxiv.h"
#include "services/biorxiv.h"
#include "services/crossref.h"
#include "services/openalex.h"
#include "services/pmc.h"
#include "services/semantic_scholar.h"
#include "services/unpaywall.h"

enum {
    LIMIT = 5
};

static const Settings SETTINGS = {.email = STR_INIT("ada@example.org")};
static const Work WORK = {.doi = STR_INIT("10.5555/apples")};

/* A new one for each question, since a service that has failed is not asked again. */
static Inquiry *inquire(Arena *arena)
{
    Inquiry *inquiry = NEW(arena, Inquiry);
    *inquiry = (Inquiry){.arena = arena, .services = services_new(arena, &SETTINGS, NULL)};
    return inquiry;
}

static void check_record(bool is_found, const Record *record)
{
    if (!is_found)
        return;
    check_work(&record->work);
    REQUIRE(check_is_clean(record->abstract));
    VEC_EACH (const Str, context, &record->contexts)
        REQUIRE(check_is_clean(*context));
}

static void check_records(bool are_found, const Records *records)
{
    for (size_t i = 0; are_found && i < records->count; i++)
        check_record(true, &records->items[i]);
}

static void check_finding(bool is_found, const Finding *finding)
{
    check_record(is_found, &finding->record);
    REQUIRE(!is_found || check_is_clean(finding->pmcid));
}

static void ask_for_lists(Arena *arena)
{
    Error err;
    Records lists[5] = {0};
    Str query = S("apples");
    Work titled = {.title = S("Counting Apples")};
    check_records(arxiv_search(inquire(arena), query, LIMIT, &lists[0], &err), &lists[0]);
    check_records(crossref_search(inquire(arena), query, LIMIT, &lists[1], &err), &lists[1]);
    check_records(scholar_search(inquire(arena), query, LIMIT, &lists[2], &err), &lists[2]);
    check_records(scholar_references(inquire(arena), &WORK, &lists[3], &err), &lists[3]);
    check_records(scholar_references(inquire(arena), &titled, &lists[4], &err), &lists[4]);
    CitingPage page = {0};
    check_records(scholar_citations(inquire(arena), &WORK, 0, &page, &err), &page.records);
}

void fuzz_one(Arena *arena, Str input)
{
    sandbox_answer("", input);
    ask_for_lists(arena);

    Error err;
    Record record;
    check_record(arxiv_lookup(inquire(arena), S("2401.00001"), &record, &err), &record);
    check_record(crossref_lookup(inquire(arena), WORK.doi, &record, &err), &record);

    Finding found;
    check_finding(openalex_lookup(inquire(arena), &WORK, &found, &err), &found);
    check_finding(unpaywall_lookup(inquire(arena), WORK.doi, &found, &err), &found);
    check_finding(pmc_lookup(inquire(arena), &WORK, S(""), &found, &err), &found);
    check_finding(pmc_lookup_files(inquire(arena), S("PMC1"), &found, &err), &found);
    check_finding(biorxiv_lookup(inquire(arena), S("10.1101/123456"), S(""), &found, &err), &found);
}

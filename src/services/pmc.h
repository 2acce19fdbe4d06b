/* PubMed and PubMed Central, by the routes that are open to programs: the interface of Europe PMC,
 * and the open data of PMC itself. Errors are those of service_get_json. */
#ifndef LECTERN_SERVICES_PMC_H
#define LECTERN_SERVICES_PMC_H

#include "services/finding.h"

/* Asks Europe PMC by the PMCID if there is one, else by the PMID, else by the DOI. */
bool pmc_lookup(Inquiry *inquiry, const Work *work, Str pmcid, Finding *finding, Error *err);

/* Where Europe PMC has an article as JATS, if its licence allows. */
Str pmc_jats_url(Arena *arena, Str pmcid);

/* The files of its latest version in the open data, JATS first. It also has the manuscripts that
 * Europe PMC withholds. */
bool pmc_lookup_files(Inquiry *inquiry, Str pmcid, Finding *finding, Error *err);

#endif

/* Some places are better reached another way than by the URL that is listed: arXiv by its PDF, and
 * PubMed Central, whose pages and PDFs are closed to programs, by the PMCID. */
#include "services/finding.h"

#include "refs/identifier.h"

enum {
    MOST_COPIES = 16
};

void finding_add_location(Arena *arena, Finding *finding, Str pdf_url, Str page_url, Str version)
{
    OpenCopy copy = {pdf_url.len ? pdf_url : page_url, .is_page = pdf_url.len == 0,
                     .is_draft = version.len && !str_equal(version, S("publishedVersion"))};
    ArxivId arxiv;
    PaperId id;
    if (arxiv_parse(arena, copy.url, &arxiv) || arxiv_parse(arena, page_url, &arxiv)) {
        finding->record.work.arxiv = arxiv.id;
        copy = (OpenCopy){arxiv_pdf_url(arena, (ArxivId){arxiv.id}), .is_draft = true};
    } else if ((paper_id_parse(arena, copy.url, &id) || paper_id_parse(arena, page_url, &id)) &&
               id.type == PAPER_ID_PMCID) {
        finding->pmcid = str_format(arena, "PMC%.*s", STR_ARG(id.value));
        return;
    }
    if (copy.url.len && finding->copies.count < MOST_COPIES)
        VEC_PUSH(arena, &finding->copies, copy);
}

/* The steps of STEPS run in order until one finds the paper. Each skips itself when it does not
 * apply, and learns identifiers for those that follow. A service that fails costs its share of the
 * time, and is remembered as a trouble, so that "not open" is said only when everyone answered. */
#include "ingest/resolve/resolve.h"

#include "base/regex.h"
#include "doc/work.h"
#include "ingest/resolve/copy_search.h"
#include "ingest/resolve/online.h"
#include "readers/evidence.h"
#include "services/biorxiv.h"
#include "services/crossref.h"
#include "services/openalex.h"
#include "services/pmc.h"
#include "services/unpaywall.h"
#include "store/files.h"
#include "store/graph/graph.h"

enum {
    LOOKUP_PERCENT = 25, /* of the time left */
    LOOKUP_LEAST_MS = 1000,
};

static const char ACL_DOI[] =
    "^10\\.(?:18653|3115)/v1/([a-z]\\d\\d-\\d{4}|\\d{4}\\.[a-z0-9]+-[a-z0-9]+\\.\\d+)$";

typedef struct {
    CopySearch search;
    Inquiry *inquiry;
    PaperId id;
    Str version; /* of a preprint, when one was asked for */
    Str pmcid;
    bool has_tried_pmc;
    bool is_closed_at_europe_pmc; /* which answers 500 for such an article */
    Work catalogued;              /* what is known without taking any page's word */
    OpenCopies listed;
} Resolver;

typedef void Step(Resolver *resolver);

/* The inquiry, with time for one lookup. */
static Inquiry *ask(Resolver *resolver)
{
    int64_t now = clock_steady_ms();
    int64_t left = resolver->search.deadline - now;
    resolver->inquiry->deadline =
        now + MIN(left, MAX(left * LOOKUP_PERCENT / 100, LOOKUP_LEAST_MS));
    return resolver->inquiry;
}

/* Takes in the outcome of a lookup, and passes it on. */
static bool heed(Resolver *resolver, bool answered, const Finding *finding, const Error *err)
{
    if (!answered) {
        copy_search_note(&resolver->search, err);
        return false;
    }
    copy_search_learn(&resolver->search, &finding->record.work, finding->record.abstract);
    work_fill_gaps(&resolver->catalogued, &finding->record.work);
    resolver->is_closed_at_europe_pmc |= finding->is_closed;
    if (resolver->pmcid.len == 0)
        resolver->pmcid = finding->pmcid;
    VEC_EACH (const OpenCopy, copy, &finding->copies)
        VEC_PUSH(resolver->search.arena, &resolver->listed, *copy);
    return true;
}

static void try_listed(Resolver *resolver, bool pages, bool drafts)
{
    VEC_EACH (const OpenCopy, copy, &resolver->listed)
        if (copy->is_page == pages && copy->is_draft == drafts)
            (void)copy_search_try_open(&resolver->search, *copy);
}

static void try_published_files(Resolver *resolver)
{
    try_listed(resolver, false, false);
}

static void try_draft_files(Resolver *resolver)
{
    try_listed(resolver, false, true);
}

static void try_listed_pages(Resolver *resolver)
{
    try_listed(resolver, true, false);
    try_listed(resolver, true, true);
}

/* Crossref describes only the latest version of a preprint, whose title may have changed. */
static void ask_crossref(Resolver *resolver)
{
    Str doi = resolver->search.card.work.doi;
    Finding finding = {0};
    Error err;
    if (doi.len && resolver->version.len == 0)
        (void)heed(resolver, crossref_lookup(ask(resolver), doi, &finding.record, &err), &finding,
                   &err);
}

static void try_preprint_server(Resolver *resolver)
{
    CopySearch *search = &resolver->search;
    Str doi = search->card.work.doi;
    Finding finding;
    Error err;
    if (!biorxiv_is_preprint(search->arena, doi))
        return;
    if (heed(resolver, biorxiv_lookup(ask(resolver), doi, resolver->version, &finding, &err),
             &finding, &err))
        try_published_files(resolver);
    else if (resolver->version.len)
        (void)copy_search_try_open(
            search, (OpenCopy){str_format(search->arena, "%s.full.pdf",
                                          paper_id_url(search->arena, resolver->id).ptr)});
}

/* The page gives the metadata. The PDF's address is known even when the page cannot be had. */
static void try_own_site(Resolver *resolver)
{
    CopySearch *search = &resolver->search;
    Arena *arena = search->arena;
    PaperId id = resolver->id;
    Match match;
    if (regex_find(arena, ACL_DOI, search->card.work.doi, &match))
        (void)paper_id_parse(
            arena, str_format(arena, "aclanthology.org/%.*s", STR_ARG(match.groups[1])), &id);
    if (id.type != PAPER_ID_ACL && id.type != PAPER_ID_OPENREVIEW)
        return;
    Str pdf = id.type == PAPER_ID_ACL
                  ? str_format(arena, "https://aclanthology.org/%.*s.pdf", STR_ARG(id.value))
                  : str_format(arena, "https://openreview.net/pdf?id=%.*s", STR_ARG(id.value));
    if (!copy_search_try_open(search, (OpenCopy){paper_id_url(arena, id), .is_page = true}))
        (void)copy_search_try_open(search, (OpenCopy){pdf});
}

/* A catalogue knows a work and not its versions, so it is of no use when one version is wanted. */
static bool can_ask_catalogues(const Resolver *resolver)
{
    const Work *work = &resolver->search.card.work;
    return resolver->version.len == 0 && (work->doi.len || work->pmid.len);
}

static void ask_europe_pmc(Resolver *resolver)
{
    Finding finding;
    Error err;
    if (can_ask_catalogues(resolver) || resolver->pmcid.len)
        (void)heed(
            resolver,
            pmc_lookup(ask(resolver), &resolver->search.card.work, resolver->pmcid, &finding, &err),
            &finding, &err);
}

static void try_pmc(Resolver *resolver)
{
    CopySearch *search = &resolver->search;
    if (resolver->pmcid.len == 0 || resolver->has_tried_pmc)
        return;
    resolver->has_tried_pmc = true;
    if (!resolver->is_closed_at_europe_pmc &&
        copy_search_try_open(search, (OpenCopy){pmc_jats_url(search->arena, resolver->pmcid)}))
        return;
    Finding finding;
    Error err;
    if (heed(resolver, pmc_lookup_files(ask(resolver), resolver->pmcid, &finding, &err), &finding,
             &err))
        VEC_EACH (const OpenCopy, copy, &finding.copies)
            (void)copy_search_try_open(search, *copy);
}

static void ask_openalex(Resolver *resolver)
{
    Finding finding;
    Error err;
    if (can_ask_catalogues(resolver))
        (void)heed(resolver,
                   openalex_lookup(ask(resolver), &resolver->search.card.work, &finding, &err),
                   &finding, &err);
}

static void ask_unpaywall(Resolver *resolver)
{
    Str doi = resolver->search.card.work.doi;
    Finding finding;
    Error err;
    if (can_ask_catalogues(resolver) && doi.len)
        (void)heed(resolver, unpaywall_lookup(ask(resolver), doi, &finding, &err), &finding, &err);
}

static void try_publisher(Resolver *resolver)
{
    CopySearch *search = &resolver->search;
    if (!can_ask_catalogues(resolver) || search->card.work.doi.len == 0)
        return;
    Str url = paper_id_url(search->arena, (PaperId){PAPER_ID_DOI, search->card.work.doi});
    VEC_EACH (const OpenCopy, copy, &resolver->listed)
        if (str_equal_nocase(copy->url, url))
            (void)copy_search_try_open(search, (OpenCopy){url, .is_page = true});
    (void)copy_search_try_guarded(search, url);
}

static void try_arxiv(Resolver *resolver)
{
    CopySearch *search = &resolver->search;
    ArxivId arxiv = {search->card.work.arxiv};
    if (arxiv.id.len)
        (void)copy_search_try_open(
            search, (OpenCopy){arxiv_pdf_url(search->arena, arxiv), .is_draft = true});
}

/* The user may have added a copy that is not open. It needs no time, so it is no step. */
static bool try_library(Resolver *resolver, Library *library, Error *err)
{
    CopySearch *search = &resolver->search;
    Arena *arena = search->arena;
    Store *store = NULL;
    if (!library_store(arena, library, &store, err))
        return false;
    if (!store || search->found || resolver->version.len || resolver->catalogued.title.len == 0)
        return true;
    store_begin_lookup(store);
    int64_t id = graph_identify(graph_open(arena, store), &resolver->catalogued).document_id;
    StoredFile file;
    StoredSource source;
    Str bytes;
    if (!store_end_lookup(store, err) || !store_find_file(arena, store, id, &file, err) ||
        !store_find_source(arena, store, paper_id_url(arena, resolver->id), &source, err) ||
        !store_load_original(arena, store, id, &bytes, err))
        return false;
    Evidence evidence = evidence_gather(arena, bytes, file.content_type, file.name);
    /* The copy that the identifier gave before is what was to be fetched again. */
    search->found = id != source.document_id && evidence_is_pdf(&evidence);
    search->copy = (HttpResponse){HTTP_OK, file.url, bytes, file.content_type};
    return true;
}

/* JATS comes before any PDF, since its structure is exact, and the published version before a
 * draft. PMC has a second turn, for a PMCID that only OpenAlex or Unpaywall knew. */
static Step *const STEPS[] = {
    ask_crossref,  try_preprint_server, try_own_site,    ask_europe_pmc,   try_pmc,
    ask_openalex,  try_published_files, ask_unpaywall,   try_pmc,          try_published_files,
    try_publisher, try_arxiv,           try_draft_files, try_listed_pages,
};

static void start_from_id(Resolver *resolver)
{
    Work *work = &resolver->search.card.work;
    Str value = resolver->id.value;
    switch (resolver->id.type) {
    case PAPER_ID_DOI:
        work->doi = value;
        break;
    case PAPER_ID_PMID:
        work->pmid = value;
        break;
    case PAPER_ID_PMCID:
        resolver->pmcid = str_format(resolver->search.arena, "PMC%.*s", STR_ARG(value));
        break;
    case PAPER_ID_BIORXIV:
    case PAPER_ID_MEDRXIV:
        work->doi = str_cut(&value, 'v');
        resolver->version = value;
        break;
    default:
        break;
    }
}

/* The identifiers that a catalogue gave. Those that a mere page claims must not displace the
 * library's copy of another paper. */
static Strs aliases_of(const Resolver *resolver)
{
    const Work *work = &resolver->catalogued;
    Arena *arena = resolver->search.arena;
    const PaperId ids[] = {{PAPER_ID_DOI, work->doi},
                           {PAPER_ID_PMID, work->pmid},
                           {PAPER_ID_PMCID, str_skip(resolver->pmcid, S("PMC").len)}};
    Strs aliases = {0};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        if (ids[i].value.len && resolver->version.len == 0)
            VEC_PUSH(arena, &aliases, paper_id_url(arena, ids[i]));
    return aliases;
}

static Str trouble_of(const CopySearch *search)
{
    if (search->troubles.count == 0 && clock_steady_ms() >= search->deadline)
        return S("The time ran out. Try again with a longer timeout_secs.");
    return str_join(search->arena, &search->troubles, S(" "));
}

static Str explain_absence(const Resolver *resolver, Str trouble)
{
    Arena *arena = resolver->search.arena;
    const char *extent = resolver->search.card.abstract.len ? "metadata and abstract" : "metadata";
    if (trouble.len)
        return str_format(arena,
                          "The full text could not be fetched, though it may be open: this is only "
                          "the paper's %s. The next read looks again.",
                          extent);
    if (resolver->listed.count)
        return str_format(arena,
                          "The full text is listed as open at %.*s, but no copy of it was found "
                          "there: this is only the paper's %s. Look in a browser, save the PDF and "
                          "read that file.",
                          STR_ARG(resolver->listed.items[0].url), extent);
    return str_format(arena,
                      "The full text is not open: this is only the paper's %s. If you have access, "
                      "save the PDF and read that file.",
                      extent);
}

/* The troubles are not on the card: they differ from one try to the next, and it is stored. */
static Resolved settle_for_card(Resolver *resolver, Str url, Str trouble)
{
    CopySearch *search = &resolver->search;
    Arena *arena = search->arena;
    VEC_PUSH(arena, &search->card.warnings, explain_absence(resolver, trouble));
    if (search->rejected.count)
        VEC_PUSH(arena, &search->card.warnings,
                 str_format(arena,
                            "The PDF at %.*s was passed over: its first page does not show it to "
                            "be this paper.",
                            STR_ARG(search->rejected.items[0])));
    HttpResponse card = {HTTP_OK, url, card_write(arena, &search->card), S(CARD_TYPE)};
    return (Resolved){card, .trouble = trouble};
}

static bool conclude(Resolver *resolver, Resolved *resolved, Error *err)
{
    CopySearch *search = &resolver->search;
    Str url = paper_id_url(search->arena, resolver->id);
    Str trouble = trouble_of(search);
    online_note_retraction(resolver->inquiry, &resolver->catalogued);
    if (search->found)
        *resolved = (Resolved){search->copy, card_write(search->arena, &search->card),
                               .aliases = aliases_of(resolver)};
    else if (search->card.work.title.len)
        *resolved = settle_for_card(resolver, url, trouble);
    else if (search->page.body.len) /* a DOI may be that of a data set, or of any page */
        *resolved = (Resolved){search->page, .trouble = trouble};
    else if (trouble.len)
        return FAIL(err, ERROR_SERVICE, "Nothing could be fetched for %s. %.*s", url.ptr,
                    STR_ARG(trouble));
    else
        return FAIL(err, ERROR_NOT_FOUND,
                    "No paper is known as %s. Check the identifier for a slip, or search for the "
                    "paper's title.",
                    url.ptr);
    return true;
}

static CopySearch start_search(Arena *arena, const ResolveRequest *request)
{
    return (CopySearch){arena, request->library->http, request->task, request->deadline};
}

bool resolve_id(Arena *arena, const ResolveRequest *request, PaperId id, Resolved *resolved,
                Error *err)
{
    Resolver resolver = {
        start_search(arena, request),
        online_begin(arena, request->library, request->task, request->deadline, false), id};
    start_from_id(&resolver);
    for (size_t i = 0; i < COUNT_OF(STEPS) && copy_search_goes_on(&resolver.search); i++)
        STEPS[i](&resolver);
    return task_check(request->task, err) && try_library(&resolver, request->library, err) &&
           conclude(&resolver, resolved, err);
}

Resolved resolve_page(Arena *arena, const ResolveRequest *request, const HttpResponse *page)
{
    Landing landing;
    if (!str_contains(page->body, S("citation_pdf_url")) || !landing_read(arena, page, &landing) ||
        landing.has_full_text || landing.pdf_url.len == 0 || landing.card.work.title.len == 0)
        return (Resolved){*page};
    CopySearch search = start_search(arena, request);
    search.card = landing.card;
    if (copy_search_try_guarded(&search, landing.pdf_url))
        return (Resolved){search.copy, card_write(arena, &search.card)};
    return (Resolved){*page, .trouble = trouble_of(&search)};
}

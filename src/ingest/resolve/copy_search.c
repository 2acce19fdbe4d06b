/* What a place gives is judged by its bytes, whatever it was listed as. A paywall or a challenge is
 * left as it is: the search only moves on. */
#include "ingest/resolve/copy_search.h"

#include "doc/work.h"
#include "ingest/resolve/copy_check.h"
#include "readers/format.h"
#include "readers/jats/jats.h"
#include "text/url.h"
#include "text/url_secrets.h"

enum {
    MOST_PLACES = 12,
    MOST_TROUBLES = 4,
    DOWNLOAD_PERCENT = 70, /* of the time left: a host that stalls must leave some to the others */
    HTTP_SERVER_ERROR = 500,
};

typedef struct {
    OpenCopy copy;
    bool is_open;
} CopyPlace;

bool copy_search_goes_on(const CopySearch *search)
{
    Error ignored;
    return !search->found && clock_steady_ms() < search->deadline &&
           task_check(search->task, &ignored);
}

static void add_trouble(CopySearch *search, Str sentence)
{
    VEC_EACH (const Str, known, &search->troubles)
        if (str_equal(*known, sentence))
            return;
    if (search->troubles.count < MOST_TROUBLES)
        VEC_PUSH(search->arena, &search->troubles, str_copy(search->arena, sentence));
}

void copy_search_note(CopySearch *search, const Error *err)
{
    if (err->kind != ERROR_NOT_FOUND)
        add_trouble(search, str_from(err->message));
}

void copy_search_learn(CopySearch *search, const Work *work, Str abstract)
{
    work_fill_gaps(&search->card.work, work);
    if (search->card.abstract.len == 0)
        search->card.abstract = abstract;
}

static void note_refusal(CopySearch *search, CopyPlace place)
{
    if (place.is_open)
        add_trouble(search, str_format(search->arena,
                                       "%s is said to be open, but the site does not give it to "
                                       "programs: save it from a browser and read the file.",
                                       url_mask(search->arena, place.copy.url).ptr));
}

static bool download(CopySearch *search, CopyPlace place, HttpResponse *response)
{
    int64_t share = (search->deadline - clock_steady_ms()) * DOWNLOAD_PERCENT / 100;
    HttpRequest request = {place.copy.url, MAX(share, 1), .task = search->task, .no_retry = true};
    task_progress(search->task, "Downloading from %.*s",
                  STR_ARG(url_origin(search->arena, request.url)));
    Error err;
    bool answered = http_send(search->arena, search->http, &request, response, &err);
    if (answered && http_check_status(&request, response, &err))
        return true;
    bool is_refusal = answered && err.kind != ERROR_NOT_FOUND &&
                      response->status < HTTP_SERVER_ERROR &&
                      response->status != HTTP_TOO_MANY_REQUESTS;
    if (is_refusal)
        note_refusal(search, place);
    else if (err.kind != ERROR_REFUSED)
        copy_search_note(search, &err);
    return false;
}

/* With no title known there is nothing to check by, and the place is the identifier's own. */
static bool is_wanted(const CopySearch *search, const Work *stated)
{
    const Work *wanted = &search->card.work;
    return wanted->title.len == 0 || copy_check_work(search->arena, stated, wanted);
}

static bool is_wanted_pdf(CopySearch *search, CopyPlace place, Str bytes)
{
    Error err;
    Arena *scratch = arena_new();
    const Pdf *pdf = pdf_extract(scratch, bytes, search->task, &err);
    const Work *wanted = &search->card.work;
    bool is_right = pdf && (wanted->title.len == 0 || copy_check_pdf(scratch, pdf, wanted));
    if (!pdf)
        add_trouble(search, str_format(search->arena, "The PDF at %s cannot be read. %s",
                                       url_mask(search->arena, place.copy.url).ptr, err.message));
    else if (!is_right)
        VEC_PUSH(search->arena, &search->rejected, url_mask(search->arena, place.copy.url));
    arena_free(scratch);
    return is_right;
}

/* An article that its publisher withholds comes with its front matter alone. One that is cut short
 * is no copy either. */
static bool is_wanted_jats(CopySearch *search, Str xml)
{
    Error ignored;
    const Document *doc = jats_read(search->arena, xml, &ignored);
    if (!doc || !is_wanted(search, &doc->work))
        return false;
    copy_search_learn(search, &doc->work, doc->abstract);
    return doc->sections.count > 0 && str_contains(xml, S("</article>"));
}

static bool accept_copy(CopySearch *search, CopyPlace place, const HttpResponse *response)
{
    search->found = true;
    search->copy = *response;
    if (place.copy.is_draft)
        VEC_PUSH(search->arena, &search->card.warnings,
                 S("This copy is a preprint or an author's manuscript, and may differ from the "
                   "published version."));
    return true;
}

/* Gives the URL of the PDF that the page leads to, if any. */
static Str judge_page(CopySearch *search, CopyPlace place, const HttpResponse *response)
{
    Landing landing;
    if (!landing_read(search->arena, response, &landing)) {
        note_refusal(search, place);
        return S("");
    }
    const Card *card = &landing.card;
    if (!is_wanted(search, &card->work)) {
        if (card->work.title.len == 0 && !place.copy.is_page)
            note_refusal(search, place);
        return S("");
    }
    if (card->work.title.len)
        copy_search_learn(search, &card->work, card->abstract);
    if (landing.has_full_text)
        (void)accept_copy(search, place, response);
    else if (place.copy.is_page)
        search->page = *response;
    return landing.pdf_url;
}

/* Gives the URL to go on to, if any. */
static Str visit(CopySearch *search, CopyPlace place)
{
    Error ignored;
    HttpResponse response;
    if (!copy_search_goes_on(search) || search->tried.count == MOST_PLACES ||
        !url_normalize(search->arena, place.copy.url, &place.copy.url, NULL, &ignored) ||
        !map_add(search->arena, &search->tried, place.copy.url) ||
        !download(search, place, &response))
        return S("");
    Evidence file = evidence_gather(search->arena, response.body, response.content_type, S(""));
    bool is_pdf = evidence_is_pdf(&file);
    if (!is_pdf && !format_fits(&FORMAT_JATS, &file))
        return judge_page(search, place, &response);
    if (is_pdf ? is_wanted_pdf(search, place, response.body)
               : is_wanted_jats(search, file.decoded.text))
        (void)accept_copy(search, place, &response);
    return S("");
}

static bool try_place(CopySearch *search, CopyPlace place)
{
    place.copy.url = visit(search, place);
    place.copy.is_page = false;
    if (place.copy.url.len)
        (void)visit(search, place);
    return search->found;
}

bool copy_search_try_open(CopySearch *search, OpenCopy copy)
{
    return try_place(search, (CopyPlace){copy, .is_open = true});
}

bool copy_search_try_guarded(CopySearch *search, Str url)
{
    return try_place(search, (CopyPlace){{url, .is_page = true}});
}

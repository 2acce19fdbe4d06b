/* What a place gives is judged by its bytes, whatever it was listed as. A paywall or a challenge is
 * left as it is: the hunt only moves on. */
#include "ingest/resolve/copy_search.h"

#include "doc/work.h"
#include "ingest/resolve/copy_check.h"
#include "ingest/sniff.h"
#include "readers/jats/jats.h"
#include "text/url.h"

enum {
    MOST_PLACES = 12,
    MOST_TROUBLES = 4,
    DOWNLOAD_PERCENT = 70, /* of the time left: a host that stalls must leave some to the others */
    HTTP_SERVER_ERROR = 500,
};

typedef struct {
    OpenCopy copy;
    bool is_open;
} Place;

bool hunt_goes_on(const Hunt *hunt)
{
    Error ignored;
    return !hunt->found && clock_steady_ms() < hunt->deadline && task_check(hunt->task, &ignored);
}

static void add_trouble(Hunt *hunt, Str sentence)
{
    VEC_EACH (const Str, known, &hunt->troubles)
        if (str_equal(*known, sentence))
            return;
    if (hunt->troubles.count < MOST_TROUBLES)
        VEC_PUSH(hunt->arena, &hunt->troubles, str_copy(hunt->arena, sentence));
}

void hunt_note(Hunt *hunt, const Error *err)
{
    if (err->kind != ERROR_NOT_FOUND)
        add_trouble(hunt, str_from(err->message));
}

void hunt_learn(Hunt *hunt, const Work *work, Str abstract)
{
    work_fill_gaps(&hunt->card.work, work);
    if (hunt->card.abstract.len == 0)
        hunt->card.abstract = abstract;
}

static void note_refusal(Hunt *hunt, Place place)
{
    if (place.is_open)
        add_trouble(hunt, str_format(hunt->arena,
                                     "%s is said to be open, but the site does not give it to "
                                     "programs: save it from a browser and read the file.",
                                     url_without_credentials(hunt->arena, place.copy.url).ptr));
}

static bool download(Hunt *hunt, Place place, HttpResponse *response)
{
    int64_t share = (hunt->deadline - clock_steady_ms()) * DOWNLOAD_PERCENT / 100;
    HttpRequest request = {place.copy.url, MAX(share, 1), .task = hunt->task, .no_retry = true};
    task_progress(hunt->task, "Downloading from %.*s",
                  STR_ARG(url_origin(hunt->arena, request.url)));
    Error err;
    bool answered = http_send(hunt->arena, hunt->http, &request, response, &err);
    if (answered && http_check_status(&request, response, &err))
        return true;
    bool is_refusal = answered && err.kind != ERROR_NOT_FOUND &&
                      response->status < HTTP_SERVER_ERROR &&
                      response->status != HTTP_TOO_MANY_REQUESTS;
    if (is_refusal)
        note_refusal(hunt, place);
    else if (err.kind != ERROR_REFUSED)
        hunt_note(hunt, &err);
    return false;
}

/* With no title known there is nothing to check by, and the place is the identifier's own. */
static bool is_wanted(const Hunt *hunt, const Work *stated)
{
    const Work *wanted = &hunt->card.work;
    return wanted->title.len == 0 || copy_check_work(hunt->arena, stated, wanted);
}

static bool is_wanted_pdf(Hunt *hunt, Place place, Str bytes)
{
    Error err;
    Arena *scratch = arena_new();
    const Pdf *pdf = pdf_extract(scratch, bytes, hunt->task, &err);
    const Work *wanted = &hunt->card.work;
    bool is_right = pdf && (wanted->title.len == 0 || copy_check_pdf(scratch, pdf, wanted));
    if (!pdf)
        add_trouble(hunt, str_format(hunt->arena, "The PDF at %s cannot be read. %s",
                                     url_without_credentials(hunt->arena, place.copy.url).ptr,
                                     err.message));
    else if (!is_right)
        VEC_PUSH(hunt->arena, &hunt->rejected,
                 url_without_credentials(hunt->arena, place.copy.url));
    arena_free(scratch);
    return is_right;
}

/* An article that its publisher withholds comes with its front matter alone. */
static bool is_wanted_jats(Hunt *hunt, Str xml)
{
    Error ignored;
    const Document *doc = jats_read(hunt->arena, xml, &ignored);
    if (!doc || !is_wanted(hunt, &doc->work))
        return false;
    hunt_learn(hunt, &doc->work, doc->abstract);
    return doc->sections.count > 0;
}

static bool accept_copy(Hunt *hunt, Place place, const HttpResponse *response)
{
    hunt->found = true;
    hunt->copy = *response;
    if (place.copy.is_draft)
        VEC_PUSH(hunt->arena, &hunt->card.warnings,
                 S("This copy is a preprint or an author's manuscript, and may differ from the "
                   "published version."));
    return true;
}

/* Gives the URL of the PDF that the page leads to, if any. */
static Str judge_page(Hunt *hunt, Place place, const HttpResponse *response)
{
    Landing landing;
    if (!landing_read(hunt->arena, response, &landing)) {
        note_refusal(hunt, place);
        return S("");
    }
    const Card *card = &landing.card;
    if (!is_wanted(hunt, &card->work)) {
        if (card->work.title.len == 0 && !place.copy.is_page)
            note_refusal(hunt, place);
        return S("");
    }
    if (card->work.title.len)
        hunt_learn(hunt, &card->work, card->abstract);
    if (landing.has_full_text)
        (void)accept_copy(hunt, place, response);
    else if (place.copy.is_page)
        hunt->page = *response;
    return landing.pdf_url;
}

/* Gives the URL to go on to, if any. */
static Str visit(Hunt *hunt, Place place)
{
    Error ignored;
    HttpResponse response;
    if (!hunt_goes_on(hunt) || hunt->tried.count == MOST_PLACES ||
        !url_normalize(hunt->arena, place.copy.url, &place.copy.url, NULL, &ignored) ||
        !map_add(hunt->arena, &hunt->tried, place.copy.url) || !download(hunt, place, &response))
        return S("");
    Evidence file = sniff_gather(hunt->arena, response.body, response.content_type, S(""));
    bool is_pdf = sniff_is_pdf(&file);
    if (!is_pdf && !sniff_is_jats(&file))
        return judge_page(hunt, place, &response);
    if (is_pdf ? is_wanted_pdf(hunt, place, response.body)
               : is_wanted_jats(hunt, file.decoded.text))
        (void)accept_copy(hunt, place, &response);
    return S("");
}

static bool try_place(Hunt *hunt, Place place)
{
    place.copy.url = visit(hunt, place);
    place.copy.is_page = false;
    if (place.copy.url.len)
        (void)visit(hunt, place);
    return hunt->found;
}

bool hunt_try_open(Hunt *hunt, OpenCopy copy)
{
    return try_place(hunt, (Place){copy, .is_open = true});
}

bool hunt_try_guarded(Hunt *hunt, Str url)
{
    return try_place(hunt, (Place){{url, .is_page = true}});
}

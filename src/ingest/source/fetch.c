/* However they come, bytes are named by their SHA-256. */
#include "ingest/source/fetch.h"

#include "base/clock.h"
#include "base/codec.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "ingest/resolve/resolve.h"
#include "ingest/source/cut_short.h"
#include "ingest/source/path.h"
#include "readers/card/card.h"
#include "services/youtube/youtube.h"
#include "text/encoding.h"
#include "text/url.h"
#include "text/url_secrets.h"

enum {
    MOST_ARXIV_VERSIONS = 12
};

/* A name is in the encoding of whatever system made it. */
static Str last_segment(Arena *arena, Str path)
{
    Str name = str_skip(path, str_find_last(path, '/') + 1);
    return utf8_collapse_spaces(arena, encoding_decode(arena, name, S("")).text);
}

/* What may yet be bettered is stale at once, and has no ETag to keep it. */
static void take(Arena *arena, const Resolved *resolved, Fetched *fetched)
{
    const HttpResponse *response = &resolved->file;
    fetched->bytes = response->body;
    fetched->file.url = url_mask(arena, response->url);
    fetched->file.content_type = response->content_type;
    fetched->file.card = resolved->card;
    UrlParts parts;
    if (url_split(arena, response->url, &parts))
        fetched->file.name = last_segment(arena, url_decode(arena, parts.path));
    fetched->aliases = resolved->aliases;
    fetched->trouble = resolved->trouble;
    fetched->file.is_cut = response->end_is_unconfirmed &&
                           cut_short_shows(arena, response->body, response->content_type);
    if (resolved->trouble.len || fetched->file.is_cut)
        fetched->source = (StoredSource){.key = fetched->source.key};
}

static ResolveRequest start_resolving(Library *library, const HttpRequest *request)
{
    int64_t timeout_ms = request->timeout_ms ? request->timeout_ms : HTTP_DEFAULT_TIMEOUT_MS;
    return (ResolveRequest){library, clock_steady_ms() + timeout_ms, request->task};
}

static bool fetch_paper(Arena *arena, Library *library, const HttpRequest *request, PaperId id,
                        Fetched *fetched, Error *err)
{
    ResolveRequest resolving = start_resolving(library, request);
    Resolved resolved;
    if (!resolve_id(arena, &resolving, id, &resolved, err))
        return false;
    take(arena, &resolved, fetched);
    return true;
}

static bool download(Arena *arena, Library *library, const HttpRequest *request, Fetched *fetched,
                     Error *err)
{
    task_progress(request->task, "Downloading");
    ResolveRequest resolving = start_resolving(library, request);
    HttpResponse response;
    if (!http_send(arena, library->http, request, &response, err) ||
        !http_check_status(request, &response, err))
        return false;
    fetched->unchanged = response.status == HTTP_NOT_MODIFIED;
    if (fetched->unchanged) {
        fetched->source.etag = request->etag;
        fetched->source.last_modified = request->last_modified;
    } else if (!response.end_is_unconfirmed) { /* else a 304 might keep a part for ever */
        fetched->source.etag = response.etag;
        fetched->source.last_modified = response.last_modified;
    }
    Resolved resolved = resolve_page(arena, &resolving, &response);
    take(arena, &resolved, fetched);
    return true;
}

/* arXiv answers 404 alike for a paper that never was and for a version that was withdrawn. Asking
 * for the first version tells them apart, and unlike arXiv's catalogue is seldom throttled. */
static bool download_arxiv(Arena *arena, Library *library, const HttpRequest *request,
                           ArxivId wanted, Fetched *fetched, Error *err)
{
    if (download(arena, library, request, fetched, err))
        return true;
    if (err->kind != ERROR_NOT_FOUND || wanted.version == 1)
        return false;
    Error failure = {0};
    int readable = 0;
    for (int version = 1; version <= (wanted.version ? 1 : MOST_ARXIV_VERSIONS); version++) {
        HttpRequest earlier = {arxiv_pdf_url(arena, (ArxivId){wanted.id, version}),
                               request->timeout_ms, .task = request->task};
        if (!download(arena, library, &earlier, fetched, &failure))
            break;
        readable = version;
    }
    if (failure.kind != ERROR_NONE && failure.kind != ERROR_NOT_FOUND)
        return FAIL(err, failure.kind, "%s", failure.message);
    if (!readable)
        return false;
    if (wanted.version)
        return FAIL(err, ERROR_NOT_FOUND,
                    "arXiv has the paper %.*s, but no PDF of version %d: that was withdrawn, or "
                    "does not exist. Without a version, you get the latest that can be read.",
                    STR_ARG(wanted.id), wanted.version);
    Card card = {0};
    VEC_PUSH(arena, &card.warnings,
             str_format(arena,
                        "This paper seems to have been withdrawn: arXiv has no PDF of its latest "
                        "version. This is version %d; https://arxiv.org/abs/%.*s may say why.",
                        readable, STR_ARG(wanted.id)));
    fetched->file.card = card_write(arena, &card);
    fetched->source.etag = fetched->source.last_modified = S(""); /* they are another URL's */
    return true;
}

/* An identifier's paper is not at its URL, and nor is a video: the service puts that together. */
static bool fetch_url(Arena *arena, Library *library, const HttpRequest *request, Fetched *fetched,
                      Error *err)
{
    PaperId paper;
    if (paper_id_parse(arena, request->url, &paper))
        return fetch_paper(arena, library, request, paper, fetched, err);
    ArxivId arxiv;
    if (arxiv_parse(arena, request->url, &arxiv))
        return download_arxiv(arena, library, request, arxiv, fetched, err);
    YoutubeRequest youtube = {.clients = library->settings->youtube_clients,
                              .timeout_ms = request->timeout_ms,
                              .task = request->task};
    if (!youtube_parse_url(arena, request->url, &youtube.video))
        return download(arena, library, request, fetched, err);
    fetched->file.url = youtube_url(arena, (YoutubeVideo){youtube.video.id});
    fetched->file.name = youtube.video.id;
    fetched->file.content_type = S("application/json");
    return youtube_fetch(arena, library->http, &youtube, &fetched->bytes, err);
}

bool fetch_source(Arena *arena, Library *library, const Source *source, const StoredSource *known,
                  int64_t timeout_ms, const Task *task, Fetched *fetched, Error *err)
{
    int64_t now = clock_wall_ms();
    *fetched = (Fetched){.file = {.fetched_at = now, .used_at = now}};
    if (source->type == SOURCE_BYTES) {
        fetched->bytes = source->bytes;
        fetched->file.sha256 = source->key;
        fetched->file.content_type = source->content_type;
        fetched->file.name = last_segment(arena, source->name);
        return true;
    }

    fetched->source = (StoredSource){.key = source->key, .etag = source->stamp, .checked_at = now};
    HttpRequest request = {.url = source->secret_url.len ? source->secret_url : source->key,
                           .timeout_ms = timeout_ms,
                           .task = task};
    if (known) {
        request.etag = known->etag;
        request.last_modified = known->last_modified;
    }
    fetched->file.name = last_segment(arena, source->key);
    bool ok = source->type == SOURCE_URL
                  ? fetch_url(arena, library, &request, fetched, err)
                  : path_read(arena, source->key, LIMIT_PDF_BYTES, &fetched->bytes, err);
    if (ok)
        fetched->file.sha256 = codec_sha256(arena, fetched->bytes);
    return ok;
}

/* libcurl does the work and calls back: before it opens a socket, where the guard judges the
 * address, and with each header and each piece of the decompressed body, where the limits apply.
 * Driving it through a multi handle lets the task be checked while it waits. */
#include "net/transfer.h"

#include "base/clock.h"
#include "base/limits.h"
#include "base/system.h"
#include "base/utf8.h"
#include "net/guard.h"

#include <netdb.h>
#include <netinet/in.h>
#include <string.h>

#define USER_AGENT "lectern/" LECTERN_VERSION " (scholarly document reader)"

enum {
    PDF_MARK_WINDOW = 1024, /* PDF readers accept this much junk before "%PDF-" */
    MAX_HEADER_KIB = 256,   /* below libcurl's own limit, which it reports as a broken connection */
    MAX_RETRY_AFTER_SECS = 365 * 24 * 60 * 60,
    RECEIVE_BUFFER_BYTES = 256 * 1024,
    PROGRESS_STEP_BYTES = MIB,
    LARGE_BODY_BYTES = 4 * MIB,
    KEEPALIVE_SECS = 3,
    CODE_TOO_LARGE = 100, /* CURLE_TOO_LARGE, which the headers of libcurl have only from 8.6 */
};

/* What the callbacks know and learn during one run of libcurl. */
typedef struct {
    Transfer *transfer;
    CURL *easy;
    Error *err;
    bool stopped;   /* we ended it, and `err` says why */
    bool look_only; /* judge the addresses, but connect to none */
    bool connected;
    const char *refused_kind;
    char refused_address[INET6_ADDRSTRLEN];
    size_t header_bytes, body_bytes;
    size_t encodings; /* the layers of compression that the headers name */
    bool is_chunked;
    Buf body; /* in an arena of its own, which a failed transfer does not leave behind */
    char detail[CURL_ERROR_SIZE];
} Run;

static curl_socket_t on_socket(void *context, curlsocktype purpose, struct curl_sockaddr *address)
{
    (void)purpose;
    Run *run = context;
    const Route *route = run->transfer->route;
    run->connected = false; /* libcurl starts afresh when a reused connection turns out dead */
    bool leads_to_server = run->look_only || !route->proxy.len;
    const char *kind = route->guarded && leads_to_server ? guard_classify(&address->addr) : NULL;
    if (kind && !run->refused_kind) {
        run->refused_kind = kind;
        (void)getnameinfo(&address->addr, address->addrlen, run->refused_address,
                          sizeof run->refused_address, NULL, 0, NI_NUMERICHOST);
    }
    if (kind || run->look_only)
        return CURL_SOCKET_BAD;
    return system_socket(address->family, address->socktype, address->protocol);
}

/* Called once the connection, any tunnel and TLS all stand, whether new or reused. */
static int on_connected(void *context, const char *remote_address, const char *local_address,
                        int remote_port, int local_port)
{
    (void)remote_address, (void)local_address, (void)remote_port, (void)local_port;
    Run *run = context;
    run->connected = true;
    return CURL_PREREQFUNC_OK;
}

static long status_so_far(const Run *run)
{
    long status = 0;
    curl_easy_getinfo(run->easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static bool is_redirect(long status)
{
    return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

static Str *place_for_header(const Run *run, Str name)
{
    Transfer *transfer = run->transfer;
    if (str_equal_nocase(name, S("Content-Type")))
        return &transfer->response.content_type;
    if (str_equal_nocase(name, S("ETag")))
        return &transfer->response.etag;
    if (str_equal_nocase(name, S("Last-Modified")))
        return &transfer->response.last_modified;
    if (str_equal_nocase(name, S("Location")) && is_redirect(status_so_far(run)))
        return &transfer->location;
    return NULL;
}

static bool fail_as_too_large(const Run *run)
{
    return FAIL(run->err, ERROR_LIMIT,
                "The download from %.*s is too large: the limit is %d MiB for a PDF and %d MiB for "
                "anything else. Look for a smaller copy, or one in parts.",
                STR_ARG(run->transfer->route->name), LIMIT_PDF_BYTES / MIB,
                LIMIT_OTHER_BYTES / MIB);
}

/* Layer upon layer can swell to terabytes that end in no output, and so meet no limit, while
 * libcurl looks at no clock. */
static bool check_encodings(Run *run, Str names)
{
    static const char *const PLAIN[] = {"", "chunked", "identity", "none"};
    while (names.len) {
        Str name = str_trim(str_cut(&names, ','));
        run->is_chunked |= str_equal_nocase(name, S("chunked"));
        run->encodings += str_lookup(name, PLAIN, COUNT_OF(PLAIN)) < 0;
    }
    return run->encodings <= 1 ||
           FAIL(run->err, ERROR_SERVICE,
                "The answer from %.*s cannot be read (it is compressed more than once).",
                STR_ARG(run->transfer->route->name));
}

/* libcurl would take a length that overflows for none at all. */
static bool check_header(Run *run, Str name, Str value)
{
    int64_t length = 0;
    if (run->header_bytes / 1024 >= MAX_HEADER_KIB)
        return FAIL(run->err, ERROR_LIMIT, "%.*s sent headers past the limit of %d KiB.",
                    STR_ARG(run->transfer->route->name), MAX_HEADER_KIB);
    if (str_equal_nocase(name, S("Content-Length")) && str_to_int(value, &length))
        return length <= LIMIT_PDF_BYTES || fail_as_too_large(run);
    bool names_encodings = str_equal_nocase(name, S("Content-Encoding")) ||
                           str_equal_nocase(name, S("Transfer-Encoding"));
    return !names_encodings || check_encodings(run, value);
}

static size_t on_header(const char *bytes, size_t size, size_t count, void *context)
{
    Run *run = context;
    Str rest = {bytes, size * count};
    run->header_bytes += rest.len;
    Str name = str_cut(&rest, ':');
    Str value = str_trim(rest);
    run->stopped = !check_header(run, name, value);
    if (run->stopped)
        return 0;
    Str *place = place_for_header(run, name);
    if (place)
        *place = str_copy(run->transfer->arena, value);
    return size * count;
}

/* Until enough has come to tell, a body may be a PDF. */
static bool may_be_pdf(Str body)
{
    return body.len < PDF_MARK_WINDOW ||
           str_contains(str_slice(body, 0, PDF_MARK_WINDOW), S("%PDF-"));
}

/* Goes by the announced length too, so that a file far too large is refused at its first bytes. A
 * body that has grown large gets room for the limit, which costs nothing until it is filled: each
 * doubling would leave a copy in the arena. */
static bool make_room(Run *run)
{
    curl_off_t announced = 0;
    curl_easy_getinfo(run->easy, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &announced);
    size_t size = (size_t)MAX(announced, (curl_off_t)run->body_bytes);
    size_t limit = may_be_pdf(buf_str(&run->body)) ? LIMIT_PDF_BYTES : LIMIT_OTHER_BYTES;
    if (size > limit)
        return fail_as_too_large(run);
    bool is_growing = size != (size_t)announced && size > LARGE_BODY_BYTES;
    if (!run->transfer->location.len)
        buf_reserve(&run->body, (is_growing ? limit : size) - run->body.len);
    return true;
}

static size_t on_body(const char *bytes, size_t size, size_t count, void *context)
{
    Run *run = context;
    Str piece = {bytes, size * count};
    size_t steps_before = run->body_bytes / PROGRESS_STEP_BYTES;
    run->body_bytes += piece.len;
    run->stopped = !make_room(run);
    if (run->stopped)
        return 0;
    if (run->transfer->location.len)
        return piece.len;

    buf_add(&run->body, piece);
    if (run->body_bytes / PROGRESS_STEP_BYTES > steps_before)
        task_progress(run->transfer->request->task, "Downloaded %zu MiB", run->body_bytes / MIB);
    return piece.len;
}

/* A machine that vanishes closes no connection: only keep-alives tell it from a slow one. */
static void set_connection(const Run *run)
{
    const Transfer *transfer = run->transfer;
    curl_easy_setopt(run->easy, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(run->easy, CURLOPT_TCP_KEEPIDLE, (long)KEEPALIVE_SECS);
    curl_easy_setopt(run->easy, CURLOPT_TCP_KEEPINTVL, (long)KEEPALIVE_SECS);
    if (!transfer->request->address.len)
        return;
    Buf rule = buf_new(transfer->arena);
    buf_format(&rule, "::%.*s:", STR_ARG(transfer->request->address));
    struct curl_slist *rules = NEW(transfer->arena, struct curl_slist);
    rules->data = rule.ptr;
    curl_easy_setopt(run->easy, CURLOPT_CONNECT_TO, rules);
}

/* All that decides where libcurl connects, and how long it may take. */
static void set_destination(Run *run)
{
    const Transfer *transfer = run->transfer;
    CURL *easy = run->easy;
    Str proxy = run->look_only ? S("") : transfer->route->proxy;
    int64_t left_ms = MAX(transfer->deadline - clock_steady_ms(), 1);
    curl_easy_setopt(easy, CURLOPT_URL, str_c(transfer->arena, transfer->route->target));
    curl_easy_setopt(easy, CURLOPT_PROXY, str_c(transfer->arena, proxy));
    curl_easy_setopt(easy, CURLOPT_NOPROXY, "");
    curl_easy_setopt(easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETFUNCTION, on_socket);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETDATA, run);
    curl_easy_setopt(easy, CURLOPT_FRESH_CONNECT, (long)run->look_only);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)left_ms);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (long)transfer->request->connect_timeout_ms);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, run->detail);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L); /* do not wait for a name lookup that hangs */
#endif
    Str certificates = settings_variable("SSL_CERT_FILE");
    if (certificates.len)
        curl_easy_setopt(easy, CURLOPT_CAINFO, str_c(transfer->arena, certificates));
}

static void set_receivers(Run *run)
{
    CURL *easy = run->easy;
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, on_connected);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, run);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(easy, CURLOPT_BUFFERSIZE, (long)RECEIVE_BUFFER_BYTES);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, run);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, run);
}

/* A value from a server or a setting cannot start a header of its own: it is made one line. */
static void add_header(Arena *arena, struct curl_slist **list, const char *prefix, Str value)
{
    if (!value.len)
        return;
    value = utf8_collapse_spaces(arena, value);
    Buf line = buf_new(arena);
    buf_format(&line, "%s%.*s", prefix, STR_ARG(value));
    struct curl_slist *node = NEW(arena, struct curl_slist);
    *node = (struct curl_slist){.data = line.ptr, .next = *list};
    *list = node;
}

static void set_headers(const Run *run)
{
    const Transfer *transfer = run->transfer;
    Arena *arena = transfer->arena;
    const HttpRequest *request = transfer->request;
    struct curl_slist *list = NULL;
    add_header(arena, &list, "", S("Expect:")); /* send a body without asking first */
    add_header(arena, &list, "Accept: ", request->accept);
    add_header(arena, &list, "Content-Type: ", request->body_type);
    add_header(arena, &list, "If-None-Match: ", request->etag);
    add_header(arena, &list, "If-Modified-Since: ", request->last_modified);
    VEC_EACH (const Str, header, &request->headers)
        add_header(arena, &list, "", *header);
    curl_easy_setopt(run->easy, CURLOPT_HTTPHEADER, list);
    curl_easy_setopt(run->easy, CURLOPT_USERAGENT, USER_AGENT);
    curl_easy_setopt(run->easy, CURLOPT_SHARE, transfer->cookies);
    curl_easy_setopt(run->easy, CURLOPT_COOKIEFILE, ""); /* cookies on, but from no file */
}

/* A part of a form is sent from where it lies: given the bytes, libcurl would copy them. */
typedef struct {
    Str all, unsent;
} PartReader;

static size_t read_part(char *block, size_t size, size_t count, void *context)
{
    PartReader *reader = context;
    Str piece = str_slice(reader->unsent, 0, size * count);
    if (piece.len)
        memcpy(block, piece.ptr, piece.len);
    reader->unsent = str_skip(reader->unsent, piece.len);
    return piece.len;
}

static int seek_part(void *context, curl_off_t offset, int origin)
{
    PartReader *reader = context;
    if (origin != SEEK_SET)
        return CURL_SEEKFUNC_CANTSEEK;
    reader->unsent = str_skip(reader->all, (size_t)offset);
    return CURL_SEEKFUNC_OK;
}

/* Returns the multipart form, if there is one, for the caller to free. */
static curl_mime *set_body(const Run *run)
{
    const HttpRequest *request = run->transfer->request;
    if (request->body.len) {
        curl_easy_setopt(run->easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.len);
        curl_easy_setopt(run->easy, CURLOPT_POSTFIELDS, request->body.ptr);
    }
    if (!request->parts.count)
        return NULL;
    curl_mime *form = curl_mime_init(run->easy);
    VEC_EACH (const HttpPart, part, &request->parts) {
        curl_mimepart *field = curl_mime_addpart(form);
        curl_mime_name(field, part->name);
        PartReader *reader = NEW(run->transfer->arena, PartReader);
        *reader = (PartReader){part->value, part->value};
        curl_mime_data_cb(field, (curl_off_t)part->value.len, read_part, seek_part, NULL, reader);
        curl_mime_filename(field, part->filename);
        curl_mime_type(field, part->content_type);
    }
    curl_easy_setopt(run->easy, CURLOPT_MIMEPOST, form);
    return form;
}

static CURLcode perform(Run *run)
{
    const Transfer *transfer = run->transfer;
    int running = 0;
    curl_multi_add_handle(transfer->multi, run->easy);
    while (curl_multi_perform(transfer->multi, &running) == CURLM_OK && running && !run->stopped) {
        curl_multi_poll(transfer->multi, NULL, 0, TASK_POLL_MS, NULL);
        run->stopped = !task_check(transfer->request->task, run->err);
    }
    const CURLMsg *message = curl_multi_info_read(transfer->multi, &running);
    CURLcode code = message ? message->data.result : CURLE_FAILED_INIT;
    curl_multi_remove_handle(transfer->multi, run->easy);
    return code;
}

static bool refuse(const Run *run)
{
    Str name = run->transfer->route->name;
    return FAIL(run->err, ERROR_REFUSED,
                "Refused to connect to %.*s: its address %s is %s, not public. If you trust it, "
                "add %.*s to LECTERN_ALLOW_HOSTS.",
                STR_ARG(name), run->refused_address, run->refused_kind, STR_ARG(name));
}

static bool explain_no_connection(const Run *run, CURLcode code, Str detail)
{
    const Route *route = run->transfer->route;
    if (code == CURLE_COULDNT_RESOLVE_HOST)
        return FAIL(run->err, ERROR_UNREACHABLE,
                    "The host %.*s was not found. Check the URL and the network.",
                    STR_ARG(route->parts.host));
    if (code == CURLE_PEER_FAILED_VERIFICATION)
        return FAIL(run->err, ERROR_UNREACHABLE,
                    "The certificate of %.*s is not trusted (%.*s). For a private authority, name "
                    "its certificate in SSL_CERT_FILE.",
                    STR_ARG(route->name), STR_ARG(detail));
    return FAIL(run->err, ERROR_UNREACHABLE, "Could not connect to %.*s%s (%.*s). Check %s.",
                STR_ARG(route->name), route->proxy.len ? " through the proxy" : "", STR_ARG(detail),
                route->proxy.len ? "the proxy settings" : "the URL and the network");
}

/* One of libcurl's buffers has met its limit, which older versions report as a lack of memory. */
static bool is_overflow(CURLcode code)
{
    return (int)code == CODE_TOO_LARGE || code == CURLE_OUT_OF_MEMORY;
}

static bool is_broken_connection(CURLcode code)
{
    return code == CURLE_GOT_NOTHING || code == CURLE_SEND_ERROR || code == CURLE_RECV_ERROR ||
           code == CURLE_PARTIAL_FILE || code == CURLE_HTTP2 || code == CURLE_HTTP2_STREAM;
}

static bool explain(const Run *run, CURLcode code)
{
    Transfer *transfer = run->transfer;
    Str name = transfer->route->name;
    Str detail = str_from(run->detail[0] ? run->detail : curl_easy_strerror(code));
    detail = str_trim_end(utf8_collapse_spaces(transfer->arena, detail), ".");
    if (!run->connected && run->refused_kind)
        return refuse(run);
    if (!run->connected)
        return explain_no_connection(run, code, detail);
    if (code == CURLE_OPERATION_TIMEDOUT)
        return FAIL(run->err, ERROR_TIMEOUT,
                    "The request to %.*s timed out after %g s. Try again, or allow more time.",
                    STR_ARG(name), (double)transfer->request->timeout_ms / SECOND_MS);
    if (is_overflow(code) && !run->body_bytes)
        return FAIL(run->err, ERROR_LIMIT, "%.*s sent a header that is too long.", STR_ARG(name));
    transfer->may_pass = is_broken_connection(code);
    if (transfer->may_pass)
        return FAIL(run->err, ERROR_UNREACHABLE, "The connection to %.*s broke (%.*s). Try again.",
                    STR_ARG(name), STR_ARG(detail));
    return FAIL(run->err, ERROR_SERVICE, "The answer from %.*s cannot be read (%.*s).",
                STR_ARG(name), STR_ARG(detail));
}

/* A proxy connects for us, so the name is judged first: libcurl looks it up and offers each of its
 * addresses, and none is opened. Many networks leave public names to the proxy alone; a name that
 * is unknown here passes unless it looks local. */
static bool check_before_proxy(Transfer *transfer, Error *err)
{
    Run run = {.transfer = transfer, .easy = curl_easy_init(), .err = err, .look_only = true};
    set_destination(&run);
    CURLcode code = perform(&run);
    curl_easy_cleanup(run.easy);
    if (run.stopped)
        return false;
    if (run.refused_kind || (code != CURLE_COULDNT_CONNECT && code != CURLE_COULDNT_RESOLVE_HOST))
        return explain(&run, code);
    if (code == CURLE_COULDNT_RESOLVE_HOST && guard_is_local_name(transfer->route->parts.host))
        return FAIL(err, ERROR_REFUSED,
                    "Refused to ask the proxy for %.*s, which is no public name. If you trust it, "
                    "add it to LECTERN_ALLOW_HOSTS.",
                    STR_ARG(transfer->route->name));
    return true;
}

/* From HTTP/2 on, every body has a marked end. */
static bool is_end_unconfirmed(const Run *run)
{
    long version = 0;
    curl_off_t length = -1;
    curl_easy_getinfo(run->easy, CURLINFO_HTTP_VERSION, &version);
    curl_easy_getinfo(run->easy, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    return version < CURL_HTTP_VERSION_2_0 && length < 0 && !run->is_chunked;
}

bool transfer_run(Transfer *transfer, Error *err)
{
    if (transfer->route->guarded && transfer->route->proxy.len &&
        !check_before_proxy(transfer, err))
        return false;
    Run run = {
        .transfer = transfer, .easy = curl_easy_init(), .err = err, .body = buf_new(arena_new())};
    set_destination(&run);
    set_connection(&run);
    set_receivers(&run);
    set_headers(&run);
    curl_mime *form = set_body(&run);
    CURLcode code = perform(&run);

    curl_off_t wait_secs = 0;
    curl_easy_getinfo(run.easy, CURLINFO_RETRY_AFTER, &wait_secs);
    transfer->response.retry_after_ms = MIN(MAX(wait_secs, 0), MAX_RETRY_AFTER_SECS) * SECOND_MS;
    transfer->response.status = (int)status_so_far(&run);
    transfer->response.end_is_unconfirmed = is_end_unconfirmed(&run);

    curl_easy_cleanup(run.easy);
    curl_mime_free(form);
    if (run.stopped || (code != CURLE_OK && !explain(&run, code))) {
        arena_free(run.body.arena);
        return false;
    }
    arena_adopt(transfer->arena, run.body.arena);
    transfer->response.body = buf_str(&run.body);
    return true;
}

/* A browser shows the token once, in the address or in a form, and gets a cookie. The cookie is a
 * digest of the token, so it opens the room and not /mcp. It is SameSite=Lax, as a link from a chat
 * must work. Browsers count every port of a host as the same site, so a change must also come from
 * this very origin. */
#include "server/browser.h"

#include "base/buf.h"
#include "base/codec.h"
#include "base/regex.h"
#include "server/access.h"
#include "text/url.h"

#define SIGN_IN S("/sign-in")

/* KaTeX sizes its signs in style attributes, and page images arrive as blobs. */
#define CONTENT_POLICY                                                                          \
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; " \
    "img-src 'self' blob:; font-src 'self'; connect-src 'self'; form-action 'self'; base-uri "  \
    "'none'; "                                                                                  \
    "frame-ancestors 'none'"

enum {
    MOST_FORM_BYTES = 64 * 1024,
    COOKIE_SECS = 30 * 24 * 60 * 60,
};

static bool is_post(Str method)
{
    return str_equal(method, S("POST"));
}

bool browser_wants(Arena *arena, Str method, Str path)
{
    bool is_known = is_post(method) || str_equal(method, S("GET")) || str_equal(method, S("HEAD"));
    return is_known && ((is_post(method) && str_equal(path, SIGN_IN)) ||
                        room_has_route(arena, is_post(method), path));
}

bool browser_is_same_origin(Arena *arena, const Door *door, HttpConnection *connection)
{
    Str origin = message_header(connection, MHD_HTTP_HEADER_ORIGIN), authority = origin;
    if (door->public_url.len && origin.len &&
        str_equal_nocase(origin, url_origin(arena, door->public_url)))
        return true;
    return (str_take_prefix(&authority, S("http://")) ||
            str_take_prefix(&authority, S("https://"))) &&
           str_equal_nocase(authority, message_header(connection, MHD_HTTP_HEADER_HOST));
}

static Str cookie_value(Arena *arena, const Door *door)
{
    return codec_sha256(arena, str_format(arena, "reading room %.*s", STR_ARG(door->token)));
}

/* Two servers on one host must not overwrite each other's. */
static const char *cookie_name(Arena *arena, HttpConnection *connection)
{
    return str_format(arena, "lectern-%.8s",
                      codec_sha256(arena, message_header(connection, MHD_HTTP_HEADER_HOST)).ptr)
        .ptr;
}

static bool bears_token(Arena *arena, const Door *door, HttpConnection *connection)
{
    return door->token.len &&
           access_bears_token(arena, message_header(connection, MHD_HTTP_HEADER_AUTHORIZATION),
                              door->token);
}

static bool is_admitted(Arena *arena, const Door *door, HttpConnection *connection)
{
    Str cookie = str_from(
        MHD_lookup_connection_value(connection, MHD_COOKIE_KIND, cookie_name(arena, connection)));
    return !door->token.len || bears_token(arena, door, connection) ||
           access_is_secret(arena, cookie, cookie_value(arena, door));
}

Refusal browser_judge(Arena *arena, const Door *door, HttpConnection *connection, Str method,
                      Str path)
{
    if (is_post(method) && !browser_is_same_origin(arena, door, connection) &&
        !bears_token(arena, door, connection))
        return REFUSAL_FORGERY;
    if (is_post(method) && !str_equal(path, SIGN_IN) && !is_admitted(arena, door, connection))
        return REFUSAL_TOKEN;
    /* Only a file needs a large body, and nobody who has yet to sign in may take up the room for
     * one. */
    int64_t length = 0;
    (void)str_to_int(message_header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH), &length);
    bool is_large = length > MOST_FORM_BYTES ||
                    message_header(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING).len;
    return is_large && !(is_post(method) && str_equal(path, S("/add"))) ? REFUSAL_LARGE_FORM
                                                                        : REFUSAL_NONE;
}

static enum MHD_Result add_field(void *fields, enum MHD_ValueKind kind, const char *name,
                                 const char *value)
{
    (void)kind;
    if (!json_object_get(fields, name))
        json_object_set_new(fields, name, json_array());
    json_array_append_new(json_object_get(fields, name), json_from_str(str_from(value)));
    return MHD_YES;
}

static const char *form_decode(Arena *arena, Str text)
{
    return str_c(arena, url_decode(arena, regex_replace(arena, "\\+", text, S(" "))));
}

static json_t *read_fields(Arena *arena, HttpConnection *connection, Str body)
{
    json_t *fields = json_own(arena, json_object());
    (void)MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_field, fields);
    bool is_form = str_starts_nocase(message_header(connection, MHD_HTTP_HEADER_CONTENT_TYPE),
                                     S(MHD_HTTP_POST_ENCODING_FORM_URLENCODED));
    for (Str rest = is_form && body.len <= MOST_FORM_BYTES ? body : S(""); rest.len;) {
        Str value = str_cut(&rest, '&'), name = str_cut(&value, '=');
        (void)add_field(fields, MHD_POSTDATA_KIND, form_decode(arena, name),
                        form_decode(arena, value));
    }
    return fields;
}

static Str address_without_token(const Visit *visit)
{
    Arena *arena = visit->arena;
    Buf query = buf_new(arena);
    const char *name = NULL;
    json_t *values = NULL;
    json_object_foreach (visit->fields, name, values)
        if (!str_equal(str_from(name), S("token")))
            buf_add_part(&query, S("&"),
                         str_format(arena, "%.*s=%.*s",
                                    STR_ARG(url_encode(arena, str_from(name), "")),
                                    STR_ARG(url_encode(arena, visit_field(visit, name), ""))));
    return str_format(arena, "%.*s%s%.*s", STR_ARG(url_encode(arena, visit->path, "/")),
                      query.len ? "?" : "", STR_ARG(buf_str(&query)));
}

static HttpAnswer answer_with(Arena *arena, WebReply reply)
{
    HttpAnswer answer = {reply.status,
                         MHD_create_response_from_buffer(reply.body.len, (void *)reply.body.ptr,
                                                         MHD_RESPMEM_MUST_COPY)};
    if (reply.type)
        message_add_header(answer, MHD_HTTP_HEADER_CONTENT_TYPE, reply.type);
    if (reply.location.len)
        message_add_header(answer, MHD_HTTP_HEADER_LOCATION, str_c(arena, reply.location));
    if (reply.page_size.len)
        message_add_header(answer, "Page-Size", str_c(arena, reply.page_size));
    message_add_header(answer, MHD_HTTP_HEADER_CACHE_CONTROL,
                       str_format(arena, "private, max-age=%d", reply.kept_secs).ptr);
    message_add_header(answer, "Content-Security-Policy", CONTENT_POLICY);
    message_add_header(answer, "Cross-Origin-Resource-Policy", "same-origin");
    message_add_header(answer, "Referrer-Policy", "same-origin");
    message_add_header(answer, "X-Content-Type-Options", "nosniff");
    message_add_header(answer, "X-DNS-Prefetch-Control", "off");
    return answer;
}

static HttpAnswer sign_in(const Door *door, HttpConnection *connection, const Visit *visit)
{
    Arena *arena = visit->arena;
    Str given = visit_field(visit, "token"),
        next = visit->is_post ? visit_next(visit) : address_without_token(visit);
    if (door->token.len && !access_is_secret(arena, given, door->token))
        return answer_with(arena, room_ask_for_token(visit, next, given.len > 0));
    HttpAnswer answer = answer_with(arena, (WebReply){MHD_HTTP_SEE_OTHER, .location = next});
    bool is_secure = str_starts(message_header(connection, MHD_HTTP_HEADER_ORIGIN), S("https:")) ||
                     str_equal(message_header(connection, "X-Forwarded-Proto"), S("https"));
    message_add_header(answer, MHD_HTTP_HEADER_SET_COOKIE,
                       str_format(arena, "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s",
                                  cookie_name(arena, connection), cookie_value(arena, door).ptr,
                                  COOKIE_SECS, is_secure ? "; Secure" : "")
                           .ptr);
    return answer;
}

HttpAnswer browser_answer(Arena *arena, const Door *door, HttpConnection *connection, Str method,
                          Str path, Str body)
{
    Visit visit = {arena, door->room, is_post(method), path, read_fields(arena, connection, body),
                   body};
    bool shows_token =
        str_equal(path, SIGN_IN) || (!visit.is_post && visit_field(&visit, "token").len);
    if (shows_token || (!room_is_public(path) && !is_admitted(arena, door, connection)))
        return sign_in(door, connection, &visit);
    return answer_with(arena, room_answer(&visit));
}

/* libcurl takes a URL apart, and the parts are put together again in one spelling. Relative links
 * are merged here, by RFC 3986, because versions of libcurl disagree about "#x" and "?x". */
#include "text/url.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "text/url_secrets.h"

#include <curl/curl.h>

/* What may stand unencoded in a path, query or fragment. */
#define URL_PUNCTUATION "!$%&'()*+,/:;=?@[]"

enum {
    HTTP_PORT = 80,
    HTTPS_PORT = 443,
    SHOWN_BYTES = 200,
};

typedef struct {
    UrlParts parts;
    Str user, password;
    Str fragment; /* still percent-encoded */
} Url;

static Str get_part(Arena *arena, CURLU *handle, CURLUPart which)
{
    char *part = NULL;
    if (curl_url_get(handle, which, &part, 0) != CURLUE_OK)
        return S("");
    Str copy = str_copy(arena, str_from(part));
    curl_free(part);
    return copy;
}

static int default_port(Str scheme)
{
    return str_equal(scheme, S("https")) ? HTTPS_PORT : HTTP_PORT;
}

static void read_parts(Arena *arena, CURLU *handle, Url *url)
{
    UrlParts *parts = &url->parts;
    parts->scheme = str_lower(arena, get_part(arena, handle, CURLUPART_SCHEME));
    parts->host = str_lower(arena, get_part(arena, handle, CURLUPART_HOST));
    parts->path = url_encode(arena, get_part(arena, handle, CURLUPART_PATH), URL_PUNCTUATION);
    parts->query = url_encode(arena, get_part(arena, handle, CURLUPART_QUERY), URL_PUNCTUATION);
    int64_t port = 0;
    bool has_port = str_to_int(get_part(arena, handle, CURLUPART_PORT), &port);
    parts->port = has_port ? (int)port : default_port(parts->scheme);
    url->user = url_encode(arena, get_part(arena, handle, CURLUPART_USER), URL_PUNCTUATION);
    url->password = url_encode(arena, get_part(arena, handle, CURLUPART_PASSWORD), URL_PUNCTUATION);
}

static bool has_http_scheme(Str text)
{
    return str_starts_nocase(text, S("http://")) || str_starts_nocase(text, S("https://"));
}

/* libcurl decodes %XX in a host, and some versions then let through what would end the host,
 * or a control character. */
static bool is_plain_host(Arena *arena, Str host)
{
    for (size_t i = 0; i < host.len; i++) {
        bool is_ascii = (unsigned char)host.ptr[i] < 0x80;
        if (is_ascii && !ascii_is_alnum(host.ptr[i]) && !ascii_is_any(host.ptr[i], "-._[:]"))
            return false;
    }
    return host.len && str_equal(host, utf8_sanitize(arena, host)) &&
           (host.ptr[0] == '[' || !str_contains(host, S(":")));
}

static bool parse(Arena *arena, Str text, Url *url)
{
    *url = (Url){.fragment = str_trim(text)};
    text = str_cut(&url->fragment, '#');
    if (!has_http_scheme(text) || str_contains(text, S("\0")))
        return false;
    CURLU *handle = curl_url();
    bool valid = handle && curl_url_set(handle, CURLUPART_URL, str_c(arena, text),
                                        CURLU_ALLOW_SPACE) == CURLUE_OK;
    if (valid)
        read_parts(arena, handle, url);
    curl_url_cleanup(handle);
    return valid && is_plain_host(arena, url->parts.host);
}

static Str print_authority(Arena *arena, const Url *url)
{
    Buf out = buf_new(arena);
    buf_format(&out, "%.*s://%.*s", STR_ARG(url->parts.scheme), STR_ARG(url->user));
    buf_add_part(&out, S(":"), url->password);
    if (url->user.len || url->password.len)
        buf_add_char(&out, '@');
    buf_add(&out, url->parts.host);
    if (url->parts.port != default_port(url->parts.scheme))
        buf_format(&out, ":%d", url->parts.port);
    return buf_str(&out);
}

static Str print(Arena *arena, const Url *url)
{
    Buf out = buf_new(arena);
    buf_add(&out, print_authority(arena, url));
    buf_add(&out, url->parts.path);
    buf_add_part(&out, S("?"), url->parts.query);
    buf_add_part(&out, S("#"), url_encode(arena, url->fragment, URL_PUNCTUATION));
    return buf_str(&out);
}

bool url_normalize(Arena *arena, Str text, Str *url, Str *fragment, Error *err)
{
    Url parsed;
    if (!parse(arena, text, &parsed)) {
        Str shown = utf8_prefix(url_mask(arena, utf8_collapse_spaces(arena, text)), SHOWN_BYTES);
        if (!has_http_scheme(shown))
            return FAIL(err, ERROR_USAGE, "Only http and https URLs can be read, not \"%.*s\".",
                        STR_ARG(shown));
        return FAIL(err, ERROR_USAGE, "\"%.*s\" is not a valid URL. Check its host and port.",
                    STR_ARG(shown));
    }
    if (fragment)
        *fragment = url_decode(arena, parsed.fragment);
    parsed.fragment = S("");
    *url = print(arena, &parsed);
    return true;
}

static bool has_scheme(Str link)
{
    size_t end = 0;
    while (end < link.len && (ascii_is_alnum(link.ptr[end]) || ascii_is_any(link.ptr[end], "+-.")))
        end++;
    return ascii_is_alpha(str_first(link)) && str_first(str_skip(link, end)) == ':';
}

/* Browsers ignore the line breaks and tabs that markup leaves in a link. */
static Str without_line_breaks(Arena *arena, Str link)
{
    Buf out = buf_new(arena);
    for (size_t i = 0; i < link.len; i++)
        if (!ascii_is_any(link.ptr[i], "\t\r\n"))
            buf_add_char(&out, link.ptr[i]);
    return buf_str(&out);
}

/* The part of `base` that a relative link keeps. */
static Str kept_of_base(Arena *arena, Url base, Str link)
{
    if (str_starts(link, S("//")))
        return str_format(arena, "%.*s:", STR_ARG(base.parts.scheme));
    if (str_first(link) == '/')
        return print_authority(arena, &base);
    base.fragment = S("");
    if (link.len && link.ptr[0] != '#') {
        base.parts.query = S("");
        if (link.ptr[0] != '?')
            base.parts.path.len = str_find_last(base.parts.path, '/') + 1;
    }
    return print(arena, &base);
}

Str url_resolve(Arena *arena, Str base, Str link)
{
    Url url;
    Buf merged = buf_new(arena);
    link = without_line_breaks(arena, str_trim(link));
    if (!has_scheme(link)) {
        if (!parse(arena, base, &url))
            return S("");
        buf_add(&merged, kept_of_base(arena, url, link));
    }
    buf_add(&merged, link);
    return parse(arena, buf_str(&merged), &url) ? print(arena, &url) : S("");
}

bool url_split(Arena *arena, Str url, UrlParts *parts)
{
    Url parsed;
    bool valid = parse(arena, url, &parsed);
    *parts = valid ? parsed.parts : (UrlParts){0};
    return valid;
}

Str url_origin(Arena *arena, Str url)
{
    Url bare = {0};
    return url_split(arena, url, &bare.parts) ? print_authority(arena, &bare) : S("");
}

bool url_host_is_within(Str host, Str domain)
{
    return domain.len && str_ends_nocase(host, domain) &&
           (host.len == domain.len || host.ptr[host.len - domain.len - 1] == '.');
}

Str url_without_credentials(Arena *arena, Str url)
{
    Url parsed;
    if (!parse(arena, url, &parsed) || (!parsed.user.len && !parsed.password.len))
        return url;
    parsed.user = parsed.password = S("");
    return print(arena, &parsed);
}

Str url_encode(Arena *arena, Str text, const char *keep)
{
    Buf out = buf_new(arena);
    for (size_t i = 0; i < text.len; i++) {
        char byte = text.ptr[i];
        if (ascii_is_alnum(byte) || ascii_is_any(byte, "-._~") || ascii_is_any(byte, keep))
            buf_add_char(&out, byte);
        else
            buf_format(&out, "%%%02X", (unsigned)(unsigned char)byte);
    }
    return buf_str(&out);
}

Str url_decode(Arena *arena, Str text)
{
    int length = 0;
    char *bytes = text.len ? curl_easy_unescape(NULL, text.ptr, (int)text.len, &length) : NULL;
    Str decoded = str_copy(arena, (Str){bytes, (size_t)length});
    curl_free(bytes);
    return decoded;
}

/* YouTube's URLs. A host is judged as libcurl parses it, so youtube.com@example.org is not one. */
#include "services/youtube/parts.h"

#include "base/buf.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "text/url.h"

#define LANG_PARAMETER "cc_lang_pref"
#define LANGUAGE "[a-z]{2,3}(?:-[a-z0-9]{1,12}){0,3}"
#define VIDEO_HOST "(?:^|\\.)youtube(?:-nocookie|kids)?\\.com\\.?$"
#define SHORT_HOST "^(?:www\\.)?youtu\\.be\\.?$"

enum {
    HTTPS_PORT = 443,
    ECHO_BYTES = 40,
};

static Str parameter(Arena *arena, Str query, Str name)
{
    while (query.len) {
        Str value = str_cut(&query, '&');
        if (str_equal(str_cut(&value, '='), name))
            return url_decode(arena, value);
    }
    return S("");
}

/* What stands in the place of an id. Links are often pasted with "&" for "?", or the reverse. */
static Str id_place(Arena *arena, const UrlParts *url)
{
    Match match;
    if (regex_test(arena, SHORT_HOST, url->host))
        return str_skip(url->path, 1);
    if (!regex_test(arena, VIDEO_HOST, url->host))
        return S("");
    if (regex_find(arena, "^/(?:embed|shorts|live|watch|v|e)/(.+)", url->path, &match))
        return match.groups[1];
    return regex_test(arena, "^/watch/?$", url->path) ? parameter(arena, url->query, S("v"))
                                                      : S("");
}

bool youtube_parse_url(Arena *arena, Str url, YoutubeVideo *video)
{
    UrlParts parts;
    Match id;
    if (!str_contains_nocase(url, S("youtu")) || !url_split(arena, url, &parts) ||
        !regex_find(arena, "^(?!videoseries|live_stream)[0-9A-Za-z_-]{11}(?=$|[/?&])",
                    id_place(arena, &parts), &id))
        return false;
    *video = (YoutubeVideo){id.groups[0]};
    Error ignored; /* YouTube, too, passes over a preference that makes no sense */
    (void)youtube_parse_lang(arena, parameter(arena, parts.query, S(LANG_PARAMETER)), &video->lang,
                             &ignored);
    return true;
}

bool youtube_parse_lang(Arena *arena, Str text, Str *lang, Error *err)
{
    Str tidy = regex_replace(arena, "\\s+", str_lower(arena, text), S(""));
    tidy = regex_replace(arena, "_", tidy, S("-"));
    if (!regex_test(arena, "^" LANGUAGE "(?:," LANGUAGE "){0,7}$", tidy))
        return FAIL(err, ERROR_USAGE,
                    "\"%.*s\" is no language code. Give lang as in en or pt-BR, or several, best "
                    "first, as in de,en.",
                    STR_ARG(utf8_collapse_spaces(arena, utf8_prefix(text, ECHO_BYTES))));
    *lang = tidy;
    return true;
}

Str youtube_url(Arena *arena, YoutubeVideo video)
{
    return str_format(arena, YOUTUBE_ORIGIN "/watch?v=%.*s%s%.*s", STR_ARG(video.id),
                      video.lang.len ? "&" LANG_PARAMETER "=" : "", STR_ARG(video.lang));
}

/* srv3 is the smallest format that times each word. `xosf` would add screen positions. */
Str youtube_caption_url(Arena *arena, Str base_url)
{
    UrlParts parts;
    if (base_url.len == 0 ||
        !url_split(arena, url_resolve(arena, S(YOUTUBE_ORIGIN "/"), base_url), &parts) ||
        !str_equal(parts.scheme, S("https")) || parts.port != HTTPS_PORT ||
        !regex_test(arena, "(?:^|\\.)youtube\\.com$", parts.host))
        return S("");
    Buf url = buf_new(arena);
    buf_format(&url, "https://%.*s%.*s?", STR_ARG(parts.host), STR_ARG(parts.path));
    while (parts.query.len) {
        Str pair = str_cut(&parts.query, '&');
        if (!str_starts(pair, S("fmt=")) && !str_starts(pair, S("xosf=")))
            buf_format(&url, "%.*s&", STR_ARG(pair));
    }
    buf_add(&url, S("fmt=srv3"));
    return buf_str(&url);
}

bool youtube_needs_token(Arena *arena, Str caption_url)
{
    return regex_test(arena, "[?&]exp=[^&]*xp[ev]", caption_url);
}

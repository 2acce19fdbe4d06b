/* A parameter is secret by the last word of its name, however the words are joined: api_key,
 * X-Api-Key, apiKey. Names that are as often innocent, like "code", need a long value too. */
#include "text/url_secrets.h"

#include "base/buf.h"
#include "base/codec.h"
#include "base/regex.h"
#include "text/url.h"

#define MASK "REDACTED"

enum {
    LONG_VALUE_BYTES = 20,
    DIGEST_DIGITS = 16,
};

static const char PARAMETER[] = "[?&;#]([\\w.%\\[\\]-]{1,64})=([^&#\\s]+)";

static const char SECRET_NAME[] =
    "(?i:token|secret|signature|passw(?:or)?d|credentials?|session_?id|sessid"
    "|(?:api|access|auth|app|rl)key(?:id)?)$"
    "|(?:^|[_.-]|(?<=[a-z])(?=[A-Z]))(?i:key|sig|pwd|pass|auth|authorization|jwt|hmac)$";

static const char SECRET_IF_LONG_NAME[] = "(?i)^(?:code|ticket|session|sid|sk)$";

/* In a URL that does not parse, the password itself may hold a "/" or a "#". */
static Str without_login(Arena *arena, Str text)
{
    UrlParts parts;
    if (!str_contains(text, S("@")))
        return text;
    if (url_split(arena, text, &parts))
        return regex_replace(arena, "^[^/]*//\\K[^/?#]*@", text, S(""));
    return regex_replace(arena, "://\\K.*@|^[^\\s/:@]+:[^\\s@]+@", text, S(""));
}

static bool is_secret(Arena *arena, Str name, Str value)
{
    return regex_test(arena, SECRET_NAME, name) ||
           (value.len >= LONG_VALUE_BYTES && regex_test(arena, SECRET_IF_LONG_NAME, name));
}

Str url_mask(Arena *arena, Str text)
{
    text = without_login(arena, text);
    if (!str_contains(text, S("=")))
        return text;
    Buf masked = buf_new(arena);
    size_t done = 0;
    for (Match match = {0}; regex_next(arena, PARAMETER, text, &match);) {
        if (!is_secret(arena, match.groups[1], match.groups[2]))
            continue;
        buf_add(&masked, str_slice(text, done, match.end - match.groups[2].len));
        buf_add(&masked, S(MASK));
        done = match.end;
    }
    buf_add(&masked, str_skip(text, done));
    return buf_str(&masked);
}

bool url_is_masked(Str url)
{
    return str_contains(url, S("=" MASK));
}

Str url_cache_key(Arena *arena, Str url)
{
    Str masked = url_mask(arena, url);
    if (str_equal(masked, url))
        return url;
    Str digest =
        codec_sha256(arena, regex_replace(arena, "^[^/]*//[^/:@]*\\K:[^/]*@", url, S("@")));
    return str_format(arena, "%.*s#%.*s", STR_ARG(masked), DIGEST_DIGITS, digest.ptr);
}

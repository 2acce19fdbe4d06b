/* http(s) URLs, parsed by libcurl so that what we check is what it connects to. */
#ifndef LECTERN_TEXT_URL_H
#define LECTERN_TEXT_URL_H

#include "base/error.h"

typedef struct {
    Str scheme; /* "http" or "https" */
    Str host;   /* in lower case; an IPv6 address keeps its brackets */
    int port;   /* the scheme's own when the URL names none */
    Str path;   /* from "/", still percent-encoded */
    Str query;  /* without "?", still percent-encoded */
} UrlParts;

/* One spelling for all that mean the same, fit to be a cache key: scheme and host in lower case,
 * no default port, no dot segments, and spaces and non-ASCII bytes percent-encoded. The fragment
 * is cut off and decoded into `*fragment`, which may be NULL. Anything but a well-formed http(s)
 * URL fails with ERROR_USAGE. */
bool url_normalize(Arena *arena, Str text, Str *url, Str *fragment, Error *err);

/* Makes a link found at `base` absolute. The result is normalized but keeps its fragment; it is
 * empty when the link is malformed or leads to anything but http(s). */
Str url_resolve(Arena *arena, Str base, Str link);

/* False when `url` is no http(s) URL. */
bool url_split(Arena *arena, Str url, UrlParts *parts);

/* Scheme, host and any port that is not the default: https://example.org:8443. Empty when `url`
 * is no http(s) URL. */
Str url_origin(Arena *arena, Str url);

/* Whether `host` is `domain` or a name under it. */
bool url_host_is_within(Str host, Str domain);

/* The URL without any user:password@. To show or store one, see url_mask. */
Str url_without_credentials(Arena *arena, Str url);

/* Percent-encodes all but letters, digits, "-._~" and the bytes of `keep`. */
Str url_encode(Arena *arena, Str text, const char *keep);

/* Decodes each %XX, and leaves any other "%" as it is. */
Str url_decode(Arena *arena, Str text);

#endif

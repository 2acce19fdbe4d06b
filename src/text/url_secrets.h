/* The secrets that a URL may carry: a login before its host, as in http://user:password@host/, and
 * the values of parameters such as access_token, key and X-Amz-Signature. They go to the server,
 * and are neither stored nor shown. */
#ifndef LECTERN_TEXT_URL_SECRETS_H
#define LECTERN_TEXT_URL_SECRETS_H

#include "base/str.h"

/* The text without its login, and with REDACTED for each secret value. It need not be a valid URL,
 * so this is also the way to repeat in a message what the user typed. */
Str url_mask(Arena *arena, Str text);

/* Whether a secret value has been masked in it. Several addresses may give the same masked one. */
bool url_is_masked(Str url);

/* What a normalized URL is known by in the cache: itself, if it has no secrets. Otherwise it is
 * masked, and ends in "#" and a digest that keeps two users or two tokens apart. A login's password
 * has no part in the digest. */
Str url_cache_key(Arena *arena, Str url);

#endif

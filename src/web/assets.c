/* The room's style sheet and scripts are compiled in. KaTeX is the system's, so that it gets the
 * system's updates; without it, formulas show as their LaTeX. */
#include "web/pages.h"

#include "base/file.h"
#include "base/limits.h"

extern const Str ASSETS[];
extern const char *const ASSETS_FILES[];
extern const size_t ASSETS_COUNT;

enum {
    KATEX_KEPT_SECS = 24 * 60 * 60
};

static const char *type_of(Str extension)
{
    static const char *const EXTENSIONS[] = {"css", "js", "svg", "woff2"};
    static const char *const TYPES[] = {"text/css; charset=utf-8", "text/javascript; charset=utf-8",
                                        "image/svg+xml", "font/woff2"};
    return TYPES[MAX(str_lookup(extension, EXTENSIONS, COUNT_OF(EXTENSIONS)), 0)];
}

bool own_asset(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    (void)visit;
    int index = str_lookup(parts[1], ASSETS_FILES, ASSETS_COUNT);
    if (index < 0)
        return FAIL(err, ERROR_NOT_FOUND, "There is no such file.");
    *reply = (WebReply){STATUS_OK, type_of(parts[2]), ASSETS[index]};
    return true;
}

/* A browser asks for it beside plain text, which cannot name an icon. */
bool site_icon(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    return own_asset(visit, (Str[]){parts[0], S("icon.svg"), S("svg")}, reply, err);
}

bool katex_asset(const Visit *visit, const Str *parts, WebReply *reply, Error *err)
{
    *reply = (WebReply){STATUS_OK, type_of(parts[2]), .kept_secs = KATEX_KEPT_SECS};
    return file_read(visit->arena,
                     str_format(visit->arena, KATEX_FOLDER "/%.*s", STR_ARG(parts[1])),
                     LIMIT_OTHER_BYTES, &reply->body, err);
}

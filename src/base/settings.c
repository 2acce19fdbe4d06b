/* Lists are separated by commas; folders may also be separated by colons, as in PATH. */
#include "base/settings.h"

#include "base/clock.h"

#include <stdlib.h>

#define DEFAULT_GROBID_URL "http://localhost:8070"

/* The environment is never written, so reading it is safe in any thread. */
static const char *lookup(const char *name)
{
    return getenv(name); /* NOLINT(concurrency-mt-unsafe) */
}

Str settings_variable(const char *name)
{
    return str_from(lookup(name));
}

static void add_items(Arena *arena, Strs *items, Str list, char separator)
{
    while (list.len) {
        Str item = str_trim(str_cut(&list, separator));
        if (item.len)
            VEC_PUSH(arena, items, str_copy(arena, item));
    }
}

static bool is_http_url(Str url)
{
    return (str_take_prefix(&url, S("http://")) || str_take_prefix(&url, S("https://"))) && url.len;
}

/* Drops the route from a URL such as http://host:8070/api/processFulltextDocument. */
static Str grobid_base(Str url)
{
    url = str_trim_end(url, "/");
    Str parent = str_slice(url, 0, str_find_last(url, '/'));
    if (str_ends(parent, S("/api")) && !str_ends(parent, S("//api")))
        url = parent;
    bool names_api = str_ends(url, S("/api")) && !str_ends(url, S("//api"));
    return names_api ? str_slice(url, 0, url.len - S("/api").len) : url;
}

static bool read_grobid_urls(Arena *arena, Settings *settings, Error *err)
{
    const char *list = lookup("GROBID_URL");
    add_items(arena, &settings->grobid_urls, str_from(list ? list : DEFAULT_GROBID_URL), ',');
    VEC_EACH (Str, url, &settings->grobid_urls) {
        if (!is_http_url(*url))
            return FAIL(err, ERROR_USAGE,
                        "GROBID_URL has \"%.*s\", which is no http(s) URL. Use one like "
                        "%s, or leave it empty to turn GROBID off.",
                        STR_ARG(*url), DEFAULT_GROBID_URL);
        *url = grobid_base(*url);
    }
    return true;
}

static bool read_mirrors(Arena *arena, Settings *settings, Error *err)
{
    Strs pairs = {0};
    add_items(arena, &pairs, settings_variable("LECTERN_MIRRORS"), ',');
    VEC_EACH (const Str, pair, &pairs) {
        Str replacement = *pair;
        Str origin = str_cut(&replacement, '=');
        Mirror mirror = {str_trim_any(origin, " /"), str_trim_any(replacement, " /")};
        if (!is_http_url(mirror.origin) || !is_http_url(mirror.replacement))
            return FAIL(err, ERROR_USAGE,
                        "LECTERN_MIRRORS has \"%.*s\". Write each mirror like "
                        "https://arxiv.org=http://127.0.0.1:8123.",
                        STR_ARG(*pair));
        VEC_PUSH(arena, &settings->mirrors, mirror);
    }
    return true;
}

static bool read_reader_url(Arena *arena, Settings *settings, Error *err)
{
    Str url = str_trim_any(settings_variable("LECTERN_READER_URL"), " /");
    settings->reader_url = str_copy(arena, url);
    return !url.len || is_http_url(url) ||
           FAIL(err, ERROR_USAGE,
                "LECTERN_READER_URL must be the reading room's address, such as "
                "http://127.0.0.1:8485.");
}

static bool read_mcp_wait(Settings *settings, Error *err)
{
    Str text = str_trim(settings_variable("LECTERN_MCP_WAIT_SECS"));
    int64_t seconds = 0;
    if (text.len && (!str_to_int(text, &seconds) || seconds < 1 || seconds > DAY_MS / SECOND_MS))
        return FAIL(err, ERROR_USAGE, "LECTERN_MCP_WAIT_SECS must be a number of seconds, from 1.");
    settings->mcp_wait_ms = seconds * SECOND_MS;
    return true;
}

/* These go into headers and URLs. The message leaves the value out, as it is private. */
static bool read_credential(Arena *arena, const char *name, Str *value, Error *err)
{
    *value = str_copy(arena, str_trim(settings_variable(name)));
    for (size_t i = 0; i < value->len; i++)
        if ((unsigned char)value->ptr[i] <= ' ')
            return FAIL(err, ERROR_USAGE, "%s must be one word, with no space or line break.",
                        name);
    return true;
}

static Str find_home(Arena *arena)
{
    Str chosen = settings_variable("LECTERN_HOME");
    Str data = settings_variable("XDG_DATA_HOME");
    Str home = settings_variable("HOME");
    if (chosen.len)
        return str_copy(arena, chosen);
    if (str_first(data) == '/')
        return str_format(arena, "%.*s/lectern", STR_ARG(data));
    return home.len ? str_format(arena, "%.*s/.local/share/lectern", STR_ARG(home)) : home;
}

static bool read_ocr_languages(Arena *arena, Settings *settings, Error *err)
{
    const char *list = lookup("LECTERN_OCR_LANGUAGES");
    Strs names = {0};
    for (Str rest = str_from(list ? list : "eng"); rest.len;)
        add_items(arena, &names, str_cut(&rest, '+'), ',');
    settings->ocr_languages = str_join(arena, &names, S("+"));
    for (size_t i = 0; i < settings->ocr_languages.len; i++)
        if (!ascii_is_alnum(settings->ocr_languages.ptr[i]) &&
            !ascii_is_any(settings->ocr_languages.ptr[i], "_/+"))
            return FAIL(err, ERROR_USAGE,
                        "LECTERN_OCR_LANGUAGES must name Tesseract's languages, as eng+deu does, "
                        "or be empty to turn OCR off.");
    return true;
}

bool settings_from_environment(Arena *arena, Settings *settings, Error *err)
{
    *settings = (Settings){.home = find_home(arena)};
    add_items(arena, &settings->allow_hosts, settings_variable("LECTERN_ALLOW_HOSTS"), ',');
    add_items(arena, &settings->youtube_clients, settings_variable("LECTERN_YOUTUBE_CLIENTS"), ',');
    for (Str dirs = settings_variable("LECTERN_ALLOW_DIRS"); dirs.len;)
        add_items(arena, &settings->allow_dirs, str_cut(&dirs, ','), ':');
    return read_grobid_urls(arena, settings, err) && read_mirrors(arena, settings, err) &&
           read_mcp_wait(settings, err) && read_reader_url(arena, settings, err) &&
           read_ocr_languages(arena, settings, err) &&
           read_credential(arena, "LECTERN_TOKEN", &settings->token, err) &&
           read_credential(arena, "LECTERN_EMAIL", &settings->email, err) &&
           read_credential(arena, "SEMANTIC_SCHOLAR_API_KEY", &settings->semantic_scholar_key,
                           err) &&
           read_credential(arena, "OPENALEX_API_KEY", &settings->openalex_key, err);
}

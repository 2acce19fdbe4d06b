/* The forms are tried from the least to the most ambiguous. A file that exists wins over an
 * identifier that is spelled the same. */
#include "ingest/source/source.h"

#include "base/codec.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/regex.h"
#include "base/system.h"
#include "base/utf8.h"
#include "ingest/source/path.h"
#include "services/youtube/youtube.h"
#include "store/handles.h"
#include "text/url.h"
#include "text/url_secrets.h"

#include <errno.h>
#include <sys/stat.h>

#define BASE64_PDF_START "JVBER" /* "%PDF" */
#define BARE_HOST "(?i)^(?:www\\.[a-z0-9.-]+(?:/|$)|(?:[a-z0-9-]+\\.)+[a-z]{2,}/)"
#define BARE_NUMBER "^\\d{1,9}$"
#define TITLE "^(?!.*\\.\\w{1,8}$)[^/ ]+ [^/]+$"
#define GITHUB_BLOB "^https?://(?:www\\.)?github\\.com/([^/?]+/[^/?]+)/blob/([^/?]+/[^?]+)"

enum {
    ECHO_BYTES = 200
};

static bool locate_handle(Arena *arena, Str digits, Source *source, Error *err)
{
    *source = (Source){SOURCE_HANDLE, str_lower(arena, digits)};
    return regex_test(arena, "^[0-9a-f]{6,64}$", source->key) ||
           FAIL(err, ERROR_USAGE,
                "\"" HANDLE_PREFIX "%.*s\" is no handle. One looks like " HANDLE_PREFIX
                "1a2b3c4d5e.",
                STR_ARG(utf8_prefix(digits, ECHO_BYTES)));
}

static bool from_bytes(Arena *arena, Str bytes, Source *source)
{
    *source = (Source){SOURCE_BYTES, codec_sha256(arena, bytes), .bytes = bytes};
    return true;
}

static bool locate_base64(Arena *arena, Str text, Source *source, Error *err)
{
    Str bytes = {0};
    if (!codec_base64_decode(arena, text, &bytes))
        return FAIL(err, ERROR_BAD_INPUT,
                    "The data is not valid base64; it may have been cut short. Send it whole.");
    return from_bytes(arena, bytes, source);
}

/* What follows "data:" is a media type, an optional ";base64", a comma and the data. */
static bool locate_data_uri(Arena *arena, Str rest, Source *source, Error *err)
{
    if (!str_contains(rest, S(",")))
        return FAIL(err, ERROR_USAGE,
                    "The data: URI has no comma. Write it like "
                    "data:application/pdf;base64,JVBERi0….");
    Str type = str_cut(&rest, ',');
    Str data = url_decode(arena, rest);
    bool ok = str_ends_nocase(type, S(";base64")) ? locate_base64(arena, data, source, err)
                                                  : from_bytes(arena, data, source);
    source->content_type = type;
    return ok;
}

static bool locate_stream(Arena *arena, Str path, Source *source, Error *err)
{
    Str bytes = {0};
    if (!file_read(arena, path, LIMIT_PDF_BYTES, &bytes, err))
        return false;
    if (str_starts(bytes, S(BASE64_PDF_START)))
        return locate_base64(arena, bytes, source, err);
    return from_bytes(arena, bytes, source);
}

/* GitHub's page for a file is an application; the file itself is on another host. */
static bool locate_address(Arena *arena, Str text, Source *source, Error *err)
{
    if (!url_normalize(arena, text, &source->key, &source->fragment, err))
        return false;
    ArxivId arxiv;
    if (arxiv_parse_html_url(arena, source->key, &arxiv))
        source->key = arxiv_html_url(arena, arxiv);
    Match blob;
    if (regex_find(arena, GITHUB_BLOB, source->key, &blob))
        source->key = str_format(arena, "https://raw.githubusercontent.com/%.*s/%.*s",
                                 STR_ARG(blob.groups[1]), STR_ARG(blob.groups[2]));
    Str url = source->key;
    source->key = url_cache_key(arena, url);
    if (!str_equal(source->key, url))
        source->secret_url = url;
    return true;
}

static bool locate_url(Arena *arena, Str text, Source *source, Error *err)
{
    *source = (Source){SOURCE_URL};
    YoutubeVideo video;
    if (youtube_parse_url(arena, text, &video)) {
        source->key = youtube_url(arena, video);
        return true;
    }
    if (arxiv_parse(arena, text, &source->arxiv)) {
        source->key = arxiv_pdf_url(arena, source->arxiv);
        return true;
    }
    PaperId paper;
    if (paper_id_parse(arena, text, &paper)) {
        source->key = paper_id_url(arena, paper);
        return true;
    }
    return locate_address(arena, text, source, err);
}

static bool locate_file(Arena *arena, FoundPath found, PathPolicy paths, Source *source, Error *err)
{
    Str real = found.path;
    struct stat status;
    if (stat(real.ptr, &status) != 0)
        return FAIL(err, ERROR_SYSTEM, "Cannot read %s: %s.", real.ptr,
                    error_describe_errno(arena, errno));
    if (S_ISDIR(status.st_mode))
        return FAIL(err, ERROR_BAD_INPUT, "%s is a folder. Name a file in it.", real.ptr);
    if (!S_ISREG(status.st_mode))
        return paths == PATHS_ANY
                   ? locate_stream(arena, real, source, err)
                   : FAIL(err, ERROR_REFUSED,
                          "%s is a pipe, socket or device. Name an ordinary file.", real.ptr);
    *source = (Source){SOURCE_FILE, real, .fragment = found.fragment};
    struct timespec changed = system_change_time(&status);
    source->stamp = str_format(arena, "%jd %jd.%09ld", (intmax_t)status.st_size,
                               (intmax_t)changed.tv_sec, changed.tv_nsec);
    return true;
}

/* A path outside the allowed folders gets the same answer whether or not it exists. */
static bool fail_as_unknown(Arena *arena, const Settings *settings, Str text, PathPolicy paths,
                            Error *err)
{
    Str echo = utf8_prefix(url_mask(arena, text), ECHO_BYTES);
    if (regex_test(arena, BARE_NUMBER, echo))
        return FAIL(err, ERROR_NOT_FOUND,
                    "\"%.*s\" is no URL or identifier, nor a file that may be read. Write a PubMed "
                    "id as pmid:%.*s.",
                    STR_ARG(echo), STR_ARG(echo));
    if (regex_test(arena, TITLE, echo))
        return FAIL(err, ERROR_NOT_FOUND,
                    "\"%.*s\" is no URL or identifier, nor a file that may be read. To find a "
                    "paper by its title, search with scope \"papers\" (stored) or \"online\".",
                    STR_ARG(echo));
    if (paths == PATHS_ANY || path_is_missing_from_allowed(arena, settings, text))
        return FAIL(
            err, ERROR_NOT_FOUND,
            "There is no file \"%.*s\", and that is no URL or identifier either. Give an "
            "http(s) URL, an arXiv id such as 1706.03762, a DOI, a PMCID, pmid:N, or a path.",
            STR_ARG(echo));
    return FAIL(
        err, ERROR_REFUSED,
        "\"%.*s\" is no URL or identifier, nor a file in a folder that may be read. Give an "
        "http(s) URL, an arXiv id or a DOI, or add the file's folder to LECTERN_ALLOW_DIRS in the "
        "server's settings.",
        STR_ARG(echo));
}

static bool locate_path_or_name(Arena *arena, const Settings *settings, Str text, PathPolicy paths,
                                Source *source, Error *err)
{
    FoundPath found =
        paths == PATHS_ANY ? path_find(arena, text) : path_find_allowed(arena, settings, text);
    Str real = paths == PATHS_ANY ? path_real(arena, found.path) : found.path;
    if (real.len)
        return locate_file(arena, (FoundPath){real, found.fragment}, paths, source, err);
    if (found.path.len) /* such as /dev/stdin, when that is a pipe */
        return locate_stream(arena, found.path, source, err);

    Str name = path_unquote(text);
    if (str_starts_nocase(name, S("file:")))
        return fail_as_unknown(arena, settings, name, paths, err);
    if (name.len > 1 && str_first(name) == '@') {
        *source = (Source){SOURCE_KEY, utf8_collapse_spaces(arena, str_skip(name, 1))};
        return true;
    }
    ArxivId arxiv;
    PaperId paper;
    if (str_starts(name, S(BASE64_PDF_START)))
        return locate_base64(arena, name, source, err);
    if (arxiv_parse(arena, name, &arxiv) || paper_id_parse(arena, name, &paper))
        return locate_url(arena, name, source, err);
    if (regex_test(arena, BARE_HOST, name))
        return locate_url(arena, str_format(arena, "https://%.*s", STR_ARG(name)), source, err);
    return fail_as_unknown(arena, settings, name, paths, err);
}

bool source_locate(Arena *arena, const Settings *settings, Str text, PathPolicy paths,
                   Source *source, Error *err)
{
    Str rest = str_trim_any(path_unquote(text), " \t\r\n<>");
    if (rest.len == 0)
        return FAIL(err, ERROR_USAGE,
                    "The source is empty. Give a URL, an arXiv id, a DOI or a path.");
    if (paths == PATHS_ANY && str_equal(text, S("-")))
        return locate_stream(arena, text, source, err);
    if (str_take_prefix(&rest, S(HANDLE_PREFIX)))
        return locate_handle(arena, rest, source, err);
    if (str_take_prefix(&rest, S("data:")))
        return locate_data_uri(arena, str_trim(str_skip(path_unquote(text), S("data:").len)),
                               source, err);
    if (regex_test(arena, "(?i)^(?!file:)[a-z][a-z0-9+.-]*://", str_slice(rest, 0, ECHO_BYTES)))
        return locate_url(arena, rest, source, err);
    return locate_path_or_name(arena, settings, text, paths, source, err);
}

bool source_locate_file(Arena *arena, const Settings *settings, Str path, PathPolicy paths,
                        Source *source)
{
    Error ignored;
    Str real = paths == PATHS_ANY ? path_real(arena, path_find(arena, path).path)
                                  : path_find_allowed(arena, settings, path).path;
    return real.len && locate_file(arena, (FoundPath){real}, PATHS_ALLOWED_ONLY, source, &ignored);
}

bool source_choose_lang(Arena *arena, Source *source, Str *lang, Error *err)
{
    YoutubeVideo video;
    if (lang->len == 0 || source->type != SOURCE_URL ||
        !youtube_parse_url(arena, source->key, &video)) {
        *lang = S("");
        return true;
    }
    if (!youtube_parse_lang(arena, *lang, &video.lang, err))
        return false;
    *lang = video.lang;
    source->key = youtube_url(arena, video);
    return true;
}

Source source_copy(Arena *arena, const Source *source)
{
    Source copy = *source;
    Str *texts[] = {&copy.key,          &copy.secret_url, &copy.stamp,    &copy.bytes,
                    &copy.content_type, &copy.name,       &copy.fragment, &copy.arxiv.id};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = str_copy(arena, *texts[i]);
    return copy;
}

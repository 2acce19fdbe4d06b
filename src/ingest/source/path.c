/* A file's name may look like any dressing, so the readings of a text are tried from the most
 * literal on. A path is checked against the allowed folders once it has no links left, and is then
 * opened a folder at a time without following any, so what is read is what was checked. */
#include "ingest/source/path.h"

#include "base/buf.h"
#include "base/file.h"
#include "base/regex.h"
#include "text/accents.h"
#include "text/url.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_URL "(?is)^file:(?://(?:localhost(?=/))?)?(.*)"

/* A folder on the way need not be one that may be listed. */
#if defined(O_PATH)
#define PASS_THROUGH O_PATH
#elif defined(O_SEARCH)
#define PASS_THROUGH O_SEARCH
#else
#define PASS_THROUGH O_RDONLY
#endif

typedef VEC(FoundPath) Readings;

static Str with_home(Arena *arena, Str path)
{
    Str home = settings_variable("HOME");
    if (home.len == 0 || !str_take_prefix(&path, S("~/")))
        return path;
    return str_format(arena, "%.*s/%.*s", STR_ARG(home), STR_ARG(path));
}

static void add_reading(Arena *arena, Readings *readings, Str path, Str fragment)
{
    if (path.len && !str_contains(path, S("\0")))
        VEC_PUSH(arena, readings, (FoundPath){with_home(arena, path), fragment});
}

/* As a terminal writes the path of a file that is dropped on it. */
static Str without_backslashes(Arena *arena, Str text)
{
    Buf path = buf_new(arena);
    for (size_t i = 0; i < text.len; i++) {
        i += text.ptr[i] == '\\' && i + 1 < text.len;
        buf_add_char(&path, text.ptr[i]);
    }
    return buf_str(&path);
}

/* People put "file://" before a path without encoding its "%", "#" and "?". */
static void add_url_readings(Arena *arena, Readings *readings, Str rest)
{
    add_reading(arena, readings, url_decode(arena, rest), S(""));
    add_reading(arena, readings, rest, S(""));
    Str address = str_cut(&rest, '#');
    add_reading(arena, readings, url_decode(arena, str_cut(&address, '?')),
                url_decode(arena, rest));
}

static Readings readings_of(Arena *arena, Str text)
{
    Readings readings = {0};
    if (text.len >= PATH_MAX)
        return readings;
    add_reading(arena, &readings, text, S(""));
    Str bare = path_unquote(text);
    Match url;
    if (regex_find(arena, FILE_URL, bare, &url))
        add_url_readings(arena, &readings, url.groups[1]);
    if (bare.len < text.len)
        add_reading(arena, &readings, bare, S(""));
    if (str_contains(bare, S("\\")))
        add_reading(arena, &readings, without_backslashes(arena, bare), S(""));
    return readings;
}

Str path_unquote(Str text)
{
    static const Str QUOTES[][2] = {
        {STR_INIT("\""), STR_INIT("\"")}, {STR_INIT("'"), STR_INIT("'")},
        {STR_INIT("`"), STR_INIT("`")},   {STR_INIT("<"), STR_INIT(">")},
        {STR_INIT("“"), STR_INIT("”")},   {STR_INIT("‘"), STR_INIT("’")},
    };
    text = str_trim(text);
    for (size_t i = 0; i < COUNT_OF(QUOTES); i++) {
        Str inside = text;
        if (str_take_prefix(&inside, QUOTES[i][0]) && str_ends(inside, QUOTES[i][1]))
            return str_trim(str_slice(inside, 0, inside.len - QUOTES[i][1].len));
    }
    return text;
}

static bool exists(Arena *arena, Str path)
{
    return access(str_c(arena, path), F_OK) == 0;
}

/* Each name may have come from another system, so each has its accents in its own way. The result
 * is empty if no spelling exists. */
static Str respell(Arena *arena, Str path)
{
    if (exists(arena, path))
        return str_copy(arena, path);
    Buf found = buf_new(arena);
    while (path.len) {
        Str name = str_slice(path, 0, 1 + MIN(path.len, str_find(str_skip(path, 1), S("/"))));
        path = str_skip(path, name.len);
        const Str spellings[] = {name, accents_compose(arena, name),
                                 accents_decompose(arena, name)};
        size_t start = found.len;
        size_t tried = 0;
        do {
            if (tried == COUNT_OF(spellings))
                return S("");
            buf_truncate(&found, start);
            buf_add(&found, spellings[tried++]);
        } while (access(found.ptr, F_OK) != 0);
    }
    return buf_str(&found);
}

FoundPath path_find(Arena *arena, Str text)
{
    Readings readings = readings_of(arena, text);
    VEC_EACH (FoundPath, reading, &readings) {
        reading->path = respell(arena, reading->path);
        if (reading->path.len)
            return *reading;
    }
    return (FoundPath){0};
}

Str path_real(Arena *arena, Str path)
{
    char resolved[PATH_MAX];
    return str_copy(arena, str_from(realpath(str_c(arena, path), resolved)));
}

/* Each ".." takes back the name before it, as in a URL. Were the file system asked, a detour
 * through any folder would tell whether that exists. */
static Str without_detours(Arena *arena, Str path)
{
    const char *root = str_first(path) == '/' ? "/" : "./";
    Strs names = {0};
    while (path.len) {
        Str name = str_cut(&path, '/');
        if (str_equal(name, S("..")) && names.count && !str_equal(*VEC_LAST(&names), name))
            names.count--;
        else if (name.len && !str_equal(name, S(".")))
            VEC_PUSH(arena, &names, name);
    }
    return str_format(arena, "%s%s", root, str_c(arena, str_join(arena, &names, S("/"))));
}

/* The real path, or nothing if that is outside the allowed folders. */
static Str real_if_allowed(Arena *arena, const Settings *settings, Str path)
{
    Str real = path_real(arena, respell(arena, path));
    VEC_EACH (const Str, folder, &settings->allow_dirs) {
        Str root = path_real(arena, path_find(arena, *folder).path);
        Str stem = str_trim_end(root, "/");
        if (root.len && real.len && str_starts(real, stem) &&
            (real.len == stem.len || real.ptr[stem.len] == '/'))
            return real;
    }
    return S("");
}

FoundPath path_find_allowed(Arena *arena, const Settings *settings, Str text)
{
    Readings readings = settings->allow_dirs.count ? readings_of(arena, text) : (Readings){0};
    VEC_EACH (FoundPath, reading, &readings) {
        reading->path = real_if_allowed(arena, settings, without_detours(arena, reading->path));
        if (reading->path.len)
            return *reading;
    }
    return (FoundPath){0};
}

/* A broken link is not missing, or the answer would tell whether its target exists. */
bool path_is_missing_from_allowed(Arena *arena, const Settings *settings, Str text)
{
    Readings readings = readings_of(arena, text);
    if (readings.count == 0)
        return false;
    Str path = without_detours(arena, VEC_LAST(&readings)->path);
    Str folder = str_slice(path, 0, str_find_last(path, '/') + 1);
    struct stat status;
    return real_if_allowed(arena, settings, folder).len && lstat(path.ptr, &status) != 0;
}

/* A descriptor, or -1 with errno set. */
static int open_without_links(Arena *arena, Str real)
{
    int descriptor = open("/", PASS_THROUGH | O_DIRECTORY | O_CLOEXEC);
    for (Str rest = str_skip(real, 1); rest.len && descriptor >= 0;) {
        const char *name = str_c(arena, str_cut(&rest, '/'));
        int flags = rest.len ? PASS_THROUGH | O_DIRECTORY : O_RDONLY | O_NONBLOCK | O_NOCTTY;
        int folder = descriptor;
        descriptor = openat(folder, name, flags | O_NOFOLLOW | O_CLOEXEC);
        int code = errno;
        close(folder);
        errno = code;
    }
    return descriptor;
}

int path_open(Arena *arena, Str real, Error *err)
{
    int descriptor = open_without_links(arena, real);
    int code = errno;
    struct stat status;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        return descriptor;
    if (descriptor >= 0)
        close(descriptor);
    if (descriptor >= 0 || code == ELOOP || code == ENOTDIR)
        error_set(
            err, ERROR_REFUSED,
            "%.*s was replaced by a link or a special file as it was being opened. Try again.",
            STR_ARG(real));
    else
        error_set(err, code == ENOENT ? ERROR_NOT_FOUND : ERROR_SYSTEM, "Cannot read %.*s: %s.",
                  STR_ARG(real), error_describe_errno(arena, code));
    return -1;
}

bool path_read(Arena *arena, Str real, size_t max_bytes, Str *bytes, Error *err)
{
    int descriptor = path_open(arena, real, err);
    if (descriptor < 0)
        return false;
    bool ok = file_read_descriptor(arena, descriptor, real, max_bytes, bytes, err);
    close(descriptor);
    return ok;
}

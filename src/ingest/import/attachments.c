/* A path is tried as it is, and then ever shorter ends of it are tried in the library's folders. */
#include "ingest/import/attachments.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "text/url.h"

enum {
    MOST_FILES_TRIED = 12,
    MOST_PATH_BYTES = 1024,
    /* A shorter name, such as "Full Text.pdf", may be any paper's, and counts only with its folder.
     */
    TELLING_NAME_BYTES = 14,
    ECHO_BYTES = 200,
};

static Strs places_of(Arena *arena, const UserLibrary *from, Str path)
{
    if (str_take_prefix(&path, S("internal-pdf://")) || str_take_prefix(&path, S("file://")))
        path = url_decode(arena, path);
    path = regex_replace(arena, "\\\\", path, S("/"));
    Strs places = {0};
    if (ascii_is_any(str_first(path), "/~"))
        VEC_PUSH(arena, &places, path);
    for (Str end = path; end.len; (void)str_cut(&end, '/'))
        if (end.len == path.len || end.len >= TELLING_NAME_BYTES || str_contains(end, S("/")))
            VEC_EACH (const Str, folder, &from->folders)
                VEC_PUSH(arena, &places,
                         str_format(arena, "%.*s%.*s", STR_ARG(folder->len ? *folder : S("./")),
                                    STR_ARG(end)));
    /* Mendeley leaves out the first slash. */
    VEC_PUSH(arena, &places, str_format(arena, "/%.*s", STR_ARG(path)));
    return places;
}

bool attachments_find(Arena *arena, const Settings *settings, PathPolicy paths,
                      const UserLibrary *from, const Item *item, Source *source, Str *warning)
{
    Str missed = {0};
    for (size_t i = 0; i < MIN(item->files.count, (size_t)MOST_FILES_TRIED); i++) {
        Str path = item->files.items[i];
        if (!str_ends_nocase(path, S(".pdf")) || path.len > MOST_PATH_BYTES ||
            str_starts(path, S("http")))
            continue;
        missed = missed.len ? missed : path;
        Strs places = places_of(arena, from, path);
        VEC_EACH (const Str, place, &places)
            if (source_locate_file(arena, settings, *place, paths, source))
                return true;
    }
    if (missed.len)
        *warning = str_format(arena, "Its file %.*s was not found%s.",
                              STR_ARG(utf8_prefix(missed, ECHO_BYTES)),
                              paths == PATHS_ANY ? "" : " in LECTERN_ALLOW_DIRS");
    return false;
}

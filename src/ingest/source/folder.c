/* Folders wait in a queue, so depth costs no stack. */
#include "ingest/source/folder.h"

#include "base/error.h"
#include "base/map.h"
#include "ingest/source/path.h"
#include "readers/format.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
    Arena *arena;
    const Settings *settings;
    PathPolicy paths;
    Strs queue;
    Map seen;
    FolderContents contents;
} Scan;

Str folder_find(Arena *arena, const Settings *settings, Str text, PathPolicy paths)
{
    if (str_equal(text, S("-")))
        return S("");
    Str path =
        (paths == PATHS_ANY ? path_find(arena, text) : path_find_allowed(arena, settings, text))
            .path;
    struct stat status;
    return path.len && stat(path.ptr, &status) == 0 && S_ISDIR(status.st_mode) ? path : S("");
}

/* A broken link with a document's name is kept, so that it is reported. */
static void visit(Scan *scan, Str path, Str name)
{
    Arena *arena = scan->arena;
    if (scan->paths != PATHS_ANY && !path_find_allowed(arena, scan->settings, path).path.len)
        return;
    struct stat status;
    bool exists = stat(path.ptr, &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) {
        Str identity =
            str_format(arena, "%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
        if (map_add(arena, &scan->seen, identity))
            VEC_PUSH(arena, &scan->queue, path);
    } else if ((!exists || S_ISREG(status.st_mode)) && format_is_collected(arena, name)) {
        VEC_PUSH(arena, &scan->contents.entries, (FolderEntry){path});
    } else {
        scan->contents.skipped++;
    }
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static void list_folder(Scan *scan, Str folder)
{
    Arena *arena = scan->arena;
    struct dirent **entries = NULL;
    int count = scandir(folder.ptr, &entries, is_visible, alphasort);
    if (count < 0) {
        Str problem = str_format(arena, "This folder cannot be listed: %s.",
                                 error_describe_errno(arena, errno));
        VEC_PUSH(arena, &scan->contents.entries, (FolderEntry){folder, problem});
        return;
    }
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        visit(scan, str_format(arena, "%.*s/%s", STR_ARG(str_trim_end(folder, "/")), name),
              str_from(name));
        free(entries[i]);
    }
    free((void *)entries);
}

FolderContents folder_scan(Arena *arena, const Settings *settings, Str path, PathPolicy paths)
{
    Scan scan = {arena, settings, paths};
    visit(&scan, str_copy(arena, path), path);
    for (size_t i = 0; i < scan.queue.count; i++)
        list_folder(&scan, scan.queue.items[i]);
    return scan.contents;
}

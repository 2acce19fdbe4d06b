/* A library is imported only when it is named. In a folder, it is a file like any other. */
#include "tools/add/gather.h"

#include "base/codec.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "ingest/import/plan.h"
#include "ingest/import/zotero.h"
#include "ingest/source/folder.h"
#include "tools/arguments.h"

Gathering gather_begin(Arena *arena, const Toolbox *toolbox, const Task *task,
                       const json_t *arguments)
{
    return (Gathering){arena,
                       toolbox,
                       task,
                       argument_bool(arguments, "fetch"),
                       {.force = argument_bool(arguments, "force"),
                        .ttl_ms = argument_int(arguments, "ttl"),
                        .concurrency = (size_t)argument_int(arguments, "concurrency")}};
}

static void add_item(Gathering *gathering, Str name, BatchItem item)
{
    VEC_PUSH(gathering->arena, &gathering->names, name);
    VEC_PUSH(gathering->arena, &gathering->order.items, item);
}

static void refuse(Gathering *gathering, Str name, const char *why)
{
    add_item(gathering, name, (BatchItem){.refusal = str_copy(gathering->arena, str_from(why))});
}

static bool add_library(Gathering *gathering, Str name, const UserLibrary *library, Str label,
                        Error *err)
{
    Arena *arena = gathering->arena;
    BatchItems planned = {0};
    ImportOptions options = {toolbox_paths(gathering->toolbox), gathering->fetches};
    if (!import_plan(arena, gathering->toolbox->library, library, options, &planned, err))
        return false;
    gathering->has_expanded = true;
    for (size_t i = 0; i < planned.count; i++) {
        const Item *item = &library->items.items[i];
        Str key = item->card.work.key, file = str_skip(name, str_find_last(name, '/') + 1);
        planned.items[i].label = label;
        add_item(gathering,
                 str_format(arena, "%s%.*s%s%.*s, %.*s%s", key.len ? "@" : "", STR_ARG(key),
                            key.len ? " (" : "", STR_ARG(file), STR_ARG(item->place),
                            key.len ? ")" : ""),
                 planned.items[i]);
    }
    return true;
}

static void add_located(Gathering *gathering, Str name, const Source *source, Str label,
                        bool may_be_library)
{
    UserLibrary library = {0};
    Error err;
    bool is_at_hand = source->type == SOURCE_FILE || source->type == SOURCE_BYTES;
    bool ok = !may_be_library || !is_at_hand ||
              import_load_file(gathering->arena, source, gathering->task, &library, &err);
    if (ok && !library.origin.len)
        add_item(gathering, name, (BatchItem){*source, label});
    else if (!ok || !add_library(gathering, library.origin, &library, label, &err))
        refuse(gathering, name, err.message);
}

static void add_one(Gathering *gathering, Str name, Str label, bool may_be_library)
{
    IngestRequest request;
    Error err;
    if (toolbox_request(gathering->arena, gathering->toolbox, name, &request, &err))
        add_located(gathering, name, &request.source, label, may_be_library);
    else
        refuse(gathering, name, err.message);
}

static void add_folder(Gathering *gathering, Str path, Str label)
{
    Arena *arena = gathering->arena;
    const Settings *settings = gathering->toolbox->library->settings;
    PathPolicy paths = toolbox_paths(gathering->toolbox);
    Str database = str_format(arena, "%.*s/" ZOTERO_DATABASE, STR_ARG(path));
    if (source_locate_file(arena, settings, database, paths, &(Source){0})) {
        add_one(gathering, database, label, true);
        return;
    }
    FolderContents contents = folder_scan(arena, settings, path, paths);
    gathering->has_expanded |= contents.entries.count > 0;
    VEC_EACH (const FolderEntry, entry, &contents.entries) {
        if (entry->problem.len)
            refuse(gathering, entry->path, entry->problem.ptr);
        else
            add_one(gathering, entry->path, label, false);
    }
    if (contents.entries.count == 0)
        refuse(gathering, path,
               "This folder has no PDF, TEI, HTML, Markdown, text, JSON or feed files, and no "
               "manuscripts. Name any other file by itself.");
    else if (contents.skipped)
        VEC_PUSH(arena, &gathering->remarks,
                 str_format(arena, "%.*s: skipped %zu file%s of other types.", STR_ARG(path),
                            contents.skipped, contents.skipped == 1 ? "" : "s"));
}

void gather_source(Gathering *gathering, Str source, Str label)
{
    Arena *arena = gathering->arena;
    label = utf8_collapse_spaces(arena, label);
    Str folder = folder_find(arena, gathering->toolbox->library->settings, source,
                             toolbox_paths(gathering->toolbox));
    if (label.len > LIMIT_LABEL_BYTES)
        refuse(gathering, source,
               str_format(arena, "Its label is longer than %d bytes. Give a shorter one.",
                          LIMIT_LABEL_BYTES)
                   .ptr);
    else if (folder.len)
        add_folder(gathering, folder, label);
    else
        add_one(gathering, source, label, true);
}

void gather_file(Gathering *gathering, Str name, Str bytes, Str label)
{
    Source source = {SOURCE_BYTES, codec_sha256(gathering->arena, bytes), .bytes = bytes,
                     .name = name};
    add_located(gathering, name, &source, label, true);
}

/* Mode diff: a list under a heading for each kind of change. An edit is written [before → after],
 * with a few words on either side. */
#include "distill/diff/diff.h"
#include "base/utf8.h"
#include "doc/names.h"
#include "store/handles.h"
#include "tools/arguments.h"
#include "tools/read/answer.h"
#include "tools/reply/read_on.h"

enum {
    CONTEXT_BYTES = 60
};

/* `source` is empty if the library has no other version. */
static bool find_other_version(const Answer *answer, Str *source, Error *err)
{
    Arena *arena = answer->arena;
    Store *store = NULL;
    if (!library_store(arena, answer->call->toolbox->library, &store, err))
        return false;
    if (!store)
        return true;
    store_begin_lookup(store);
    *source = versions_to_compare(arena, store, answer->reading->file.id, &answer->versions).handle;
    return store_end_lookup(store, err);
}

static bool open_other_version(Answer *answer, Reading *other, Error *err)
{
    const ToolCall *call = answer->call;
    Str source = answer->against.len
                     ? str_format(answer->arena, HANDLE_PREFIX "%.*s", STR_ARG(answer->against))
                     : str_trim(argument_text(call->arguments, "against"));
    if (!source.len && !find_other_version(answer, &source, err))
        return false;
    if (!source.len)
        return FAIL(err, ERROR_NOT_FOUND,
                    "No earlier version of this is stored. Name one, as in %s.",
                    answer_spell(answer, "against", S("1706.03762v1")));
    IngestRequest request;
    if (!toolbox_request(answer->arena, call->toolbox, source, &request, err))
        return false;
    request.engine = (Engine)argument_choice(call->arguments, "engine", ENGINE_NAMES, ENGINE_COUNT);
    request.deadline = call->deadline;
    if (!ingest_open(answer->arena, call->toolbox->library, &request, call->task, other, err))
        return FAIL(err, err->kind, "The version to compare with cannot be read. %s", err->message);
    answer->against = other->file.id ? str_skip(other->file.handle, S(HANDLE_PREFIX).len) : S("");
    return !other->doc || reading_load_all(answer->arena, other, err);
}

static Str version_name(Arena *arena, const Reading *reading)
{
    Holding holding = reading_as_holding(reading);
    Str label = versions_label(arena, &holding);
    return reading->address.len && !str_equal(label, reading->address)
               ? str_format(arena, "%.*s (%.*s)", STR_ARG(label), STR_ARG(reading->address))
               : label;
}

static Str start_of(Str text)
{
    Str start = utf8_prefix(text, CONTEXT_BYTES);
    return start.len < text.len ? str_slice(start, 0, str_find_last(start, ' ')) : text;
}

static Str end_of(Str text)
{
    Str end =
        str_skip(text, utf8_prefix(text, text.len - MIN(text.len, (size_t)CONTEXT_BYTES)).len);
    if (end.len < text.len && str_contains(end, S(" ")))
        (void)str_cut(&end, ' ');
    return end;
}

static void add_unchanged(Buf *line, Str text, bool follows_edit, bool precedes_edit)
{
    Str start = follows_edit ? start_of(text) : S(""), end = precedes_edit ? end_of(text) : S("");
    if (start.len + end.len >= text.len)
        buf_add(line, text);
    else
        buf_format(line, "%.*s%s…%s%.*s", STR_ARG(start), start.len ? " " : "", end.len ? " " : "",
                   STR_ARG(end));
}

static void add_edit(Buf *line, const DiffPiece *piece, const Revision *revision)
{
    if (revision->pieces.count == 1 && revision->kind >= DIFF_SECTION_ADDED)
        buf_add(line, piece->after.len ? piece->after : piece->before);
    else if (revision->pieces.count == 1)
        buf_format(line, "%.*s → %.*s", STR_ARG(piece->before.len ? piece->before : S("(empty)")),
                   STR_ARG(piece->after.len ? piece->after : S("(empty)")));
    else if (piece->before.len && piece->after.len)
        buf_format(line, "[%.*s → %.*s]", STR_ARG(piece->before), STR_ARG(piece->after));
    else if (piece->after.len)
        buf_format(line, "[added: %.*s]", STR_ARG(piece->after));
    else
        buf_format(line, "[removed: %.*s] ", STR_ARG(piece->before));
}

static Str describe(Arena *arena, const Revision *revision)
{
    Buf line = buf_new(arena);
    buf_add(&line, revision->place);
    if (revision->page)
        buf_format(&line, " (p. %d)", revision->page);
    buf_add(&line, S(": "));
    VEC_EACH (const DiffPiece, piece, &revision->pieces) {
        if (piece->is_changed)
            add_edit(&line, piece, revision);
        else
            add_unchanged(&line, piece->after, piece > revision->pieces.items,
                          piece < VEC_LAST(&revision->pieces));
    }
    return str_trim_end(buf_str(&line), ": ");
}

/* A removed section counts as selected if the newer version has one of its name selected. */
static Revisions selected(const Answer *answer, const Revisions *all)
{
    Arena *arena = answer->arena;
    const Document *doc = answer->reading->doc;
    const Selection *selection = &answer->selection;
    Map names = {0};
    VEC_EACH (const Part, part, &selection->parts) {
        if (part->type == PART_ABSTRACT)
            (void)map_add(arena, &names, doc_abstract_name(doc));
        else if (part->type != PART_REFERENCES)
            for (size_t i = part->section, end = doc_subtree_end(doc, i); i < end; i++)
                (void)map_add(arena, &names, section_heading(arena, &doc->sections.items[i]));
    }
    Revisions kept = {0};
    VEC_EACH (const Revision, revision, all)
        if ((!selection->parts.count || map_find(&names, revision->section)) &&
            pages_touch(&selection->pages, revision->page, revision->page))
            VEC_PUSH(arena, &kept, *revision);
    return kept;
}

static Str summary(Arena *arena, const Reading *older, const Reading *newer, size_t changes)
{
    Buf line = buf_new(arena);
    buf_format(&line, "From %.*s to %.*s: ", STR_ARG(version_name(arena, older)),
               STR_ARG(version_name(arena, newer)));
    if (changes)
        buf_format(&line, "%zu change%s. Pages are the second one's, but for what was removed.",
                   changes, changes == 1 ? "" : "s");
    else
        buf_add(&line, S("no change in the text, tables or formulas."));
    if (older->doc->references.count != newer->doc->references.count)
        buf_format(&line, " References: %zu → %zu.", older->doc->references.count,
                   newer->doc->references.count);
    if (older->doc->engine != newer->doc->engine || older->doc->kind != newer->doc->kind)
        buf_add(&line,
                S(" The two were parsed in different ways, which may itself cause differences."));
    return buf_str(&line);
}

bool mode_diff(Answer *answer, Error *err)
{
    Arena *arena = answer->arena;
    Reading other;
    if (!open_other_version(answer, &other, err) || !reading_load_all(arena, answer->reading, err))
        return false;
    if (!other.doc) {
        answer_add(answer, S("Pending: the other version is still being fetched and parsed. Make "
                             "the same call again."));
        return true;
    }
    if (doc_is_record(other.doc) || doc_is_record(answer->reading->doc))
        return FAIL(err, ERROR_NOT_FOUND,
                    "One of the two has no full text stored, so they cannot be compared.");
    Revisions all = diff_documents(arena, other.doc, answer->reading->doc),
              revisions = selected(answer, &all);
    Flow flow = {0};
    VEC_PUSH(arena, &flow,
             (FlowItem){.block.text = summary(arena, &other, answer->reading, revisions.count)});
    VEC_EACH (const Revision, revision, &revisions) {
        if (revision == revisions.items || revision[-1].kind != revision->kind)
            VEC_PUSH(arena, &flow,
                     (FlowItem){.heading_depth = 1, .block.text = diff_group_name(revision->kind)});
        VEC_PUSH(arena, &flow, (FlowItem){.block = {BLOCK_LIST_ITEM, describe(arena, revision)}});
    }
    return answer_add_flow(answer, &flow, err);
}

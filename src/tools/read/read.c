/* A cursor stands for the arguments that made it, so with one, `mode`, `section`, `pages`,
 * `engine`, `lang` and `online` are not looked at. */
#include "tools/read/read.h"

#include "base/utf8.h"
#include "tools/arguments.h"
#include "tools/read/answer.h"
#include "tools/read/pictures.h"

enum {
    FETCH_TEXT_TOKENS = 6000,
    FETCH_TEXT_CHARACTERS = 8000,
    ECHO_BYTES = 60,
};

static const char *const MODE_NAMES[MODE_COUNT] = {
    [MODE_AUTO] = "auto",
    [MODE_MARKDOWN] = "markdown",
    [MODE_TEXT] = "text",
    [MODE_OUTLINE] = "outline",
    [MODE_REFERENCES] = "references",
    [MODE_TRANSCRIPT] = "transcript",
    [MODE_LINKS] = "links",
    [MODE_FACTS] = "facts",
    [MODE_QUOTES] = "quotes",
    [MODE_VERIFY] = "verify",
    [MODE_CITE] = "cite",
    [MODE_CITED_BY] = "cited_by",
    [MODE_NOTES] = "notes",
    [MODE_DIFF] = "diff",
};

static bool (*const MODES[MODE_COUNT])(Answer *answer, Error *err) = {
    [MODE_MARKDOWN] = mode_body,     [MODE_TEXT] = mode_body,
    [MODE_OUTLINE] = mode_outline,   [MODE_REFERENCES] = mode_references,
    [MODE_TRANSCRIPT] = mode_body,   [MODE_LINKS] = mode_links,
    [MODE_FACTS] = mode_quotes,      [MODE_QUOTES] = mode_quotes,
    [MODE_VERIFY] = mode_verify,     [MODE_CITE] = mode_cite,
    [MODE_CITED_BY] = mode_cited_by, [MODE_NOTES] = mode_notes,
    [MODE_DIFF] = mode_diff,
};

static Str trimmed(const ToolCall *call, const char *name)
{
    return str_trim(argument_text(call->arguments, name));
}

static bool open_document(const ToolCall *call, const Cursor *cursor, Reading *reading,
                          Str *fragment, Str *lang, Error *err)
{
    const json_t *arguments = call->arguments;
    int mode =
        cursor ? cursor->mode : (int)argument_choice(arguments, "mode", MODE_NAMES, MODE_COUNT);
    if (mode == MODE_CITED_BY) {
        if (!mode_cited_by_open(call, trimmed(call, "url"), reading, err))
            return false;
        if (reading->doc)
            return true;
    }
    IngestRequest request;
    if (!toolbox_request(call->arena, call->toolbox, argument_text(arguments, "url"), &request,
                         err))
        return false;
    *lang = cursor ? cursor->lang : trimmed(call, "lang");
    if (!source_choose_lang(call->arena, &request.source, lang, err))
        return false;
    *fragment = request.source.fragment;
    request.engine = cursor
                         ? cursor->route
                         : (Engine)argument_choice(arguments, "engine", ENGINE_NAMES, ENGINE_COUNT);
    request.fingerprint = cursor ? cursor->fingerprint : S("");
    request.force = argument_bool(arguments, "force");
    request.keep_parse = cursor || trimmed(call, "section").len || trimmed(call, "pages").len;
    request.timeout_ms = argument_int(arguments, "timeout_secs") * SECOND_MS;
    return ingest_open(call->arena, call->toolbox->library, &request, call->task, reading, err);
}

static bool part_exists(const Document *doc, const Part *part)
{
    if (part->type == PART_ABSTRACT || part->type == PART_REFERENCES)
        return true;
    return part->section < doc->sections.count &&
           (part->type == PART_SECTION ||
            part->block < doc->sections.items[part->section].blocks.count);
}

static bool follow_cursor(Answer *answer, const Cursor *cursor, Error *err)
{
    if (cursor->mode <= MODE_AUTO || cursor->mode >= MODE_COUNT)
        return cursor_reject(err);
    VEC_EACH (const Part, part, &cursor->selection.parts) {
        if (part->type == PART_BLOCK && !reading_load_all(answer->arena, answer->reading, err))
            return false;
        if (!part_exists(answer->reading->doc, part))
            return cursor_reject(err);
    }
    answer->mode = (Mode)cursor->mode;
    answer->selection = cursor->selection;
    answer->position = cursor->position;
    answer->online_page = cursor->online_page;
    answer->against = cursor->against;
    answer->first_citer = cursor->first_citer;
    answer->continues = true;
    return true;
}

static bool select_section(Answer *answer, Str wanted, Error *err)
{
    Arena *arena = answer->arena;
    Reading *reading = answer->reading;
    wanted = utf8_collapse_spaces(arena, wanted);
    if (doc_select_needs_blocks(arena, wanted) && !reading_load_all(arena, reading, err))
        return false;
    if (!doc_select_needs_references(wanted) &&
        doc_select(arena, reading->doc, wanted, &answer->selection, err))
        return true;
    answer->selection = (Selection){0};
    return reading_load_references(arena, reading, err) &&
           doc_select(arena, reading->doc, wanted, &answer->selection, err);
}

/* A paper starts with its index, unless there is a query. */
static Mode natural_mode(const Answer *answer)
{
    const Document *doc = answer->reading->doc;
    bool has_index = doc->kind == KIND_PAPER && doc_has_headings(doc) && !answer->query.len;
    return has_index && selection_is_whole(&answer->selection) ? MODE_OUTLINE : MODE_MARKDOWN;
}

/* A fragment that leads nowhere is no error, as it is none in a browser. */
static void follow_fragment(Answer *answer, Str fragment)
{
    Reading *reading = answer->reading;
    if (!doc_select_fragment(answer->arena, reading->doc, fragment, &answer->selection) &&
        !reading->notice.len)
        reading->notice = str_format(
            answer->arena, "No section has the anchor #%.*s, so this is the whole document.",
            STR_ARG(utf8_collapse_spaces(answer->arena, utf8_prefix(fragment, ECHO_BYTES))));
}

static void warn_of_unused_query(Answer *answer)
{
    Mode mode = answer->mode;
    bool takes_none = mode == MODE_OUTLINE || mode == MODE_CITED_BY || mode == MODE_LINKS ||
                      mode == MODE_CITE || mode == MODE_NOTES || mode == MODE_DIFF;
    if (answer->query.len && takes_none && !answer->reading->notice.len)
        answer->reading->notice =
            str_format(answer->arena, "Mode %s does not use the query.", MODE_NAMES[mode]);
}

static bool follow_arguments(Answer *answer, Str fragment, Error *err)
{
    const ToolCall *call = answer->call;
    Str section = trimmed(call, "section");
    if ((section.len && !select_section(answer, section, err)) ||
        !pages_parse(answer->arena, trimmed(call, "pages"), answer->reading->doc->pages,
                     &answer->selection.pages, err))
        return false;
    if (fragment.len && selection_is_whole(&answer->selection))
        follow_fragment(answer, fragment);
    answer->query = trimmed(call, "query");
    answer->mode = (Mode)argument_choice(call->arguments, "mode", MODE_NAMES, MODE_COUNT);
    if (answer->mode == MODE_AUTO)
        answer->mode = trimmed(call, "against").len ? MODE_DIFF : natural_mode(answer);
    if (trimmed(call, "against").len && answer->mode != MODE_DIFF)
        return FAIL(err, ERROR_USAGE, "Only mode diff takes `against`. Leave it out.");
    if (answer->mode == MODE_TRANSCRIPT && answer->reading->doc->kind != KIND_VIDEO)
        return FAIL(err, ERROR_USAGE,
                    "Only a YouTube video has a transcript. Read this with mode markdown.");
    bool lists_works = answer->mode == MODE_REFERENCES || answer->mode == MODE_CITED_BY;
    answer->online_page = lists_works && argument_bool(call->arguments, "online") ? 1 : 0;
    warn_of_unused_query(answer);
    return true;
}

/* It works on a copy of the answer, so that the reply can be written again. */
static bool write_reply(Answer answer, Reply *reply, Error *err)
{
    *reply = (Reply){0};
    answer_begin(&answer);
    if (!pictures_add(&answer, reply, err) || !MODES[answer.mode](&answer, err))
        return false;
    reply->text = answer_end(&answer);
    return true;
}

static bool read_document(const ToolCall *call, bool as_fetch_text, Reply *reply, Error *err)
{
    Cursor cursor;
    Str cursor_text = trimmed(call, "cursor");
    Reading reading;
    Str fragment = {0};
    Str lang = {0};
    if ((cursor_text.len && !cursor_parse(call->arena, cursor_text, &cursor, err)) ||
        !open_document(call, cursor_text.len ? &cursor : NULL, &reading, &fragment, &lang, err))
        return false;
    if (!reading.doc) {
        reply->text =
            S("Pending: this document is still being fetched and parsed. The work goes on; "
              "make the same call again to get it.");
        return true;
    }

    Answer answer = {call->arena, call, &reading, .budget = {UNIT_TOKENS, toolbox_max_tokens(call)},
                     .lang = lang};
    if (as_fetch_text)
        answer.budget = reading.doc->pages && !doc_has_headings(reading.doc)
                            ? (Budget){UNIT_CHARACTERS, FETCH_TEXT_CHARACTERS}
                            : (Budget){UNIT_TOKENS, FETCH_TEXT_TOKENS};
    if (!(cursor_text.len ? follow_cursor(&answer, &cursor, err)
                          : follow_arguments(&answer, fragment, err)) ||
        !answer_consult_library(&answer, err))
        return false;
    do
        if (!write_reply(answer, reply, err))
            return false;
    while (toolbox_shrink_budget(call, reply->text, &answer.budget.left));
    return true;
}

bool read_run(const ToolCall *call, Reply *reply, Error *err)
{
    return read_document(call, false, reply, err);
}

bool read_run_as_fetch_text(const ToolCall *call, Reply *reply, Error *err)
{
    return read_document(call, true, reply, err);
}

/* In a small budget the frame gives way: the title is cut, and warnings are counted, not shown. */
#include "tools/read/answer.h"

#include "base/utf8.h"
#include "doc/work.h"
#include "ingest/filing.h"
#include "tools/reply/echo.h"
#include "tools/reply/read_on.h"
#include "writers/inline.h"
#include "writers/outline.h"

#define SEPARATOR S(" · ")

enum {
    /* The most that each may take of the budget. */
    TITLE_SHARE_DIVISOR = 6,
    ADDRESS_SHARE_DIVISOR = 5,
    WARNINGS_SHARE_DIVISOR = 4,
    IMAGES_SHARE_DIVISOR = 8,
    BYLINE_SHARE_DIVISOR = 6,

    AUTHORS_SHOWN = 10,
    AUTHORS_SHOWN_WHEN_TIGHT = 1,
    IMAGES_SHOWN = 3,

    LONG_DOCUMENT_BUDGETS = 3,
    ROOM_FOR_ADVICE = 500,
    NAMES_BYTES = 200,
};

BodyStyle answer_style(const Answer *answer)
{
    return answer->mode == MODE_TEXT ? STYLE_TEXT : STYLE_MARKDOWN;
}

static Budget share_of(const Budget *budget, size_t divisor)
{
    return (Budget){budget->unit, budget->left / divisor};
}

static Str engine_credit(Arena *arena, const Document *doc)
{
    switch (doc->engine) {
    case ENGINE_GROBID:
        return str_trim(str_format(arena, "parsed by GROBID %.*s", STR_ARG(doc->engine_version)));
    case ENGINE_LAYOUT:
        return S("parsed by the layout engine");
    case ENGINE_FLAT:
        return S("flat page text");
    default:
        return S("");
    }
}

/* A URL too long for the budget gives way to the handle, which reads the same document. */
static Str shown_address(const Answer *answer)
{
    const Reading *reading = answer->reading;
    Budget share = share_of(&answer->budget, ADDRESS_SHARE_DIVISOR);
    if (reading->address.len && budget_cost(&share, reading->address) <= share.left)
        return reading->address;
    if (reading->file.id)
        return reading->file.handle;
    Str name = reading->file.name.len ? reading->file.name : S("the input");
    return str_slice(name, 0, pager_fit_text(name, &share));
}

static Str source_line(const Answer *answer)
{
    Arena *arena = answer->arena;
    const Reading *reading = answer->reading;
    Buf line = buf_new(arena);
    buf_add(&line, S("Source: "));
    inline_write_text(&line, answer->address, PLACE_MID_LINE);
    buf_add_part(&line, SEPARATOR, echo_escaped(arena, answer->versions.label, NAMES_BYTES));
    buf_add_part(&line, SEPARATOR, engine_credit(arena, reading->doc));
    if (reading->file.url.len)
        buf_format(&line, " · fetched %s", clock_date(arena, reading->file.fetched_at).ptr);

    return buf_str(&line);
}

/* What is said about a document as a whole is said with its index or its body, not with each answer
 * to a question about it. */
static bool is_overview(const Answer *answer)
{
    Mode mode = answer->mode;
    return (mode == MODE_OUTLINE || mode == MODE_MARKDOWN || mode == MODE_TEXT) &&
           !answer->continues && !answer->query.len && selection_is_whole(&answer->selection);
}

/* What a reader must know comes first. The rest was said in the reply that made the cursor. */
static Strs gather_warnings(const Answer *answer)
{
    Arena *arena = answer->arena;
    const Reading *reading = answer->reading;
    Strs lines = {0};
    if (reading->notice.len)
        VEC_PUSH(arena, &lines, str_format(arena, "Warning: %.*s", STR_ARG(reading->notice)));
    if (answer->continues && reading->doc->work.is_retracted)
        VEC_PUSH(arena, &lines, S("Warning: " RETRACTION_WARNING));
    if (answer->continues)
        return lines;
    if (answer->selection.missing.count)
        VEC_PUSH(arena, &lines,
                 str_format(arena, "Not in this document: %s.",
                            echo_plain(arena, str_join(arena, &answer->selection.missing, S("; ")),
                                       NAMES_BYTES)
                                .ptr));
    if (answer->versions.later.id && answer->mode != MODE_DIFF)
        VEC_PUSH(arena, &lines, read_on_later_version(arena, &answer->versions));
    VEC_EACH (const Str, warning, &reading->doc->warnings)
        VEC_PUSH(arena, &lines, str_format(arena, "Warning: %.*s", STR_ARG(*warning)));
    if (reading->note.len && is_overview(answer))
        VEC_PUSH(arena, &lines, str_format(arena, "Note: %.*s", STR_ARG(reading->note)));
    if (answer->notes.count && is_overview(answer))
        VEC_PUSH(arena, &lines,
                 str_format(arena, "The reader's own highlights and comments (%zu): %s.",
                            answer->notes.count, answer_spell(answer, "mode", S("notes"))));
    if (answer->versions.earlier.id && is_overview(answer))
        VEC_PUSH(arena, &lines,
                 str_format(arena, "Another version is stored (%.*s): %s shows what changed.",
                            STR_ARG(versions_label(arena, &answer->versions.earlier)),
                            answer_spell(answer, "mode", S("diff"))));
    return lines;
}

static void add_images(const Answer *answer, Buf *footer)
{
    const Hyperlinks *images = &answer->reading->doc->images;
    Budget share = share_of(&answer->budget, IMAGES_SHARE_DIVISOR);
    Buf list = buf_new(answer->arena);
    for (size_t i = 0; i < MIN(images->count, (size_t)IMAGES_SHOWN); i++) {
        if (budget_cost(&share, images->items[i].url) > share.left)
            continue;
        budget_spend(&share, images->items[i].url);
        buf_add_part(&list, SEPARATOR, images->items[i].url);
    }
    if (list.len)
        buf_format(footer, "Images: %s\n", list.ptr);
}

static Str make_footer(const Answer *answer)
{
    Budget share = share_of(&answer->budget, WARNINGS_SHARE_DIVISOR);
    Strs warnings = gather_warnings(answer);
    Buf footer = buf_new(answer->arena);
    if (is_overview(answer))
        add_images(answer, &footer);
    for (size_t i = 0; i < warnings.count; i++) {
        if (budget_cost(&share, warnings.items[i]) > share.left) {
            size_t more = warnings.count - i;
            buf_format(&footer, "(%zu more warning%s did not fit; %s.)\n", more,
                       more == 1 ? "" : "s", read_on_raise_budget(answer->call->toolbox));
            break;
        }
        budget_spend(&share, warnings.items[i]);
        inline_write_text(&footer, warnings.items[i], PLACE_MID_LINE);
        buf_add_char(&footer, '\n');
    }
    buf_add(&footer, source_line(answer));
    return buf_str(&footer);
}

bool answer_consult_library(Answer *answer, Error *err)
{
    Arena *arena = answer->arena;
    Library *library = answer->call->toolbox->library;
    const Reading *reading = answer->reading;
    Store *store = NULL;
    if ((is_overview(answer) || answer->mode == MODE_NOTES) &&
        !filing_load_notes(arena, library, reading, &answer->notes, err))
        return false;
    if (reading->file.id && !library_store(arena, library, &store, err))
        return false;
    if (!store)
        return true;
    Holding holding = reading_as_holding(reading);
    store_begin_lookup(store);
    answer->versions = versions_find(arena, store, &holding);
    return store_end_lookup(store, err);
}

void answer_begin(Answer *answer)
{
    answer->out = buf_new(answer->arena);
    answer->address = shown_address(answer);
    answer->footer = make_footer(answer);
    bool has_own_title = (answer->mode == MODE_MARKDOWN || answer->mode == MODE_TEXT) &&
                         !answer->query.len &&
                         body_is_source(answer->reading->doc, answer_style(answer));
    if (!answer->continues && !has_own_title) {
        Str title = work_shown_title(answer->arena, &answer->reading->doc->work);
        Budget share = share_of(&answer->budget, TITLE_SHARE_DIVISOR);
        size_t length = pager_fit_text(title, &share);
        if (length < title.len)
            title = str_format(answer->arena, "%.*s…", STR_ARG(str_slice(title, 0, length)));
        body_write_title(&answer->out, answer_style(answer), title);
    }
    budget_spend(&answer->budget, buf_str(&answer->out));
    budget_spend(&answer->budget, str_format(answer->arena, "\n\n%.*s\n", STR_ARG(answer->footer)));
}

Str answer_end(Answer *answer)
{
    buf_truncate(&answer->out, str_trim_end(buf_str(&answer->out), "\n").len);
    buf_add_part(&answer->out, S("\n\n"), answer->footer);
    return buf_str(&answer->out);
}

void answer_add_byline(Answer *answer)
{
    const Document *doc = answer->reading->doc;
    Budget share = {answer->budget.unit, answer->budget.left / BYLINE_SHARE_DIVISOR};
    Str byline = outline_byline(answer->arena, doc, AUTHORS_SHOWN);
    if (budget_cost(&share, byline) > share.left)
        byline = outline_byline(answer->arena, doc, AUTHORS_SHOWN_WHEN_TIGHT);
    share.left *= 2;
    byline = str_trim_end(str_slice(byline, 0, pager_fit_text(byline, &share)), " ");
    budget_spend(&answer->budget, byline);
    buf_add_part(&answer->out, S("\n"), byline);
}

void answer_add(Answer *answer, Str paragraph)
{
    size_t mark = answer->out.len;
    buf_add_part(&answer->out, S("\n\n"), paragraph);
    budget_spend(&answer->budget, str_skip(buf_str(&answer->out), mark));
}

const char *answer_spell(const Answer *answer, const char *name, Str value)
{
    return toolbox_spell(answer->arena, answer->call->toolbox, name, value).ptr;
}

Str answer_continuation(const Answer *answer, Position position)
{
    const StoredParse *parse = &answer->reading->parse;
    Cursor cursor = {parse->fingerprint,  parse->route,    (int)answer->mode,
                     answer->selection,   position,        answer->lang,
                     answer->online_page, answer->against, answer->first_citer};
    return str_format(answer->arena, "Continue with %s",
                      answer_spell(answer, "cursor", cursor_format(answer->arena, &cursor)));
}

static Str more_line(const Answer *answer, size_t tokens, Position position, Str advice)
{
    return str_format(answer->arena, "[About %s tokens are left. %.*s%s]",
                      outline_size(answer->arena, tokens).ptr, STR_ARG(advice),
                      answer_continuation(answer, position).ptr);
}

/* Whoever opens a long document should learn that there are better ways than to page through it. */
static Str advice_on_parts(const Answer *answer, const Flow *flow)
{
    size_t budget = answer->budget.left;
    if (!is_overview(answer) || answer->budget.unit != UNIT_TOKENS || budget < ROOM_FOR_ADVICE ||
        pager_tokens_left(flow, answer->position) < LONG_DOCUMENT_BUDGETS * budget)
        return S("");
    if (!doc_has_headings(answer->reading->doc))
        return S("A query finds passages. ");
    return str_format(answer->arena, "A query finds passages, and %s lists the sections. ",
                      answer_spell(answer, "mode", S("outline")));
}

static bool is_inside(const Flow *flow, Position position)
{
    if (position.item >= flow->count)
        return false;
    Str text = body_shown_text(&flow->items[position.item]);
    return position.offset == 0 || (position.offset < text.len &&
                                    utf8_prefix(text, position.offset).len == position.offset);
}

bool answer_add_flow(Answer *answer, const Flow *flow, Error *err)
{
    if (answer->continues && !is_inside(flow, answer->position))
        return cursor_reject(err);

    /* All of it may fit only because no cursor is needed, so that is tried first. */
    Answer before = *answer;
    BodyStyle style = answer_style(answer);
    if (pager_write(&answer->out, flow, style, &answer->position, &answer->budget))
        return true;
    buf_truncate(&answer->out, before.out.len);
    Position longest = {answer->position.item, MAX(answer->position.offset, (size_t)1000)};
    answer->position = before.position;
    answer->budget = before.budget;
    Str advice = advice_on_parts(answer, flow);
    budget_spend(&answer->budget, S("\n\n"));
    budget_spend(&answer->budget, more_line(answer, INT32_MAX, longest, advice));

    if (!pager_write(&answer->out, flow, style, &answer->position, &answer->budget))
        buf_add_part(
            &answer->out, S("\n\n"),
            more_line(answer, pager_tokens_left(flow, answer->position), answer->position, advice));
    return true;
}

bool answer_add_flow_before(Answer *answer, const Flow *flow, Str closing, Error *err)
{
    budget_spend(&answer->budget, closing);
    if (!answer_add_flow(answer, flow, err))
        return false;
    if (answer->position.item == flow->count)
        answer_add(answer, closing);
    return true;
}

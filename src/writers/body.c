/* One function for each type of block in Markdown; plain text needs only labels and indents. */
#include "writers/body.h"

#include "doc/label.h"
#include "doc/marks.h"
#include "doc/table.h"
#include "doc/work.h"
#include "writers/inline.h"
#include "writers/table.h"

enum {
    DEEPEST_HEADING = 6,
    SHORTEST_FENCE = 3,
    LIST_INDENT = 4,
};

static void write_code(Buf *out, const Block *code)
{
    size_t backticks = inline_longest_backtick_run(code->text) + 1;
    buf_repeat(out, '`', MAX(backticks, (size_t)SHORTEST_FENCE));
    buf_add(out, code->language);
    buf_add_char(out, '\n');
    buf_add(out, str_trim_end(code->text, "\n"));
    buf_add_char(out, '\n');
    buf_repeat(out, '`', MAX(backticks, (size_t)SHORTEST_FENCE));
}

static void write_quote(Buf *out, const Block *quote)
{
    for (Str rest = quote->text; rest.len;) {
        size_t start = quote->text.len - rest.len;
        Str line = str_cut(&rest, '\n');
        buf_add(out, start ? S("\n> ") : S("> "));
        inline_write(out, quote, start, start + line.len, PLACE_LINE_START);
    }
}

static void write_markdown_block(Buf *out, const FlowItem *item)
{
    const Block *block = &item->block;
    switch (block->type) {
    case BLOCK_TABLE:
        table_write_markdown(out, block, item->repeats_head);
        return;
    case BLOCK_CODE:
        write_code(out, block);
        return;
    case BLOCK_QUOTE:
        write_quote(out, block);
        return;
    case BLOCK_IMAGE:
        buf_add_char(out, '!');
        inline_write_link(out, block->text, block->url);
        return;
    case BLOCK_FORMULA:
        if (block->language.len == 0)
            break;
        buf_format(out, "$$%.*s$$", STR_ARG(block->text));
        return;
    case BLOCK_FOOTNOTE:
        buf_add(out, S("[^"));
        inline_write_text(out, block->label.len ? block->label : S("note"), PLACE_MID_LINE);
        buf_add(out, S("]: "));
        break;
    default:
        break;
    }
    inline_write(out, block, 0, body_shown_text(item).len, PLACE_LINE_START);
}

static void write_plain_block(Buf *out, const FlowItem *item)
{
    const Block *block = &item->block;
    if (item->repeats_head && block->whole && block->offset >= table_head_end(block->whole)) {
        Block head = block_slice(out->arena, block->whole, 0, table_head_end(block->whole));
        buf_format(out, "%.*s\n" FLOW_GAP "\n", STR_ARG(block_marked_text(out->arena, &head)));
    }
    FlowItem marked = {.is_focus = item->is_focus, .block = block_with_marks(out->arena, block)};
    Str fence = block->type == BLOCK_FORMULA && block->language.len ? S("$$") : S("");
    buf_add(out, fence);
    buf_add(out, body_shown_text(&marked));
    buf_add(out, fence);
}

static Str clock_time(Arena *arena, int seconds)
{
    int minutes = seconds / 60;
    if (minutes < 60)
        return str_format(arena, "%d:%02d", minutes, seconds % 60);
    return str_format(arena, "%d:%02d:%02d", minutes / 60, minutes % 60, seconds % 60);
}

Str body_place(Arena *arena, const Document *doc, int page, int time)
{
    if (doc->kind == KIND_VIDEO)
        return clock_time(arena, time);
    return page ? str_format(arena, "p. %d", page) : S("");
}

Str body_url_at(Arena *arena, Str video_url, int time)
{
    return str_format(arena, "%.*s&t=%ds", STR_ARG(video_url), time);
}

static void write_time(Buf *out, BodyStyle style, Str video_url, int time)
{
    Str shown = clock_time(out->arena, time);
    if (style == STYLE_TEXT)
        buf_format(out, "[%s]", shown.ptr);
    else
        inline_write_link(out, shown, body_url_at(out->arena, video_url, time));
    buf_add_char(out, ' ');
}

static void write_list_marker(Buf *out, const Block *item)
{
    buf_repeat(out, ' ', (size_t)item->depth * LIST_INDENT);
    if (!ascii_is_digit(str_first(item->label)))
        buf_add(out, S("- "));
    if (item->label.len)
        buf_format(out, "%.*s ", STR_ARG(item->label));
}

/* A block inside a list item is indented to stay there. */
static void indent_from(Buf *out, size_t start, int depth)
{
    Str lines = str_copy(out->arena, str_skip(buf_str(out), start));
    buf_truncate(out, start);
    while (lines.len) {
        Str line = str_cut(&lines, '\n');
        buf_repeat(out, ' ', line.len ? (size_t)depth * LIST_INDENT : 0);
        buf_add(out, line);
        buf_repeat(out, '\n', lines.len > 0);
    }
}

/* Names what `section` must be given to see how it is printed. */
static void write_doubt(Buf *out, const Block *block)
{
    Str name = label_name(out->arena, block);
    buf_add(out, block->type == BLOCK_FORMULA ? S("  ") : S("\n\n"));
    buf_add(out, S("[Unsure: this may be misread"));
    if (name.len)
        buf_format(out, "; \"%.*s\" has its picture", STR_ARG(name));
    else if (block->page)
        buf_format(out, "; \"Page %d\" has its picture", block->page);
    buf_add_char(out, ']');
}

static void write_block(Buf *out, BodyStyle style, const FlowItem *item)
{
    const Block *block = &item->block;
    size_t start = out->len;
    if (item->video_url.len)
        write_time(out, style, item->video_url, block->time);
    if (block->type == BLOCK_LIST_ITEM)
        write_list_marker(out, block);
    if (style == STYLE_TEXT && block->type == BLOCK_FOOTNOTE && block->label.len)
        buf_format(out, "^%.*s ", STR_ARG(block->label));

    if (style == STYLE_TEXT)
        write_plain_block(out, item);
    else
        write_markdown_block(out, item);

    if (block->type == BLOCK_FORMULA && block->label.len)
        buf_format(out, "  %.*s", STR_ARG(block->label));
    if (block->is_unsure)
        write_doubt(out, block);
    if (style == STYLE_MARKDOWN && block->depth && block->type != BLOCK_LIST_ITEM)
        indent_from(out, start, block->depth);
}

static void write_heading(Buf *out, BodyStyle style, int level, Str text)
{
    if (style == STYLE_TEXT) {
        buf_add(out, text);
        return;
    }
    buf_repeat(out, '#', (size_t)MIN(level, DEEPEST_HEADING));
    buf_add_char(out, ' ');
    inline_write_text(out, text, PLACE_MID_LINE);
}

Str body_shown_text(const FlowItem *item)
{
    const Block *block = &item->block;
    bool caption_only = block->type == BLOCK_FIGURE && block->caption_len && !item->is_focus;
    return caption_only ? block_caption(block) : block->text;
}

/* Sections of a source follow one another with nothing added, unless one lacks its last newline. */
static void write_source(Buf *out, BodyState *state, Str source)
{
    if (out->len && (!state->in_source || str_last(buf_str(out)) != '\n'))
        buf_add(out, S("\n\n"));
    buf_add(out, source);
    state->in_source = true;
}

void body_write_item(Buf *out, BodyState *state, const FlowItem *item)
{
    const Block *block = &item->block;
    if (item->is_verbatim) {
        write_source(out, state, block->text);
        return;
    }
    if (state->style == STYLE_TEXT && block->type == BLOCK_IMAGE && block->text.len == 0)
        return;
    bool is_list_item = block->type == BLOCK_LIST_ITEM;
    bool turns_page = block->page && block->page != state->page;
    if (out->len)
        buf_add(out, is_list_item && state->in_list && !turns_page ? S("\n") : S("\n\n"));
    if (turns_page) {
        Str name = pages_name(out->arena, item->page_labels ? item->page_labels : &(Strs){0},
                              block->page, 0);
        buf_format(out, "[%s]\n\n", name.ptr);
        state->page = block->page;
    }
    state->in_list = is_list_item;

    if (item->heading_depth)
        write_heading(out, state->style, item->heading_depth + 1, block->text);
    else
        write_block(out, state->style, item);
}

void body_write_title(Buf *out, BodyStyle style, Str title)
{
    if (title.len)
        write_heading(out, style, 1, title);
}

bool body_is_source(const Document *doc, BodyStyle style)
{
    return doc->kind == KIND_TEXT || (doc->kind == KIND_MARKDOWN && style == STYLE_MARKDOWN);
}

Flow body_flow(Arena *arena, const Document *doc, const Selection *selection, BodyStyle style)
{
    return body_is_source(doc, style) ? flow_from_sources(arena, doc, selection)
                                      : flow_from_selection(arena, doc, selection);
}

Str body_write_document(Arena *arena, const Document *doc, BodyStyle style)
{
    Buf out = buf_new(arena);
    BodyState state = {.style = style};
    if (!body_is_source(doc, style)) {
        body_write_title(&out, style, work_shown_title(arena, &doc->work));
        FlowItem authors = {.block.text = work_authors(arena, &doc->work, SIZE_MAX)};
        if (authors.block.text.len)
            body_write_item(&out, &state, &authors);
    }
    Flow flow = body_flow(arena, doc, &(Selection){0}, style);
    VEC_EACH (const FlowItem, item, &flow)
        body_write_item(&out, &state, item);
    return buf_str(&out);
}

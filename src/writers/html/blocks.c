/* One function for each type of block. A formula is written as its LaTeX, which the browser
 * typesets. */
#include "writers/html/html.h"

#include "doc/names.h"
#include "doc/table.h"
#include "writers/body.h"

#include <math.h>

#define UNSURE_NOTE "<p class=\"doubt\">This may not be what the page shows.</p>"

/* In points: a caption's usual line, and letter. They only size a picture's frame before it is
 * loaded. */
#define CAPTION_LEADING 11.0F
#define CAPTION_LETTER 4.4F
#define PIXELS_A_POINT 1.6F

enum {
    DEEPEST_HEADING = 6,
    DEEPEST_LIST = 4,
};

static void add(HtmlWriter *writer, const char *html)
{
    buf_add(&writer->out, str_from(html));
}

static void write_text(HtmlWriter *writer, const Block *block)
{
    html_write_inline(writer, block, 0, block->text.len);
}

/* `start` is a tag with its attributes, not yet closed. */
static void open_block(HtmlWriter *writer, const char *start, const Block *block)
{
    Box box = block->box;
    add(writer, start);
    if (block->page)
        buf_format(&writer->out, " data-page=\"%d\"", block->page);
    if (block->last_page)
        buf_format(&writer->out, " data-last-page=\"%d\"", block->last_page);
    if (block->page && !box_is_empty(box))
        buf_format(&writer->out, " data-box=\"%.0f %.0f %.0f %.0f\"", (double)box.left,
                   (double)box.top, (double)box.right, (double)box.bottom);
    add(writer, " dir=\"auto\">");
}

static void write_label(HtmlWriter *writer, Str label)
{
    add(writer, "<span class=\"marker\">");
    html_escape(&writer->out, label);
    add(writer, "</span>");
}

static void write_paragraph(HtmlWriter *writer, const Block *block)
{
    const Document *doc = writer->doc;
    open_block(writer,
               block->label.len   ? "<p class=\"statement\""
               : block->continues ? "<p class=\"statement continued\""
                                  : "<p",
               block);
    if (doc->kind == KIND_VIDEO) {
        add(writer, "<a class=\"time\" data-text=\"\" rel=\"noreferrer\" href=\"");
        html_escape(&writer->out,
                    html_safe_url(body_url_at(writer->out.arena, doc->work.url, block->time)));
        buf_format(&writer->out, "\">%.*s</a>",
                   STR_ARG(body_place(writer->out.arena, doc, 0, block->time)));
    }
    size_t named = str_starts(block->text, block->label) ? block->label.len : 0;
    if (named) {
        add(writer, "<strong>");
        html_write_inline(writer, block, 0, named);
        add(writer, "</strong>");
    }
    html_write_inline(writer, block, named, block->text.len);
    add(writer, "</p>\n");
}

static void write_item(HtmlWriter *writer, const Block *block)
{
    open_block(
        writer,
        str_format(writer->out.arena, "<li class=\"depth-%d\"", MIN(block->depth, DEEPEST_LIST))
            .ptr,
        block);
    write_label(writer, block->label.len ? block->label : S("•"));
    write_text(writer, block);
    add(writer, "</li>\n");
}

static void write_formula(HtmlWriter *writer, const Block *block)
{
    open_block(writer,
               str_format(writer->out.arena, "<div class=\"formula%s%s\"",
                          block->is_unsure ? " unsure" : "",
                          block->continues ? " statement continued" : "")
                   .ptr,
               block);
    add(writer, block->language.len ? "<div class=\"math display\">" : "<div>");
    html_escape(&writer->out, block->text);
    add(writer, "</div>");
    write_label(writer, block->label);
    add(writer, "</div>\n");
}

static void write_caption(HtmlWriter *writer, const Block *block)
{
    if (!block->caption_len)
        return;
    add(writer, "<figcaption>");
    html_write_inline(writer, block, 0, block->caption_len);
    add(writer, "</figcaption>");
}

static void write_row(HtmlWriter *writer, const TableRow *row)
{
    const char *tag = row->index < row->table->shape.header_rows ? "th" : "td";
    add(writer, "<tr>");
    for (size_t column = 0; column < row->places.count; column++) {
        const Cell *cell = &row->places.items[column];
        if (!table_cell_starts(row, column))
            continue;
        if (cell->rows > 1 || cell->columns > 1)
            buf_format(&writer->out, "<%s rowspan=\"%zu\" colspan=\"%zu\">", tag, cell->rows,
                       cell->columns);
        else
            buf_format(&writer->out, "<%s>", tag);
        html_write_inline(writer, row->table, cell->start, cell->end);
        buf_format(&writer->out, "</%s>", tag);
    }
    add(writer, "</tr>\n");
}

static void write_table(HtmlWriter *writer, const Block *block)
{
    open_block(writer, "<figure", block);
    write_caption(writer, block);
    add(writer, "<div class=\"scroller\" tabindex=\"0\"><table>");
    for (TableRow row = table_rows(block); table_next_row(writer->out.arena, &row);)
        write_row(writer, &row);
    add(writer, "</table></div>");
    if (table_note_text(block).len) {
        add(writer, "<p class=\"small\">");
        html_write_inline(writer, block, block->text.len - table_note_text(block).len,
                          block->text.len);
        add(writer, "</p>");
    }
    add(writer, "</figure>\n");
}

static void write_figure(HtmlWriter *writer, const Block *block, size_t section, size_t index)
{
    float width = box_width(block->box);
    open_block(writer, "<figure", block);
    if (writer->pictures.len && width > 0) {
        float height = box_height(block->box) -
                       CAPTION_LEADING * ceilf((float)block->caption_len * CAPTION_LETTER / width);
        if (height > CAPTION_LEADING)
            buf_format(&writer->out,
                       "<img loading=\"lazy\" alt=\"\" src=\"%.*s%zu-%zu\" "
                       "style=\"width:%.0fpx;aspect-ratio:%.0f/%.0f\">",
                       STR_ARG(writer->pictures), section, index, (double)(width * PIXELS_A_POINT),
                       (double)width, (double)height);
    }
    write_caption(writer, block);
    add(writer, "</figure>\n");
}

static void write_footnote(HtmlWriter *writer, const Block *block)
{
    Buf start = buf_new(writer->out.arena);
    buf_add(&start, S("<p class=\"footnote\" data-note=\""));
    html_escape(&start, block->label);
    buf_add_char(&start, '"');
    open_block(writer, start.ptr, block);
    write_label(writer, block->label);
    write_text(writer, block);
    add(writer, "</p>\n");
}

/* Loading it would tell another host what is being read. */
static void write_image(HtmlWriter *writer, const Block *block)
{
    add(writer, "<p class=\"small\"><a rel=\"noreferrer\" href=\"");
    html_escape(&writer->out, html_safe_url(block->url));
    add(writer, block->text.len ? "\">Image, not loaded:</a> " : "\">Image, not loaded</a>");
    html_escape(&writer->out, block->text);
    add(writer, "</p>\n");
}

static void write_block(HtmlWriter *writer, const Block *block, size_t section, size_t index)
{
    switch (block->type) {
    case BLOCK_LIST_ITEM:
        write_item(writer, block);
        break;
    case BLOCK_QUOTE:
        open_block(writer, "<blockquote", block);
        write_text(writer, block);
        add(writer, "</blockquote>\n");
        break;
    case BLOCK_CODE: {
        Block code = *block;
        if (!code.spans.count)
            VEC_PUSH(writer->out.arena, &code.spans, (Span){SPAN_CODE, 0, code.text.len});
        open_block(writer, "<pre tabindex=\"0\"", block);
        write_text(writer, &code);
        add(writer, "</pre>\n");
        break;
    }
    case BLOCK_FORMULA:
        write_formula(writer, block);
        break;
    case BLOCK_TABLE:
        write_table(writer, block);
        break;
    case BLOCK_FIGURE:
        write_figure(writer, block, section, index);
        break;
    case BLOCK_FOOTNOTE:
        write_footnote(writer, block);
        break;
    case BLOCK_IMAGE:
        write_image(writer, block);
        break;
    default:
        write_paragraph(writer, block);
    }
    add(writer, block->is_unsure ? UNSURE_NOTE : "");
}

void html_write_abstract(HtmlWriter *writer)
{
    const Document *doc = writer->doc;
    if (!doc->abstract.len)
        return;
    buf_format(&writer->out, "<section class=\"abstract\"><h2 id=\"abstract\">%.*s</h2>",
               STR_ARG(doc_abstract_name(doc)));
    for (Str rest = doc->abstract; rest.len;) {
        Str paragraph = str_cut(&rest, '\n');
        if (!paragraph.len)
            continue;
        open_block(writer, "<p", &(Block){.page = doc->abstract_page});
        html_write_marked(writer, paragraph);
        add(writer, "</p>");
    }
    add(writer, "</section>\n");
}

void html_write_section(HtmlWriter *writer, size_t index)
{
    const Section *section = &writer->doc->sections.items[index];
    int level = MIN(section->depth + 1, DEEPEST_HEADING);
    if (!section_is_untitled(section)) {
        open_block(writer, str_format(writer->out.arena, "<h%d id=\"s%zu\"", level, index).ptr,
                   &(Block){.page = section->page});
        html_write_marked(writer, section_heading(writer->out.arena, section));
        buf_format(&writer->out, "</h%d>\n", level);
    }
    bool in_list = false;
    for (size_t i = 0; i < section->blocks.count; i++) {
        const Block *block = &section->blocks.items[i];
        if (in_list != (block->type == BLOCK_LIST_ITEM))
            add(writer, in_list ? "</ul>" : "<ul>");
        in_list = block->type == BLOCK_LIST_ITEM;
        write_block(writer, block, index, i);
    }
    add(writer, in_list ? "</ul>" : "");
}

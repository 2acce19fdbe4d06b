/* Takes figures, tables and algorithms out of the text, a page at a time: captions.c finds the
 * captions, figures.c and tables.c what belongs to each, and layout/tables/grid.c the cells. */
#include "layout/steps.h"

#include "layout/floats/regions.h"
#include "layout/lines/baselines.h"
#include "layout/placed.h"
#include "layout/tables/grid.h"

#include <math.h>

enum {
    MAX_TABLE_OPENINGS = 16, /* rules on a page that are tried as the top of a table */
    MAX_INDENT = 40,
};

static const float CODE_SPACE = 0.55F; /* the ems of indent that one space stands for */
static const float TABLE_WIDTH = 0.4F; /* without a caption, the least share of a column */

static LineList claim(const Sheet *sheet, const SheetMarks *marks)
{
    LineList lines = {0};
    for (size_t i = 0; i < marks->count; i++) {
        SheetMark *mark = marks->items[i];
        mark->wall = mark->wall == WALL_CAPTION ? WALL_CAPTION : WALL_CLAIMED;
        if (mark->kind != MARK_TEXT)
            continue;
        mark->source->role = LINE_FLOAT;
        VEC_PUSH(sheet->layout->arena, &lines, mark->source);
    }
    return lines;
}

static void write_words(const SheetMarks *marks, Buf *out)
{
    for (size_t i = 0; i < marks->count; i++)
        if (marks->items[i]->kind == MARK_TEXT)
            buf_add_part(out, S("\n"), marks->items[i]->line->text);
}

/* Keeps the indents, which after a line's number are gaps. */
static Str write_code(const Sheet *sheet, const SheetMarks *marks)
{
    Lines lines = baselines_read(sheet, marks);
    float margin = sheet->width;
    VEC_EACH (const Line, line, &lines)
        margin = MIN(margin, line->box.left);
    Buf out = buf_new(sheet->layout->arena);
    VEC_EACH (const Line, line, &lines) {
        const Word *words = line->words.items;
        Str text = line->text;
        size_t column = 0, first = 0;
        buf_repeat(&out, '\n', out.len > 0);
        if (line->words.count > 1 && words[0].letters == 0 && words[1].script == SCRIPT_NONE &&
            ascii_is_digit(str_first(words[0].printed->text))) {
            buf_format(&out, "%.*s ", STR_ARG(words[0].printed->text));
            column = words[0].printed->text.len + 1;
            first++;
            text = str_skip(text, words[first].start - (words[first].formula != NULL));
        }
        float indent = (words[first].printed->box.left - margin) / (CODE_SPACE * line->style.size);
        size_t wanted = indent > 0 ? (size_t)lroundf(MIN(indent, (float)MAX_INDENT)) : 0;
        buf_repeat(&out, ' ', wanted - MIN(wanted, column));
        buf_add(&out, text);
    }
    return buf_str(&out);
}

/* The notes become a last row of one cell. */
static Box write_table(const Sheet *sheet, const SheetMarks *marks, Buf *out)
{
    table_grid_write(sheet, marks, out);
    SheetMarks notes = tables_notes(sheet, marks);
    LineList lines = claim(sheet, &notes);
    if (lines.count > 0)
        buf_add_part(out, S("\n"),
                     placed_from_lines(sheet->layout, BLOCK_PARAGRAPH, &lines).block.text);
    return marks_bounds(&notes);
}

/* Code follows its caption directly, wherever that is printed. */
static void add_code(const Sheet *sheet, const SheetMarks *marks, const LineList *lines)
{
    Layout *layout = sheet->layout;
    PlacedBlock code = placed_from_lines(layout, BLOCK_CODE, lines);
    code.block.text = write_code(sheet, marks);
    code.block.box = sheet_to_page(sheet, marks_bounds(marks));
    code.block.continues = true;
    code.origins.count = 1;
    size_t *caption = &VEC_LAST(&layout->blocks)->line;
    if (code.line < *caption) {
        size_t later = *caption;
        *caption = code.line;
        code.line = later;
    }
    VEC_PUSH(layout->arena, &layout->blocks, code);
}

static SheetMarks find_region(const Sheet *sheet, const Caption *caption)
{
    SheetMarks marks = {0};
    if (caption->label.kind == LABEL_CODE)
        marks = tables_code_region(sheet, caption);
    if (caption->label.kind == LABEL_TABLE)
        marks = tables_region(sheet, caption);
    return marks.count > 0 ? marks : figures_region(sheet, caption);
}

static void add_float(const Sheet *sheet, const Caption *caption)
{
    Layout *layout = sheet->layout;
    LabelKind kind = caption->label.kind;
    SheetMarks marks = find_region(sheet, caption);
    if (marks.count == 0 && caption->doubtful)
        return;
    LineList title = claim(sheet, &caption->lines), content = claim(sheet, &marks);
    PlacedBlock placed =
        placed_from_lines(layout, kind == LABEL_TABLE ? BLOCK_TABLE : BLOCK_FIGURE, &title);
    Box box = box_union(caption->box, marks_bounds(&marks));
    Buf text = buf_new(layout->arena);
    buf_add(&text, placed.block.text);
    placed.block.caption_len = text.len;
    if (kind == LABEL_FIGURE) {
        write_words(&marks, &text);
        box = box_union(box, figures_frame(sheet, caption, &marks));
    } else if (kind == LABEL_TABLE && marks.count > 0) {
        box = box_union(box, write_table(sheet, &marks, &text));
    }
    placed.block.text = buf_str(&text);
    placed.block.label = caption->label.text;
    /* A caption alone does not tell where its float is. */
    placed.block.box = marks.count > 0 ? sheet_to_page(sheet, box) : (Box){0};
    VEC_PUSH(layout->arena, &layout->blocks, placed);
    if (kind == LABEL_CODE && content.count > 0)
        add_code(sheet, &marks, &content);
}

static void add_uncaptioned_tables(const Sheet *sheet)
{
    Layout *layout = sheet->layout;
    for (size_t i = 0, tried = 0; i < sheet->marks.count && tried < MAX_TABLE_OPENINGS; i++) {
        const SheetMark *mark = sheet->marks.items[i];
        if (mark->kind != MARK_RULE || mark->wall ||
            box_width(mark->box) < TABLE_WIDTH * layout->body.column_width)
            continue;
        tried++;
        SheetMarks marks = tables_uncaptioned(sheet, i);
        LineList lines = claim(sheet, &marks);
        if (lines.count == 0)
            continue;
        PlacedBlock placed = placed_from_lines(layout, BLOCK_TABLE, &lines);
        Buf text = buf_new(layout->arena);
        placed.block.box = box_union(marks_bounds(&marks), write_table(sheet, &marks, &text));
        placed.block.text = buf_str(&text);
        placed.origins.count = 1;
        VEC_PUSH(layout->arena, &layout->blocks, placed);
    }
}

static bool has_label(const Layout *layout, size_t first, size_t end, PdfDirection direction)
{
    for (const Line *line = &layout->lines.items[first]; first < end; first++, line++)
        if (line->direction == direction && captions_label(layout, line).text.len)
            return true;
    return false;
}

static void search_page(Layout *layout, size_t first, size_t end, PdfDirection direction)
{
    /* Rules on the first page frame its front matter. */
    int page = layout->lines.items[first].page;
    bool ruled = direction == PDF_RIGHTWARD && page > 1 &&
                 layout->pdf->pages.items[page - 1].rules.count > 2;
    if (!ruled && !has_label(layout, first, end, direction))
        return;
    Sheet sheet = sheet_read(layout, first, end, direction);
    Captions captions = captions_find(&sheet);
    /* Tables have the surer bounds, so they go first. */
    VEC_EACH (const Caption, caption, &captions)
        if (caption->label.kind != LABEL_FIGURE)
            add_float(&sheet, caption);
    VEC_EACH (const Caption, caption, &captions)
        if (caption->label.kind == LABEL_FIGURE)
            add_float(&sheet, caption);
    if (ruled)
        add_uncaptioned_tables(&sheet);
}

void floats_find(Layout *layout)
{
    const Lines *lines = &layout->lines;
    for (size_t first = 0, end = 0; first < lines->count; first = end) {
        end = lines_page_end(lines, first);
        search_page(layout, first, end, PDF_UPWARD);
        search_page(layout, first, end, PDF_DOWNWARD);
        search_page(layout, first, end, PDF_RIGHTWARD);
    }
}

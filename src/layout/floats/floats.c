/* Takes figures, tables and algorithms out of the text, a page at a time: captions.c finds the
 * captions, figures.c and layout/tables what belongs to each. */
#include "layout/steps.h"

#include "layout/floats/regions.h"
#include "layout/lines/baselines.h"
#include "layout/placed.h"
#include "layout/tables/tables.h"

#include <math.h>

enum {
    MAX_INDENT = 40,
    MIN_TURNED_LINES = 20, /* fewer are the labels of charts */
};

static const float CODE_SPACE = 0.55F; /* the ems of indent that one space stands for */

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

static void add_table(const Sheet *sheet, const Caption *caption, const SheetMarks *marks,
                      TableParts *tables)
{
    LineList title = sheet_claim(sheet, &caption->lines);
    PlacedBlock placed = placed_from_lines(sheet->layout, BLOCK_TABLE, &title);
    placed.block.label = caption->label.text;
    placed.block.box = marks->count > 0 ? sheet_to_page(sheet, caption->box) : (Box){0};
    VEC_PUSH(sheet->layout->arena, tables, table_parts_read(sheet, marks, placed, NULL));
}

static void add_float(const Sheet *sheet, const Caption *caption, TableParts *tables)
{
    Layout *layout = sheet->layout;
    LabelKind kind = caption->label.kind;
    SheetMarks marks = find_region(sheet, caption);
    if (marks.count == 0 && caption->doubtful)
        return;
    if (kind == LABEL_TABLE) {
        add_table(sheet, caption, &marks, tables);
        return;
    }
    LineList title = sheet_claim(sheet, &caption->lines), content = sheet_claim(sheet, &marks);
    PlacedBlock placed = placed_from_lines(layout, BLOCK_FIGURE, &title);
    Box box = box_union(caption->box, marks_bounds(&marks));
    Buf text = buf_new(layout->arena);
    buf_add(&text, placed.block.text);
    placed.block.caption_len = text.len;
    if (kind == LABEL_FIGURE) {
        write_words(&marks, &text);
        box = box_union(box, figures_frame(sheet, caption, &marks));
    }
    placed.block.text = buf_str(&text);
    placed.block.label = caption->label.text;
    /* A caption alone does not tell where its float is. */
    placed.block.box = marks.count > 0 ? sheet_to_page(sheet, box) : (Box){0};
    VEC_PUSH(layout->arena, &layout->blocks, placed);
    if (kind == LABEL_CODE && content.count > 0)
        add_code(sheet, &marks, &content);
}

/* A page with no caption, no rules and no rows has no floats. */
static bool may_have_floats(const Layout *layout, size_t first, size_t end, PdfDirection direction)
{
    size_t lines = 0, rows = 0;
    for (const Line *line = &layout->lines.items[first]; first < end; first++, line++) {
        if (line->direction != direction)
            continue;
        if (captions_label(layout, line).text.len)
            return true;
        lines++;
        rows += line->cells > 1 || !line_is_prose(line);
    }
    return rows > 0 && (direction == PDF_RIGHTWARD || lines > MIN_TURNED_LINES);
}

static void search_page(Layout *layout, size_t first, size_t end, PdfDirection direction,
                        TableParts *tables)
{
    if (!may_have_floats(layout, first, end, direction))
        return;
    Sheet sheet = sheet_read(layout, first, end, direction);
    Captions captions = captions_find(&sheet);
    table_parts_continue(&sheet, tables, sheet.page - 1);
    /* Tables have the surer bounds, so they go first. */
    VEC_EACH (const Caption, caption, &captions)
        if (caption->label.kind != LABEL_FIGURE)
            add_float(&sheet, caption, tables);
    table_parts_continue(&sheet, tables, sheet.page);
    VEC_EACH (const Caption, caption, &captions)
        if (caption->label.kind == LABEL_FIGURE)
            add_float(&sheet, caption, tables);
    /* The rules and columns of a paper's first page arrange its front matter. */
    if (layout->genre != GENRE_PAPER || sheet.page > layout_title_page(layout))
        tables_search(&sheet, tables);
}

void floats_find(Layout *layout)
{
    const Lines *lines = &layout->lines;
    TableParts tables = {0};
    for (size_t first = 0, end = 0; first < lines->count; first = end) {
        end = lines_page_end(lines, first);
        search_page(layout, first, end, PDF_UPWARD, &tables);
        search_page(layout, first, end, PDF_DOWNWARD, &tables);
        search_page(layout, first, end, PDF_RIGHTWARD, &tables);
    }
    table_parts_join(layout, &tables);
}

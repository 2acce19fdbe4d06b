/* Splits a list that has no numbers by its shape. Most lists hang: an entry's first row stands out
 * from the others, always by the same step. Some leave only space between entries. Where the page
 * shows neither, as at the top of a column, the wording decides. */
#include "layout/bibliography/bibliography.h"

#include "base/utf8.h"
#include "layout/measures.h"

#include <math.h>

enum {
    SAMPLE_ROWS = 40,          /* from the start of the list, where it is surely the list */
    MAX_MARGINS = 8,           /* that are remembered */
    STEPS_IN_HANGING_LIST = 6, /* at least one row in this many steps in or out */
};

/* In ems. */
static const float ALIGNED = 0.25F;
static const float MIN_HANG = 0.4F;
static const float MAX_HANG = 9.0F;
static const float ENTRY_SPACE = 0.15F; /* more than the leading */
static const float BREAK_SPACE = 0.9F;  /* more than the space between entries */
static const float STRAY_DROP = 2.2F;
static const float SHORT_ROW_SLACK = 4.0F;

typedef struct {
    float hang;       /* from an entry's first row to its others; 0 if they are aligned */
    float leading;    /* between the rows of an entry */
    float entry_drop; /* between entries */
    bool keyed;
} Shape;

/* First rows of entries in recent columns, which show where the margins are. */
typedef struct {
    const ListRow *rows[MAX_MARGINS];
    size_t count;
} ListMargins;

static bool is_near(float a, float b)
{
    return fabsf(a - b) < ALIGNED;
}

/* The commonest step, signed as it first occurs, since the first row opens an entry. */
static float measure_hang(const float *shifts, size_t count)
{
    float hang = 0;
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        float step = fabsf(shifts[i]);
        size_t alike = 0;
        for (size_t j = 0; j < count; j++)
            alike += is_near(fabsf(shifts[j]), step);
        if (step > MIN_HANG && step < MAX_HANG && alike > most) {
            most = alike;
            hang = shifts[i];
        }
    }
    return hang > 0 || most * STEPS_IN_HANGING_LIST >= count ? hang : 0;
}

static Shape measure_shape(const ListRows *rows)
{
    float shifts[SAMPLE_ROWS], drops[SAMPLE_ROWS];
    size_t count = 0;
    for (size_t i = 1; i < MIN(rows->count, (size_t)SAMPLE_ROWS); i++) {
        const ListRow *row = &rows->items[i];
        if (row_is_under(row, row - 1)) {
            shifts[count] = row_shift(row, row - 1);
            drops[count++] = row_drop(row, row - 1);
        }
    }
    Shape shape = {.keyed = rows->items[0].label.form == LABEL_KEY};
    if (count == 0)
        return shape;
    measures_sort(drops, count);
    shape.hang = measure_hang(shifts, count);
    shape.leading = drops[count / 5];
    shape.entry_drop = drops[count - 1 - count / 7];
    return shape;
}

/* The index after the rows that go down one column from `first`. */
static size_t column_end(const ListRows *rows, size_t first)
{
    size_t end = first + 1;
    while (end < rows->count && row_is_under(&rows->items[end], &rows->items[end - 1]))
        end++;
    return end;
}

/* A row of this column, or failing that of an earlier one, that is at the margin of first rows. */
static const ListRow *find_margin(const ListRow *first, const ListRow *end, float hang,
                                  ListMargins *margins)
{
    for (const ListRow *row = first + 1; row < end; row++) {
        float shift = row_shift(row, row - 1);
        if (is_near(shift, hang) || is_near(shift, -hang))
            return margins->rows[margins->count++ % MAX_MARGINS] =
                       is_near(shift, hang) ? row - 1 : row;
    }
    for (size_t i = 0; i < MIN(margins->count, (size_t)MAX_MARGINS); i++) {
        float shift = row_shift(end - 1, margins->rows[i]);
        if (is_near(shift, 0) || is_near(shift, hang))
            return margins->rows[i];
    }
    return NULL;
}

static bool stops_short(const ListRow *row)
{
    const Line *line = row->last;
    return line->column.right - line->box.right > SHORT_ROW_SLACK * line->style.size;
}

static bool reads_as_opening(Arena *arena, const Draft *draft, const ListRow *row)
{
    const ListRow *above = VEC_LAST(&draft->rows);
    if (row_breaks_off(above))
        return false;
    if (!entry_opens_with_author(arena, row->first->text))
        return stops_short(above) && line_ends_sentence(above->last) &&
               rune_is_upper(utf8_first(row->first->text));
    /* An entry's own authors may go on over several rows, but they end before its year. */
    return stops_short(above) || entry_is_dated(arena, above->last->text) ||
           (draft->rows.count > 1 && entry_is_dated(arena, above[-1].last->text)) ||
           entry_is_dated(arena, draft->rows.items[0].last->text);
}

static bool is_set_apart(const Shape *shape, const ListRow *row, const ListRow *above)
{
    return row_is_under(row, above) && row_drop(row, above) > shape->entry_drop + BREAK_SPACE;
}

static bool opens_entry(Arena *arena, const Shape *shape, const ListRow *margin, const Draft *draft,
                        const ListRow *row)
{
    const ListRow *above = row - 1;
    if (is_set_apart(shape, row, above))
        return true;
    if (shape->keyed && row->label.form != LABEL_KEY && row_is_under(row, above))
        return false;
    if (margin && is_near(row_shift(row, margin), shape->hang))
        return false;
    if (margin && (is_near(row_shift(row, margin), 0) || !row_is_under(row, above)))
        return true;
    if (shape->keyed)
        return row->label.form == LABEL_KEY;
    if (shape->entry_drop > shape->leading + ENTRY_SPACE && row_is_under(row, above))
        return row_drop(row, above) > (shape->leading + shape->entry_drop) / 2;
    return reads_as_opening(arena, draft, row);
}

/* Digits far from the row before are a page's number, not the end of an entry. */
static bool is_stray_number(const ListRow *row, const ListRow *above)
{
    return str_trim_any(row->main->text, "0123456789").len == 0 &&
           (!row_is_under(row, above) || row_drop(row, above) > STRAY_DROP);
}

static ListRows collect_rows(const Layout *layout, size_t *next)
{
    ListRows rows = {0};
    ListRow row;
    while (row_read(layout, next, &row))
        if (rows.count == 0 ||
            (row_fits(&row, rows.items) && !is_stray_number(&row, VEC_LAST(&rows))))
            VEC_PUSH(layout->arena, &rows, row);
    return rows;
}

Drafts drafts_by_shape(const Layout *layout, size_t *next)
{
    Arena *arena = layout->arena;
    Drafts drafts = {0};
    ListRows rows = collect_rows(layout, next);
    if (rows.count == 0)
        return drafts;
    Shape shape = measure_shape(&rows);
    ListMargins margins = {0};
    const ListRow *margin = NULL;
    for (size_t i = 0, end = 0; i < rows.count; i++) {
        const ListRow *row = &rows.items[i];
        bool tops_column = i == end;
        if (tops_column) {
            end = column_end(&rows, i);
            margin =
                shape.hang != 0 ? find_margin(row, rows.items + end, shape.hang, &margins) : NULL;
        }
        if (i == 0 || opens_entry(arena, &shape, margin, VEC_LAST(&drafts), row))
            VEC_PUSH(
                arena, &drafts,
                (Draft){.detached = i > 0 && (tops_column || is_set_apart(&shape, row, row - 1))});
        VEC_PUSH(arena, &VEC_LAST(&drafts)->rows, *row);
    }
    return drafts;
}

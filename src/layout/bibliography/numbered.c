/* Splits a numbered list. An entry starts at the row that bears the next number, and takes the rows
 * close under it. Whatever else lies between two entries is passed over, except for the rest of an
 * entry that was cut by the end of its column. */
#include "layout/bibliography/bibliography.h"

#include <math.h>

enum {
    MAX_NUMBERS_SKIPPED = 2,
    MAX_ROWS_PASSED = 150, /* a page of floats */
};

/* In ems. */
static const float CLOSE_DROP = 1.75F;
static const float WIDEST_DROP = 3.2F; /* double spacing */
static const float DROP_TOLERANCE = 0.3F;
static const float ALIGNED = 0.4F;
static const float LABEL_PLAY = 1.3F; /* labels may be flush right */
static const float FULL_ROW_SLACK = 6.0F;

typedef struct {
    const Layout *layout;
    Drafts drafts;
    ListRow opening; /* the row with the latest label */
    ListRow last;    /* the latest row that was taken */
    float hang;      /* from a label to the rows under it, as last seen */
    float drop;      /* between the rows of an entry, as last seen */
    ListRows strays; /* the latest block of rows that were passed over */
    bool has_passed_block;
} Splitter;

/* A volume or page number may open a row too, but not at the margin. */
static bool is_next_label(const Splitter *splitter, const ListRow *row)
{
    const EntryLabel *label = &row->label, *latest = &splitter->opening.label;
    int skipped = label->number - latest->number - 1;
    bool is_misread = label->form == LABEL_ENCLOSED && latest->form == LABEL_BRACKETED &&
                      (row->first->words.items->printed->traits & PDF_OCR);
    if ((label->form != latest->form && !is_misread) || skipped < 0 ||
        skipped > MAX_NUMBERS_SKIPPED)
        return false;
    if (label->form == LABEL_BRACKETED)
        return true;
    if (!row_is_under(row, &splitter->opening))
        return row->main->letters > 0;
    float shift = row_shift(row, &splitter->opening);
    return splitter->hang > ALIGNED ? shift < splitter->hang - ALIGNED
                                    : shift < LABEL_PLAY && row->main->letters > 0;
}

static bool is_close_under(const Splitter *splitter, const ListRow *row, const ListRow *above)
{
    float limit =
        splitter->drop > 0 ? MAX(splitter->drop + DROP_TOLERANCE, CLOSE_DROP) : WIDEST_DROP;
    return row_is_under(row, above) && row_drop(row, above) < limit;
}

static bool continues_entry(const Splitter *splitter, const ListRow *row)
{
    if (splitter->strays.count > 0 || !is_close_under(splitter, row, &splitter->last))
        return false;
    if (entry_is_notice(splitter->layout->arena, row->first->text) &&
        row_drop(row, &splitter->last) > splitter->drop + DROP_TOLERANCE)
        return false;
    /* Text that returns to the margin of a hanging list is no part of it. */
    return splitter->hang < LABEL_PLAY || !row_is_under(row, &splitter->opening) ||
           row_shift(row, &splitter->opening) > ALIGNED || row_breaks_off(&splitter->last);
}

static void take(Splitter *splitter, const ListRow *row)
{
    VEC_PUSH(splitter->layout->arena, &VEC_LAST(&splitter->drafts)->rows, *row);
    splitter->last = *row;
}

static void take_continuation(Splitter *splitter, const ListRow *row)
{
    if (splitter->last.first == splitter->opening.first) {
        splitter->hang = row_shift(row, &splitter->opening);
        splitter->drop = row_drop(row, &splitter->opening);
    }
    take(splitter, row);
}

static bool looks_unfinished(const Splitter *splitter)
{
    const Line *line = splitter->last.last;
    bool full = line->column.right - line->box.right < FULL_ROW_SLACK * line->style.size;
    bool stop_is_usual = splitter->drafts.count > 1 &&
                         line_ends_sentence(VEC_LAST(&VEC_LAST(&splitter->drafts)[-1].rows)->last);
    bool lacks_stop =
        (full || stop_is_usual) && !line_ends_sentence(line) && !str_contains(line->text, S("://"));
    return row_breaks_off(&splitter->last) || lacks_stop;
}

/* Whether the rows passed over last are the rest of the entry. `next` opens the next, if any. */
static bool strays_end_entry(const Splitter *splitter, const ListRow *next)
{
    const ListRow *first = splitter->strays.items, *last = VEC_LAST(&splitter->strays);
    if (names_is_caption(first->first->text))
        return false;
    if (next && row_is_under(next, last) && row_drop(next, last) < WIDEST_DROP)
        return row_breaks_off(&splitter->last) ||
               (splitter->drop == 0 && row_shift(last, next) > 0) ||
               fabsf(row_shift(last, next) - splitter->hang) < LABEL_PLAY;
    return !splitter->has_passed_block && !row_is_under(first, &splitter->last) &&
           looks_unfinished(splitter);
}

static void settle_strays(Splitter *splitter, const ListRow *next)
{
    if (splitter->strays.count == 0)
        return;
    splitter->has_passed_block = !strays_end_entry(splitter, next);
    for (size_t i = 0; i < splitter->strays.count && !splitter->has_passed_block; i++)
        take(splitter, &splitter->strays.items[i]);
    splitter->strays.count = 0;
}

static void pass_over(Splitter *splitter, const ListRow *row)
{
    if (splitter->strays.count > 0 && !is_close_under(splitter, row, VEC_LAST(&splitter->strays)))
        settle_strays(splitter, NULL);
    VEC_PUSH(splitter->layout->arena, &splitter->strays, *row);
}

static void open_entry(Splitter *splitter, const ListRow *row)
{
    settle_strays(splitter, row);
    VEC_PUSH(splitter->layout->arena, &splitter->drafts,
             (Draft){.detached = splitter->has_passed_block});
    splitter->has_passed_block = false;
    LabelForm form = splitter->opening.label.form;
    splitter->opening = *row;
    splitter->opening.label.form = form ? form : row->label.form;
    take(splitter, row);
}

static bool starts_anew(const Splitter *splitter, const ListRow *row)
{
    return row->label.form == splitter->opening.label.form && row->label.number == 1 &&
           (row->label.form == LABEL_BRACKETED || !continues_entry(splitter, row));
}

Drafts drafts_by_number(const Layout *layout, size_t *next, EntryLabel first)
{
    Splitter splitter = {.layout = layout};
    ListRow model, row;
    if (!row_read(layout, next, &model))
        return splitter.drafts;
    model.label = first;
    open_entry(&splitter, &model);
    size_t at = *next;
    for (size_t passed = 0; passed < MAX_ROWS_PASSED && row_read(layout, &at, &row); passed++) {
        bool fits = row_fits(&row, &model);
        if (fits && starts_anew(&splitter, &row))
            break;
        if (is_next_label(&splitter, &row) && (fits || row.label.form == LABEL_BRACKETED)) {
            open_entry(&splitter, &row);
            model = row.main->letters > model.main->letters ? row : model;
            passed = 0;
        } else if (fits && continues_entry(&splitter, &row)) {
            take_continuation(&splitter, &row);
        } else if (fits) {
            pass_over(&splitter, &row);
        }
    }
    settle_strays(&splitter, NULL);
    *next = (size_t)(splitter.last.last - layout->lines.items) + 1;
    return splitter.drafts;
}

/* A bibliography is read row by row, since a label or a widely spaced word may be a line of its
 * own. These are the measures that both ways of splitting take of a row. */
#include "layout/bibliography/bibliography.h"

#include "base/utf8.h"

#include <math.h>

enum {
    MAX_LABEL_DIGITS = 4,
    MAX_KEY_BYTES = 70,
    FEW_LETTERS = 12, /* too few to show a row's size: the rest may be digits or small capitals */
};

static const float SIZE_TOLERANCE = 0.07F;  /* a share of the size */
static const float LOOSE_TOLERANCE = 0.25F; /* the same, for URLs and rows of few letters */

static const struct {
    Str open, close;
    LabelForm form;
} NUMBER_FORMS[] = {
    {STR_INIT("["), STR_INIT("]."), LABEL_BRACKETED},
    {STR_INIT("["), STR_INIT("]"), LABEL_BRACKETED},
    {STR_INIT("［"), STR_INIT("］"), LABEL_BRACKETED},
    {STR_INIT("^{["), STR_INIT("]}"), LABEL_BRACKETED},
    {STR_INIT("("), STR_INIT(")"), LABEL_ENCLOSED},
    {STR_INIT(""), STR_INIT("."), LABEL_DOTTED},
    {STR_INIT(""), STR_INIT(" ."), LABEL_DOTTED},
    {STR_INIT(""), STR_INIT(")"), LABEL_DOTTED},
    {STR_INIT("^{"), STR_INIT(".}"), LABEL_DOTTED},
    {STR_INIT("^{"), STR_INIT(")}"), LABEL_DOTTED},
    {STR_INIT("^{"), STR_INIT("}"), LABEL_BARE},
    {STR_INIT("^"), STR_INIT(""), LABEL_BARE},
    {STR_INIT(""), STR_INIT(""), LABEL_BARE},
};

/* "12", or a supplement's "S12". */
static EntryLabel take_number(Str *text)
{
    size_t start = str_first(*text) == 'S' || str_first(*text) == 'R', end = start;
    int number = 0;
    for (; end < text->len && end - start < MAX_LABEL_DIGITS && ascii_is_digit(text->ptr[end]);
         end++)
        number = 10 * number + (text->ptr[end] - '0');
    EntryLabel label = {.text = str_slice(*text, 0, end), .number = number};
    *text = str_skip(*text, end);
    return label;
}

static EntryLabel read_key(Str text)
{
    size_t close = str_find(str_slice(text, 0, MAX_KEY_BYTES), S("]"));
    if (str_first(text) != '[' || close == STR_NOT_FOUND || close < 2)
        return (EntryLabel){0};
    return (EntryLabel){LABEL_KEY, str_trim(str_slice(text, 1, close)), 0, close + 1};
}

/* "12.5" and "12-19" open with no label, but "12. 3M Company" does. */
static bool may_follow_label(LabelForm form, Str rest)
{
    if (form == LABEL_BRACKETED || rest.len == 0 || str_first(rest) == ' ')
        return true;
    return rune_is_letter(utf8_first(rest)) && !rune_is_lower(utf8_first(rest));
}

EntryLabel entry_label_read(Str text)
{
    for (size_t i = 0; i < COUNT_OF(NUMBER_FORMS); i++) {
        Str rest = text;
        if (!str_take_prefix(&rest, NUMBER_FORMS[i].open))
            continue;
        EntryLabel label = take_number(&rest);
        label.form = NUMBER_FORMS[i].form;
        if (label.number > 0 && str_take_prefix(&rest, NUMBER_FORMS[i].close) &&
            may_follow_label(label.form, rest)) {
            label.len = text.len - rest.len;
            return label;
        }
    }
    return read_key(text);
}

static bool stands_beside(const Line *line, const Line *before)
{
    return line->role == LINE_TEXT && lines_share_row(line, before) &&
           box_overlap_x(line->column, before->column) > 0;
}

bool row_read(const Layout *layout, size_t *next, ListRow *row)
{
    const Line *lines = layout->lines.items;
    size_t at = *next;
    while (at < layout->lines.count && lines[at].role != LINE_TEXT &&
           lines[at].role != LINE_HEADING)
        at++;
    *next = at;
    if (at == layout->lines.count || lines[at].role == LINE_HEADING)
        return false;
    *row = (ListRow){&lines[at], &lines[at], &lines[at], entry_label_read(line_rest(&lines[at]))};
    for (at++; at < layout->lines.count && stands_beside(&lines[at], row->last); at++) {
        row->last = &lines[at];
        if (row->last->letters > row->main->letters)
            row->main = row->last;
    }
    *next = at;
    return true;
}

bool row_fits(const ListRow *row, const ListRow *model)
{
    const Line *line = row->main;
    bool loose = line->letters < FEW_LETTERS || line->style.monospaced || line->style.capitals ||
                 model->main->style.capitals || line->style.font != model->main->style.font;
    float size = model->main->style.size;
    return line->direction == PDF_RIGHTWARD &&
           fabsf(line->style.size - size) <= (loose ? LOOSE_TOLERANCE : SIZE_TOLERANCE) * size;
}

bool row_is_under(const ListRow *row, const ListRow *above)
{
    return line_is_under(row->main, above->main);
}

float row_drop(const ListRow *row, const ListRow *above)
{
    return (row->main->baseline - above->main->baseline) / MAX(above->main->style.size, 1);
}

float row_shift(const ListRow *row, const ListRow *above)
{
    return (row->first->box.left - above->first->box.left) / MAX(above->main->style.size, 1);
}

bool row_breaks_off(const ListRow *row)
{
    Rune last = utf8_last(row->last->text);
    return last == ',' || last == ';' || last == ':' || last == '-' || last == U'–' ||
           last == '&' || str_ends(row->last->text, S(" and"));
}

/* Paired units become revisions. A section whose heading and most of whose text are new is one
 * revision, and its sentences are not listed. */
#include "distill/diff/units.h"

#include "base/utf8.h"
#include "doc/names.h"

enum {
    CELL_NAME_BYTES = 60
};

typedef struct {
    Arena *arena;
    Revisions of_kind[DIFF_KIND_COUNT];
} Report;

static void report(Report *out, const DiffUnit *unit, Revision revision)
{
    revision.place = revision.place.len ? revision.place : unit->place;
    revision.section = unit->section ? section_heading(out->arena, unit->section) : unit->place;
    revision.page = block_page_at(unit->block, unit->start);
    VEC_PUSH(out->arena, &out->of_kind[revision.kind], revision);
}

static Revision whole_change(Arena *arena, DiffKind kind, Str before, Str after)
{
    Revision revision = {kind};
    VEC_PUSH(arena, &revision.pieces, (DiffPiece){true, before, after});
    return revision;
}

static Str text_of(Arena *arena, const DiffUnit *unit)
{
    Str text = units_text(arena, unit->block, unit->start, unit->end);
    return unit->type == DIFF_DISPLAY && unit->block->language.len
               ? str_format(arena, "$%.*s$", STR_ARG(text))
               : text;
}

/* Its `places` are empty for a table's note. */
static TableRow row_of(Arena *arena, const DiffUnit *unit)
{
    TableRow row = table_rows(unit->block);
    while (table_next_row(arena, &row))
        if (row.start == unit->start)
            return row;
    return (TableRow){0};
}

static Str cell_text(Arena *arena, const TableRow *row, size_t column)
{
    return units_text(arena, row->table, row->places.items[column].start,
                      row->places.items[column].end);
}

static Str cell_key(Arena *arena, const TableRow *row, size_t column)
{
    DiffWords words = units_words(arena, row->table, row->places.items[column].start,
                                  row->places.items[column].end);
    return units_key(arena, &words, 0, words.count);
}

static Str cell_place(Arena *arena, const DiffUnit *unit, const TableRow *row, size_t column)
{
    Buf head = buf_new(arena), place = buf_new(arena);
    for (TableRow above = table_rows(unit->block);
         table_next_row(arena, &above) && above.end <= table_head_end(unit->block);)
        if (column < above.places.count && above.places.items[column].row == above.index)
            buf_add_part(&head, S(" "), cell_text(arena, &above, column));
    Str name = column ? cell_text(arena, row, 0) : S("");
    buf_add(&place, unit->place);
    if (name.len)
        buf_format(&place, ", row “%.*s”", STR_ARG(utf8_prefix(name, CELL_NAME_BYTES)));
    else
        buf_format(&place, ", row %zu", row->index + 1);
    if (head.len)
        buf_format(&place, ", column “%.*s”",
                   STR_ARG(utf8_prefix(buf_str(&head), CELL_NAME_BYTES)));
    return buf_str(&place);
}

/* False if the rows do not have the same columns. */
static bool report_cells(Report *out, const DiffUnit *older, const DiffUnit *newer)
{
    Arena *arena = out->arena;
    TableRow before = row_of(arena, older), after = row_of(arena, newer);
    if (!after.places.count || before.places.count != after.places.count)
        return false;
    for (size_t column = 0; column < after.places.count; column++) {
        if (!table_cell_starts(&after, column) ||
            str_equal(cell_key(arena, &before, column), cell_key(arena, &after, column)))
            continue;
        Revision revision = whole_change(arena, DIFF_CELL, cell_text(arena, &before, column),
                                         cell_text(arena, &after, column));
        revision.place = cell_place(arena, newer, &after, column);
        report(out, newer, revision);
    }
    return true;
}

static void report_pair(Report *out, const DiffUnit *older, const DiffUnit *newer)
{
    Arena *arena = out->arena;
    if (newer->type == DIFF_ROW && report_cells(out, older, newer))
        return;
    Revision revision =
        newer->type == DIFF_DISPLAY
            ? whole_change(arena, DIFF_FORMULA, text_of(arena, older), text_of(arena, newer))
            : edits_between(arena, older, newer);
    if (revision.pieces.count)
        report(out, newer, revision);
}

static bool is_alone(const DiffUnit *unit)
{
    return !unit->has_twin && !unit->is_contained && !unit->partner;
}

/* For each section, whether only this version has it. */
static const bool *lone_sections(Arena *arena, const Document *doc, const DiffUnits *units)
{
    bool *is_lone = NEW_ARRAY(arena, bool, doc->sections.count);
    int64_t *balance = NEW_ARRAY(arena, int64_t, doc->sections.count);
    VEC_EACH (const DiffUnit, unit, units) {
        if (!unit->section)
            continue;
        size_t index = (size_t)(unit->section - doc->sections.items);
        balance[index] += is_alone(unit) ? (int64_t)unit->key.len : -(int64_t)unit->key.len;
        is_lone[index] |= unit->type == DIFF_HEADING && !unit->has_twin;
    }
    for (size_t i = 0; i < doc->sections.count; i++)
        is_lone[i] = is_lone[i] && balance[i] > 0;
    return is_lone;
}

static void report_lone(Report *out, const Document *doc, const DiffUnits *units, bool is_newer)
{
    Arena *arena = out->arena;
    const bool *is_lone = lone_sections(arena, doc, units);
    VEC_EACH (const DiffUnit, unit, units) {
        bool in_lone_section = unit->section && is_lone[unit->section - doc->sections.items];
        DiffKind kind = is_newer ? DIFF_ADDED : DIFF_REMOVED;
        Str text = {0};
        if (in_lone_section && unit->type == DIFF_HEADING) {
            kind = is_newer ? DIFF_SECTION_ADDED : DIFF_SECTION_REMOVED;
            text = unit < VEC_LAST(units) && unit[1].section == unit->section
                       ? text_of(arena, unit + 1)
                       : S("");
        } else if (!in_lone_section && is_alone(unit)) {
            text = text_of(arena, unit);
        } else {
            continue;
        }
        report(out, unit,
               whole_change(arena, kind, is_newer ? S("") : text, is_newer ? text : S("")));
    }
}

Revisions diff_documents(Arena *arena, const Document *older, const Document *newer)
{
    DiffUnits before = units_of(arena, older), after = units_of(arena, newer);
    pairs_find(arena, &before, &after);
    Report out = {arena};
    VEC_EACH (const DiffUnit, unit, &after)
        if (unit->partner)
            report_pair(&out, unit->partner, unit);
    report_lone(&out, newer, &after, true);
    report_lone(&out, older, &before, false);
    Revisions all = {0};
    for (size_t kind = 0; kind < DIFF_KIND_COUNT; kind++)
        VEC_EACH (const Revision, revision, &out.of_kind[kind])
            VEC_PUSH(arena, &all, *revision);
    return all;
}

Str diff_group_name(DiffKind kind)
{
    static const char *const NAMES[DIFF_KIND_COUNT] = {
        [DIFF_NUMBER] = "Changed numbers",
        [DIFF_CELL] = "Changed table cells",
        [DIFF_FORMULA] = "Changed formulas",
        [DIFF_SECTION_ADDED] = "Added sections",
        [DIFF_SECTION_REMOVED] = "Removed sections",
        [DIFF_REWORDED] = "Changed sentences",
        [DIFF_ADDED] = "Added text",
        [DIFF_REMOVED] = "Removed text",
    };
    return str_from(NAMES[kind]);
}

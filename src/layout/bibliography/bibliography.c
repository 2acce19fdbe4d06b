/* Finds the bibliographies and claims their entries. A list may start under a title such as
 * "References", at an entry numbered 1, or at the number after the last one read, which is how it
 * resumes after an interruption. A title is believed; a list without one must read like references.
 * Whatever else stands among or after the entries stays text. */
#include "layout/bibliography/bibliography.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "layout/steps.h"

enum {
    MAX_TITLE_BYTES = 48,
    MAX_PREFACE_ROWS = 6, /* between a title and its first numbered entry */
    MIN_UNTITLED_NUMBERED = 3,
    MIN_UNTITLED_SHAPED = 5,
    MAX_UNDATED_RUN = 2, /* among the entries of a list without numbers */
    RUN_TO_RESUME = 3,   /* the sure entries that show a list to go on after other text */
    MAX_ROWS_AN_ENTRY = 60,
};

static const float UNTITLED_MIN_SURE = 0.7F; /* a share of the entries */
static const float LIST_GAP = 1.6F; /* ems between baselines, above a list without a title */

typedef struct {
    Str text; /* without its label */
    EntryLabel label;
    bool dated;
    bool sure; /* it could hardly be anything but a reference */
    bool kept;
} ListCandidate;

typedef struct {
    Drafts drafts;
    ListCandidate *readings; /* one for each draft */
    bool numbered;
} List;

static bool is_title(const Layout *layout, const Line *line)
{
    if (line->text.len > MAX_TITLE_BYTES || line->letters < 2 ||
        rune_is_lower(utf8_first(line->text)) || str_last(line->text) == '.')
        return false;
    return (line->role == LINE_HEADING || line->role == LINE_TEXT) &&
           heading_is_references(layout->arena, line->text);
}

static ListCandidate read_draft(const Layout *layout, const Draft *draft, bool labelled)
{
    Arena *arena = layout->arena;
    ListCandidate reading = {.label = labelled ? draft->rows.items[0].label : (EntryLabel){0}};
    Str text = reading.text = str_trim(str_skip(draft_text(layout, draft), reading.label.len));
    reading.dated = draft->rows.count <= MAX_ROWS_AN_ENTRY && entry_is_dated(arena, text) &&
                    !entry_is_notice(arena, text) && !names_is_caption(text);
    reading.sure = reading.dated && entry_is_bibliographic(arena, text) &&
                   (reading.label.form == LABEL_BRACKETED || reading.label.form == LABEL_KEY ||
                    entry_opens_with_author(arena, text));
    return reading;
}

/* The number of drafts from `first` on that are sure, up to `most`. */
static size_t sure_run(const List *list, size_t first, size_t most)
{
    size_t run = 0;
    while (run < most && first + run < list->drafts.count && list->readings[first + run].sure)
        run++;
    return run;
}

/* Whether a draft may be an entry, by itself, where one is expected. */
static bool passes_as_entry(Arena *arena, const Draft *draft, const ListCandidate *reading)
{
    if (!reading->dated)
        return false;
    if (rune_is_lower(utf8_first(reading->text)) || draft->detached)
        return reading->sure || entry_opens_with_author(arena, reading->text) ||
               (draft->rows.count > 1 && entry_is_bibliographic(arena, reading->text));
    return true;
}

/* Without numbers, the list lasts while its drafts are dated, though one or two may lack a year. */
static void keep_unnumbered(Arena *arena, List *list)
{
    size_t undated = 0;
    bool interrupted = false;
    for (size_t i = 0; i < list->drafts.count; i++) {
        const Draft *draft = &list->drafts.items[i];
        ListCandidate *reading = &list->readings[i];
        if (undated > MAX_UNDATED_RUN)
            reading->kept = sure_run(list, i, RUN_TO_RESUME) >=
                            MIN((size_t)RUN_TO_RESUME, list->drafts.count - i);
        else
            reading->kept = interrupted ? reading->sure : passes_as_entry(arena, draft, reading);
        if (!reading->kept) {
            undated++;
            interrupted |= draft->detached || i == 0 || entry_is_notice(arena, reading->text);
            continue;
        }
        for (size_t back = 1; back <= undated && undated <= MAX_UNDATED_RUN && !interrupted; back++)
            list->readings[i - back].kept = true;
        undated = 0;
        interrupted = false;
    }
}

/* Numbers far apart may be those of something else, so the list ends with its last dated stretch.
 */
static void keep_numbered(List *list)
{
    size_t end = list->drafts.count;
    for (size_t i = end; i > 0 && !list->readings[i - 1].dated; i--)
        if (list->drafts.items[i - 1].detached)
            end = i - 1;
    for (size_t i = 0; i < end; i++)
        list->readings[i].kept = true;
}

static List read_list(const Layout *layout, size_t *next, EntryLabel first)
{
    List list = {.numbered = first.number > 0};
    list.drafts =
        list.numbered ? drafts_by_number(layout, next, first) : drafts_by_shape(layout, next);
    list.readings = NEW_ARRAY(layout->arena, ListCandidate, list.drafts.count);
    for (size_t i = 0; i < list.drafts.count; i++)
        list.readings[i] = read_draft(layout, &list.drafts.items[i], first.form != LABEL_NONE);
    if (list.numbered)
        keep_numbered(&list);
    else
        keep_unnumbered(layout->arena, &list);
    return list;
}

typedef struct {
    size_t kept, dated, sure;
} Tally;

static Tally tally(const List *list)
{
    Tally tally = {0};
    for (const ListCandidate *reading = list->readings;
         reading < list->readings + list->drafts.count; reading++) {
        tally.kept += reading->kept;
        tally.dated += reading->kept && reading->dated;
        tally.sure += reading->kept && reading->sure;
    }
    return tally;
}

static bool is_mostly_dated(const List *list)
{
    Tally counts = tally(list);
    return counts.dated > 0 && 2 * counts.dated >= counts.kept;
}

static bool needs_no_title(const List *list)
{
    Tally counts = tally(list);
    return counts.sure >= (list->numbered ? MIN_UNTITLED_NUMBERED : MIN_UNTITLED_SHAPED) &&
           (float)counts.sure >= UNTITLED_MIN_SURE * (float)counts.kept;
}

static void claim_entry(Layout *layout, const Draft *draft, const ListCandidate *reading)
{
    PrintedReference entry = {
        .label = reading->label.text, .text = reading->text, .number = reading->label.number};
    VEC_EACH (const ListRow, row, &draft->rows) {
        for (const Line *line = row->first; line <= row->last; line++) {
            layout->lines.items[line - layout->lines.items].role = LINE_REFERENCE;
            VEC_PUSH(layout->arena, &entry.lines, line);
        }
    }
    VEC_PUSH(layout->arena, &layout->entries, entry);
}

static void claim(Layout *layout, const List *list)
{
    for (size_t i = 0; i < list->drafts.count; i++)
        if (list->readings[i].kept)
            claim_entry(layout, &list->drafts.items[i], &list->readings[i]);
}

static bool goes_on_from_last(const Layout *layout, EntryLabel label)
{
    return label.number > 1 && layout->entries.count > 0 &&
           label.number == VEC_LAST(&layout->entries)->number + 1;
}

/* Where the list under a title starts, past any note that precedes numbered entries. */
static EntryLabel find_first_entry(const Layout *layout, size_t *start)
{
    ListRow row;
    EntryLabel key = {0};
    size_t next = *start;
    for (size_t i = 0; i < MAX_PREFACE_ROWS && row_read(layout, &next, &row); i++) {
        if (i > 0 && row.label.number == 2 &&
            row.label.form == LABEL_BRACKETED) /* OCR lost the first */
            return (EntryLabel){LABEL_BRACKETED, S("1"), 1};
        bool opens = row.label.number == 1 || goes_on_from_last(layout, row.label);
        if (i == 0 && row.label.form == LABEL_KEY)
            key = row.label;
        if ((i == 0 && row.label.number > 0) ||
            (opens && line_is_prose(row.main) && key.form == LABEL_NONE)) {
            *start = (size_t)(row.first - layout->lines.items);
            return row.label;
        }
    }
    return key;
}

/* Each of these tries a list at line `at`, and returns the line from which to look on. */

static size_t try_titled(Layout *layout, size_t at)
{
    Line *title = &layout->lines.items[at];
    size_t next = at + 1;
    EntryLabel first = find_first_entry(layout, &next);
    List list = read_list(layout, &next, first);
    /* A title that is not set as a heading may be a cell of a table, or a line of the contents. */
    bool believed =
        is_mostly_dated(&list) && (title->role == LINE_HEADING || list.readings[0].sure);
    if (believed || needs_no_title(&list)) {
        claim(layout, &list);
        title->role = LINE_REFERENCE;
    }
    return next;
}

static size_t try_untitled(Layout *layout, size_t at, EntryLabel first)
{
    size_t next = at;
    List list = read_list(layout, &next, first);
    if (needs_no_title(&list) || (goes_on_from_last(layout, first) && list.readings[0].sure))
        claim(layout, &list);
    return next;
}

static void find_titled_and_numbered(Layout *layout)
{
    size_t titled_end = 0, numbered_end = 0; /* no line is tried twice in the same way */
    for (size_t at = 0; at < layout->lines.count; at++) {
        const Line *line = &layout->lines.items[at];
        if (at >= titled_end && is_title(layout, line)) {
            titled_end = try_titled(layout, at);
        } else if (at >= numbered_end && line->role == LINE_TEXT) {
            EntryLabel label = entry_label_read(line_rest(line));
            if (label.number == 1 || goes_on_from_last(layout, label))
                numbered_end = try_untitled(layout, at, label);
        }
    }
}

static bool has_space_above(const Line *line)
{
    return line[-1].role != LINE_TEXT || !line_is_under(line, line - 1) ||
           line->baseline - line[-1].baseline > LIST_GAP * line->style.size;
}

/* The last resort: a list with neither a known title nor numbers. */
static void find_untitled(Layout *layout)
{
    for (size_t at = 1; at < layout->lines.count && layout->entries.count == 0; at++) {
        const Line *line = &layout->lines.items[at];
        if (line->role != LINE_TEXT || line->style.bold || !has_space_above(line))
            continue;
        EntryLabel label = entry_label_read(line->text);
        if (label.number == 0 && entry_is_bibliographic(layout->arena, line->text) &&
            entry_opens_with_author(layout->arena, str_trim(str_skip(line->text, label.len))))
            at = try_untitled(layout, at, label) - 1;
    }
}

/* An initial looks like an appendix's letter, so "B. Sample" may have been taken for a heading. */
static bool is_entry_in_disguise(const Layout *layout, const Line *line, const Line *first_entry)
{
    const PdfWord *word = line->words.items[0].printed,
                  *model = first_entry->words.items[0].printed;
    return word->font == model->font && style_same_size(line->style, first_entry->style) &&
           !line->style.bold && line->style.capitals == first_entry->style.capitals &&
           entry_opens_with_author(layout->arena, line->text);
}

static void release_heading(Layout *layout, size_t at, size_t end)
{
    for (; at < end && layout->lines.items[at].role == LINE_HEADING; at++)
        layout->lines.items[at].role = LINE_TEXT;
    if (at < end)
        layout->lines.items[at].taken = 0;
}

static void release_false_headings(Layout *layout)
{
    const Line *lines = layout->lines.items, *first_entry = NULL;
    Headings *headings = &layout->headings;
    size_t kept = 0, seen = 0;
    for (size_t i = 0; i < headings->count; i++) {
        size_t at = headings->items[i].line;
        for (; seen < at; seen++)
            if (is_title(layout, &lines[seen]))
                first_entry = &lines[seen + 1];
        if (first_entry && is_entry_in_disguise(layout, &lines[at], first_entry)) {
            release_heading(layout, at,
                            i + 1 < headings->count ? headings->items[i + 1].line
                                                    : layout->lines.count);
        } else {
            headings->items[kept++] = headings->items[i];
            first_entry = NULL;
        }
    }
    headings->count = kept;
}

void bibliography_find(Layout *layout)
{
    release_false_headings(layout);
    find_titled_and_numbered(layout);
    find_untitled(layout);
}

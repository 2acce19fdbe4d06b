/* A title page prints notes on the paper itself at its foot or in its margin: who wrote it, when it
 * was received, its licence. They are read after the first heading, but belong with the byline, so
 * their blocks are moved there. */
#include "layout/steps.h"

#include "base/regex.h"
#include "layout/placed.h"

#include <string.h>

enum {
    MAX_PASSAGES = 200, /* on the page, that are looked at */
    MAX_NOTE_BYTES = 1200,
    MAX_LINE_BYTES = 160, /* of a note that is set as large as the body */
};

static const float SMALL_TYPE = 0.96F; /* times the body's size, at most */
static const float FOOT = 0.8F;        /* a share of the page's height */
static const float NOTE_GAP = 1.5F;    /* ems */

/* What only such a note opens with, or says. */
static const char OPENING[] =
    "(?i)^[^\\pL\\d©]{0,6}(?:©|copyright (?:©|\\d|for|held)|correspond(?:ence:|ence to|ing "
    "authors?\\b)"
    "|equal contribution|these authors|preprint submitted|(?:manuscript )?received:? "
    "(?:\\d|\\pL+\\.? \\d)"
    "|proceedings of\\b|permission to make|this (?:work is licensed|is an open.access)"
    "|e-?mails?(?: address(?:es)?)?:)";
static const char WORDING[] =
    "(?i)©|\\w@\\w|\\bcorresponding author|\\bcontributed equally|\\bequal contribution"
    "|\\bcreative commons|\\ball rights reserved|\\b(?:authors? (?:is|are)|is) with the\\b"
    "|^\\W*(?:department|division|school|institute|faculty) of\\b|\\buniversity\\b[^.]*, ";

static bool is_small(const Layout *layout, const PlacedBlock *placed)
{
    return placed_first_line(placed)->style.size < SMALL_TYPE * layout->body.style.size;
}

static bool is_at_foot(const Layout *layout, const Block *block)
{
    return block->box.top > FOOT * layout->pdf->pages.items[block->page - 1].height;
}

static bool reads_as_note(const Layout *layout, const PlacedBlock *placed)
{
    const Block *block = &placed->block;
    if (block->text.len > MAX_NOTE_BYTES)
        return false;
    if (is_small(layout, placed))
        return regex_test(layout->arena, OPENING, block->text) ||
               regex_test(layout->arena, WORDING, block->text);
    return block->text.len <= MAX_LINE_BYTES && is_at_foot(layout, block) &&
           regex_test(layout->arena, OPENING, block->text);
}

static bool is_called(const PlacedBlock *blocks, size_t count, Str label)
{
    for (size_t i = 0; i < count; i++)
        VEC_EACH (const Span, span, &blocks[i].block.spans)
            if (span->type == SPAN_FOOTNOTE && str_equal(span->target, label))
                return true;
    return false;
}

/* Small paragraphs that stand close together are one note, of which one may show what it is. */
static bool are_one_note(const Layout *layout, const PlacedBlock *upper, const PlacedBlock *lower)
{
    const Line *last = VEC_LAST(&upper->origins)->line, *first = placed_first_line(lower);
    return lower->block.type == BLOCK_PARAGRAPH && upper->block.type == BLOCK_PARAGRAPH &&
           is_small(layout, upper) && is_small(layout, lower) && upper->block.last_page == 0 &&
           lower->block.last_page == 0 && line_is_under(first, last) &&
           first->box.top - last->box.bottom < NOTE_GAP * last->style.size;
}

/* Which of the blocks of the title page's body are notes. */
static const bool *mark_notes(const Layout *layout, const PlacedBlock *blocks, size_t count)
{
    bool *notes = NEW_ARRAY(layout->arena, bool, count);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        const Block *block = &blocks[first].block;
        if (block->type == BLOCK_FOOTNOTE)
            notes[first] =
                !is_called(blocks, count, block->label) &&
                (!ascii_is_digit(str_first(block->label)) || reads_as_note(layout, &blocks[first]));
        if (block->type != BLOCK_PARAGRAPH)
            continue;
        bool is_note = reads_as_note(layout, &blocks[first]);
        for (; end < count && are_one_note(layout, &blocks[end - 1], &blocks[end]); end++)
            is_note = is_note || reads_as_note(layout, &blocks[end]);
        for (size_t i = first; i < end; i++)
            notes[i] = is_note;
    }
    return notes;
}

void imprint_gather(Layout *layout)
{
    int page = layout_title_page(layout);
    size_t heading = layout->headings.count > 0 ? layout->headings.items[0].line : 0;
    if (heading == 0 || layout->blocks.count == 0)
        return;
    PlacedBlock *body = layout->blocks.items, *end = body + layout->blocks.count;
    while (body < end && body->line < heading)
        body++;
    size_t count = 0;
    while (count < MAX_PASSAGES && body + count < end && body[count].block.page == page)
        count++;

    const bool *notes = mark_notes(layout, body, count);
    for (size_t i = 0, moved = 0; i < count; i++) {
        if (!notes[i])
            continue;
        PlacedBlock note = body[i];
        note.line = heading - 1;
        memmove(&body[moved + 1], &body[moved], (i - moved) * sizeof *body);
        body[moved++] = note;
    }
}

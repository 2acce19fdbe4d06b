/* Every block is looked up in the PDF, which gives it a page and a position. A heading is sought in
 * the lines before its section's text. Blocks that are not found, such as short formulas, take the
 * page of their neighbours. Then the floats, taken out at the start, go back in by position. */
#include "readers/repair.h"

#include "base/utf8.h"
#include "readers/repair_align.h"
#include "readers/tei.h"
#include "readers/tei_floats.h"

#include <stdlib.h>

enum {
    MAX_HEADING_LINES_SEARCHED = 400,
    MAX_TITLE_BYTES = 120,
    MIN_TITLE_BYTES = 3,
};

#define MIN_HEADING_SIZE_RATIO 0.85F
#define NOWHERE SIZE_MAX

/* What is printed from `position` on belongs in `gap`, up to the next landmark. */
typedef struct {
    size_t position;
    Gap gap;
} Landmark;

typedef struct {
    Arena *arena;
    Document *doc;
    Aligner *aligner;
    size_t **starts;  /* the position of each block of each section, or NOWHERE */
    size_t *headings; /* the position of each section's heading, or else of its text, or NOWHERE */
} Repair;

/* Takes the floats out of the document, each with the gap that it leaves. */
static Placements lift_floats(Arena *arena, Document *doc)
{
    Placements floats = {0};
    for (size_t s = 0; s < doc->sections.count; s++) {
        Blocks *blocks = &doc->sections.items[s].blocks;
        size_t kept = 0;
        VEC_EACH (const Block, block, blocks) {
            if (floats_include(block))
                VEC_PUSH(arena, &floats, (Placement){*block, {s, kept}, floats.count});
            else
                blocks->items[kept++] = *block;
        }
        blocks->count = kept;
    }
    return floats;
}

/* GROBID's own coordinates stand, but only the PDF tells at which word the page turns. */
static Alignment locate_block(Repair *repair, Block *block, size_t near)
{
    Str text = block->caption_len ? block_caption(block) : block->text;
    Alignment found = aligner_find(repair->aligner, text, near);
    if (!found.page && block->caption_len)
        found = aligner_find(repair->aligner, block->text, near);
    if (!found.page || (block->page && block->page != found.page))
        return (Alignment){0};
    block->page = found.page;
    if (!floats_include(block)) {
        block->last_page = found.last_page;
        block->page_turn = found.page_turn;
    }
    /* A caption's box would leave out the picture or the cells. */
    if (box_is_empty(block->box) && !block->caption_len)
        block->box = found.box;
    return found;
}

static void locate_blocks(Repair *repair)
{
    size_t near = 0;
    for (size_t s = 0; s < repair->doc->sections.count; s++) {
        Blocks *blocks = &repair->doc->sections.items[s].blocks;
        repair->starts[s] = NEW_ARRAY(repair->arena, size_t, blocks->count);
        for (size_t b = 0; b < blocks->count; b++) {
            Alignment found = locate_block(repair, &blocks->items[b], near);
            repair->starts[s][b] = found.page ? found.start : NOWHERE;
            if (found.page)
                near = found.end;
        }
    }
}

/* Headings */

/* The words after `number`, if the line starts with it, or is it and has the next line beside it.
 */
static Str title_after_number(Arena *arena, const AlignedLine *line, Str number)
{
    Str rest = pdf_line_text(arena, line->line);
    if (!str_take_prefix(&rest, S("Appendix ")) && !str_starts(rest, number))
        return (Str){0};
    if (!str_equal(str_trim_end(str_cut(&rest, ' '), ".:"), number))
        return (Str){0};
    const PdfLine *next = line[1].line;
    if (!rest.len && line[1].page == line->page && box_overlap_y(line->line->box, next->box) > 0)
        rest = pdf_line_text(arena, next);
    bool is_title = rest.len >= MIN_TITLE_BYTES && rest.len <= MAX_TITLE_BYTES &&
                    rune_is_upper(utf8_first(rest));
    return is_title ? str_trim_end(rest, ".:") : (Str){0};
}

/* Names a section that has only its number, from the nearest line before `end` that starts with the
 * number. A footnote may start so too, but much smaller than what is printed at `end`. */
static const AlignedLine *recover_title(Repair *repair, Section *section, size_t end)
{
    size_t count = 0;
    const AlignedLine *lines = aligner_lines(repair->aligner, 0, end + 1, &count);
    for (size_t back = 2; back <= MIN(count, (size_t)MAX_HEADING_LINES_SEARCHED); back++) {
        const AlignedLine *line = &lines[count - back];
        if (line->line->words->size < MIN_HEADING_SIZE_RATIO * lines[count - 1].line->words->size)
            continue;
        Str title = title_after_number(repair->arena, line, section->number);
        if (title.len) {
            section->title = title;
            return line;
        }
    }
    return NULL;
}

static const AlignedLine *find_heading(Repair *repair, Section *section, size_t end)
{
    if (str_equal(section->title, S(TEI_UNTITLED)))
        return recover_title(repair, section, end);
    Str heading =
        str_format(repair->arena, "%.*s %.*s", STR_ARG(section->number), STR_ARG(section->title));
    const AlignedLine *line = aligner_find_line(repair->aligner, heading, 0, end + 1);
    if (!line && section->role == ROLE_APPENDIX) {
        heading = str_format(repair->arena, "Appendix %.*s", STR_ARG(heading));
        line = aligner_find_line(repair->aligner, heading, 0, end + 1);
    }
    return line;
}

static bool is_heading_of(Arena *arena, const Block *block, const Section *section)
{
    Str heading = str_format(arena, "%.*s%.*s", STR_ARG(section->number), STR_ARG(section->title));
    return block->text.len <= 2 * heading.len &&
           str_equal(utf8_squash(arena, block->text), utf8_squash(arena, heading));
}

/* A heading that GROBID missed, and the text under it, are at the end of the section before. */
static void reclaim_text(Repair *repair, size_t s, size_t heading, size_t end)
{
    Section *section = &repair->doc->sections.items[s];
    Blocks *from = &section[-1].blocks;
    size_t *starts = repair->starts[s - 1];
    size_t cut = from->count;
    for (size_t b = from->count; b-- > 0 && starts[b] >= heading;)
        if (starts[b] < end && !is_heading_of(repair->arena, &from->items[b], section))
            cut = b;
    size_t count = from->count - cut;
    if (count) {
        section->blocks = (Blocks){from->items + cut, count, count};
        repair->starts[s] = starts + cut;
        from->count = from->capacity = cut;
    }
    if (from->count && is_heading_of(repair->arena, VEC_LAST(from), section))
        from->count--;
}

/* Goes backwards, so that a parent with no text is sought before its first child. */
static void locate_headings(Repair *repair)
{
    size_t next = NOWHERE;
    for (size_t s = repair->doc->sections.count; s-- > 0;) {
        Section *section = &repair->doc->sections.items[s];
        size_t text = NOWHERE;
        for (size_t b = 0; b < section->blocks.count && text == NOWHERE; b++)
            text = repair->starts[s][b];
        size_t end = MIN(text == NOWHERE ? next : text, NOWHERE - 1);
        const AlignedLine *line = find_heading(repair, section, end);
        if (line)
            section->page = line->page;
        if (line && s > 0 && section->number.len && !section->blocks.count)
            reclaim_text(repair, s, line->start, end);
        repair->headings[s] = line ? line->start : text;
        if (repair->headings[s] != NOWHERE)
            next = repair->headings[s];
    }
}

/* Pages */

static int first_known_page(const Section *section)
{
    VEC_EACH (const Block, block, &section->blocks)
        if (block->page && !floats_include(block))
            return block->page;
    return 0;
}

static void fill_pages(Document *doc)
{
    int page = 1;
    VEC_EACH (Section, section, &doc->sections) {
        if (!section->page)
            section->page = first_known_page(section);
        if (!section->page && section + 1 < doc->sections.items + doc->sections.count &&
            section[1].depth > section->depth)
            section->page = section[1].page;
        page = section->page = section->page ? section->page : page;
        VEC_EACH (Block, block, &section->blocks) {
            if (!block->page)
                block->page = page;
            if (!floats_include(block))
                page = MAX(block->page, block->last_page);
        }
    }
}

/* Floats */

static int compare_landmarks(const void *left, const void *right)
{
    const Landmark *a = left, *b = right;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    return (a->gap.blocks > b->gap.blocks) - (a->gap.blocks < b->gap.blocks);
}

typedef VEC(Landmark) Landmarks;

static Landmarks sorted_landmarks(const Repair *repair)
{
    Landmarks landmarks = {0};
    VEC_PUSH(repair->arena, &landmarks, (Landmark){0});
    for (size_t s = 0; s < repair->doc->sections.count; s++) {
        VEC_PUSH(repair->arena, &landmarks, (Landmark){repair->headings[s], {s, 0}});
        for (size_t b = 0; b < repair->doc->sections.items[s].blocks.count; b++)
            VEC_PUSH(repair->arena, &landmarks, (Landmark){repair->starts[s][b], {s, b + 1}});
    }
    qsort(landmarks.items, landmarks.count, sizeof(Landmark), compare_landmarks);
    return landmarks;
}

static Gap gap_at(const Landmarks *landmarks, size_t position)
{
    size_t low = 0, high = landmarks->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (landmarks->items[middle].position <= position)
            low = middle;
        else
            high = middle;
    }
    return landmarks->items[low].gap;
}

static void place_floats(Repair *repair, Placements *floats)
{
    Landmarks landmarks = sorted_landmarks(repair);
    VEC_EACH (Placement, placement, floats) {
        size_t mention = repair->headings[placement->gap.section];
        Alignment found = locate_block(repair, &placement->block, mention == NOWHERE ? 0 : mention);
        const Section *section = &repair->doc->sections.items[placement->gap.section];
        placement->gap.blocks = MIN(placement->gap.blocks, section->blocks.count);
        if (found.page) {
            placement->gap = gap_at(&landmarks, found.start);
            placement->order = floats->count + found.start;
        }
    }
    floats_insert(repair->arena, repair->doc, floats);
}

void repair_with_pdf(Arena *arena, Document *doc, const Pdf *pdf)
{
    doc->pages = (int)pdf->pages.count;
    Repair repair = {
        .arena = arena,
        .doc = doc,
        .aligner = aligner_new(arena, pdf),
        .starts = NEW_ARRAY(arena, size_t *, doc->sections.count),
        .headings = NEW_ARRAY(arena, size_t, doc->sections.count),
    };
    Placements floats = lift_floats(arena, doc);
    locate_blocks(&repair);
    locate_headings(&repair);
    place_floats(&repair, &floats);
    fill_pages(doc);
}

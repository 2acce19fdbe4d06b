/* Lists what is to be shown, has the PDF worker draw it, and writes the footer's lines about it. */
#include "tools/read/pictures.h"

#include "base/utf8.h"
#include "doc/label.h"
#include "pdf/pdf.h"
#include "pdf/picture.h"
#include "tools/arguments.h"
#include "writers/inline.h"

enum {
    MAX_PICTURES = 4,
    DRAWING_MS = 10 * SECOND_MS, /* for all the pictures of a reply */
    REASON_BYTES = 120,
};

static const float MARGIN_POINTS = 4;

typedef struct {
    Str name;
    int page;
    Box box; /* empty for the whole page */
} Subject;

/* It holds one more than is drawn, which shows that there are too many. */
typedef struct {
    Subject items[MAX_PICTURES + 1];
    size_t count;
} Subjects;

static void add_subject(Subjects *subjects, Subject subject)
{
    for (size_t i = 0; i < subjects->count; i++)
        if (str_equal(subjects->items[i].name, subject.name))
            return;
    if (subjects->count < COUNT_OF(subjects->items))
        subjects->items[subjects->count++] = subject;
}

static Subject block_subject(Arena *arena, const Block *block, Box box)
{
    Str name = label_name(arena, block);
    if (box_is_empty(box))
        return (Subject){str_format(arena, "all of page %d, as the place of %.*s on it is unknown",
                                    block->page, STR_ARG(name)),
                         block->page};
    return (Subject){str_format(arena, "%.*s (p. %d)", STR_ARG(name), block->page),
                     block->page,
                     {box.left - MARGIN_POINTS, box.top - MARGIN_POINTS, box.right + MARGIN_POINTS,
                      box.bottom + MARGIN_POINTS}};
}

/* The box of a block, with as much of a theorem's rest as is printed under it. */
static Box box_with_rest(const Block *block, const Blocks *section)
{
    Box box = block->box;
    for (const Block *next = block + 1;
         block->type == BLOCK_PARAGRAPH && next <= VEC_LAST(section) && next->continues &&
         next->page == block->page && next->box.top > box.top;
         next++)
        box = box_union(box, next->box);
    return box;
}

/* As "Figure 3 continued" is, at the top of the next page. */
static bool is_rest_of_caption(const Block *block, const Block *previous)
{
    return previous && str_equal(block->label, previous->label) && box_is_empty(block->box) &&
           !box_is_empty(previous->box);
}

static void list_blocks(const Answer *answer, Subjects *subjects)
{
    const Document *doc = answer->reading->doc;
    const Block *previous = NULL;
    VEC_EACH (const Part, part, &answer->selection.parts) {
        if (part->type != PART_BLOCK)
            continue;
        const Blocks *section = &doc->sections.items[part->section].blocks;
        const Block *block = &section->items[part->block];
        bool is_inside = block->continues && previous && previous->type == BLOCK_PARAGRAPH;
        if (!label_name(answer->arena, block).len || !block->page || is_inside ||
            is_rest_of_caption(block, previous))
            continue;
        if (!str_starts(block->label, S("Proof")) || !previous)
            add_subject(subjects,
                        block_subject(answer->arena, block, box_with_rest(block, section)));
        previous = block;
    }
}

/* The selection does not tell the pages that `section` names from those of `pages`. */
static void list_pages(const Answer *answer, Subjects *subjects)
{
    Arena *arena = answer->arena;
    Str wanted = utf8_collapse_spaces(arena, argument_text(answer->call->arguments, "section"));
    Selection named = {0};
    Error ignored;
    if (!wanted.len || !answer->selection.pages.count ||
        !doc_select(arena, answer->reading->doc, wanted, &named, &ignored))
        return;
    VEC_EACH (const PageRange, range, &named.pages)
        for (int page = range->first; page <= range->last && subjects->count <= MAX_PICTURES;
             page++)
            add_subject(subjects, (Subject){str_format(arena, "page %d", page), page});
}

static void add_note(Answer *answer, Str note)
{
    Buf footer = buf_new(answer->arena);
    inline_write_text(&footer, note, PLACE_MID_LINE);
    buf_add_char(&footer, '\n');
    budget_spend(&answer->budget, buf_str(&footer));
    buf_add(&footer, answer->footer);
    answer->footer = buf_str(&footer);
}

static void draw_all(Answer *answer, const Subjects *subjects, Str pdf, Reply *reply)
{
    Arena *arena = answer->arena;
    int64_t deadline = clock_steady_ms() + DRAWING_MS;
    if (answer->call->deadline)
        deadline = MIN(deadline, answer->call->deadline + SECOND_MS);
    Buf drawn = buf_new(arena), missed = buf_new(arena);
    Error failure;
    for (size_t i = 0; i < MIN(subjects->count, (size_t)MAX_PICTURES); i++) {
        const Subject *subject = &subjects->items[i];
        Picture picture = {subject->name};
        bool ok = picture_draw(arena, pdf, (PictureRequest){subject->page, subject->box, deadline},
                               answer->call->task, &picture.png, &failure);
        if (ok)
            VEC_PUSH(arena, &reply->pictures, picture);
        buf_add_part(ok ? &drawn : &missed, S("; "), subject->name);
    }
    if (missed.len)
        add_note(answer, str_format(arena, "Warning: There is no picture of %s. %.*s", missed.ptr,
                                    STR_ARG(utf8_prefix(str_from(failure.message), REASON_BYTES))));
    if (subjects->count > MAX_PICTURES)
        add_note(answer,
                 str_format(arena, "A reply has at most %d pictures; ask again for the rest.",
                            MAX_PICTURES));
    if (drawn.len)
        add_note(answer, str_format(arena, "Picture%s: %s", reply->pictures.count > 1 ? "s" : "",
                                    drawn.ptr));
}

bool pictures_add(Answer *answer, Reply *reply, Error *err)
{
    if (answer->continues || answer->mode != MODE_MARKDOWN)
        return true;
    Subjects subjects = {0};
    list_blocks(answer, &subjects);
    list_pages(answer, &subjects);
    if (subjects.count == 0)
        return true;

    const Toolbox *toolbox = answer->call->toolbox;
    Str bytes;
    if (!ingest_original(answer->arena, toolbox->library, answer->reading, &bytes, err))
        return false;
    if (!pdf_has_header(bytes)) /* a TEI file has pages too */
        return true;
    if (toolbox->takes_pictures)
        draw_all(answer, &subjects, bytes, reply);
    else
        add_note(answer, S("Add --image FILE to save a picture of this as a PNG."));
    return true;
}

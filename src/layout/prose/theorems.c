/* Labels theorems and proofs, and marks the blocks that continue them. A statement goes on through
 * displays and lists, and through paragraphs in its own italic or that finish its sentence. A proof
 * goes on to the box that ends it, or else to the next statement. */
#include "layout/steps.h"

#include "base/regex.h"
#include "doc/label.h"
#include "layout/placed.h"
#include "text/sentences.h"

enum {
    MAX_RULES = 2000 /* of a page, among which a box is looked for */
};

/* In ems. */
static const float SMALLEST_BOX = 0.45F;
static const float LARGEST_BOX = 0.9F;
static const float BOX_DROP = 2.2F; /* it may have a line of its own */

/* A sentence may start with a label too: "Theorem 2 shows". */
static Label label_of(const Layout *layout, const PlacedBlock *placed)
{
    Label label = placed->block.type == BLOCK_PARAGRAPH
                      ? label_of_statement(layout->arena, placed->block.text)
                      : (Label){0};
    if (!label.text.len)
        return label;
    const Line *line = placed_first_line(placed);
    bool is_set_apart = line->words.items[0].printed->font != layout->body.style.font ||
                        line_style_of(layout->pdf, line, 0, 1).capitals;
    Str rest = str_skip(placed->block.text, label.end);
    bool is_heading = is_set_apart ? !regex_test(layout->arena, "^(?:,| \\p{Ll}{2,}s )", rest)
                                   : regex_test(layout->arena, "^(?:[.:]| \\(.*?\\)[.:])", rest);
    return is_heading ? label : (Label){0};
}

/* TeX draws the box with four rules. */
static bool has_box_after(const Layout *layout, const PlacedBlock *placed)
{
    const Line *line = VEC_LAST(&placed->origins)->line;
    const Boxes *rules = &layout->pdf->pages.items[line->page - 1].rules;
    float em = layout->body.style.size;
    float bottom = placed->block.type == BLOCK_FORMULA ? placed->block.box.bottom : line->baseline;
    const Line *next = line < VEC_LAST(&layout->lines) ? line + 1 : line;
    for (size_t i = 0; i < MIN(rules->count, (size_t)MAX_RULES); i++) {
        Box side = rules->items[i];
        bool is_before_next = placed->block.type == BLOCK_FORMULA || !line_is_under(next, line) ||
                              side.bottom < next->box.top + em / 4;
        if (box_height(side) > SMALLEST_BOX * em && box_height(side) < LARGEST_BOX * em &&
            side.left > line->column.right - 2 * em && side.left < line->column.right + em &&
            side.bottom > line->box.top + em / 2 && side.bottom < bottom + BOX_DROP * em &&
            is_before_next)
            return true;
    }
    return false;
}

static bool ends_proof(const Layout *layout, const PlacedBlock *placed)
{
    Str tail = placed->block.text;
    return str_ends(tail, S("□")) || str_ends(tail, S("■")) || str_ends(tail, S("∎")) ||
           str_ends(tail, S("◀")) || str_ends(tail, S("square")) || str_ends(tail, S("Q.E.D.")) ||
           has_box_after(layout, placed);
}

static bool is_italic(const PlacedBlock *placed)
{
    size_t italic = 0, upright = 0;
    VEC_EACH (const Origin, origin, &placed->origins)
        *(origin->line->style.italic ? &italic : &upright) += origin->line->letters;
    return italic > upright;
}

static bool continues_statement(const PlacedBlock *first, const PlacedBlock *last,
                                const PlacedBlock *placed)
{
    if (placed->block.type != BLOCK_PARAGRAPH)
        return true;
    return !sentence_is_closed(str_trim_end(last->block.text, " }")) ||
           ascii_is_lower(str_first(placed->block.text)) || (is_italic(first) && is_italic(placed));
}

/* The statement or proof that is being read. */
typedef struct {
    const PlacedBlock *first, *last; /* NULL between them */
    bool is_proof;
    Str statement; /* the label of the latest, until a proof or a heading comes */
} Theorem;

static void begin(const Layout *layout, Theorem *theorem, PlacedBlock *placed, Label label)
{
    bool is_proof = label.kind == LABEL_PROOF;
    bool is_of_latest = str_equal(label.text, S("Proof")) && theorem->statement.len;
    placed->block.label =
        is_of_latest ? str_format(layout->arena, "Proof of %.*s", STR_ARG(theorem->statement))
                     : label.text;
    bool is_comment = str_starts(label.text, S("Remark")) || str_starts(label.text, S("Example"));
    *theorem = (Theorem){placed, placed, is_proof,
                         is_proof     ? S("")
                         : is_comment ? theorem->statement
                                      : label.text};
}

void theorems_find(Layout *layout)
{
    Theorem theorem = {0};
    size_t heading = 0;
    VEC_EACH (PlacedBlock, placed, &layout->blocks) {
        for (; heading < layout->headings.count &&
               layout->headings.items[heading].line <= placed->line;
             heading++)
            theorem = (Theorem){0};
        if (block_is_aside(&placed->block) || !placed->origins.count)
            continue;
        Label label = label_of(layout, placed);
        if (label.text.len)
            begin(layout, &theorem, placed, label);
        else if (theorem.first &&
                 (theorem.is_proof || continues_statement(theorem.first, theorem.last, placed)))
            placed->block.continues = true;
        else
            theorem.first = NULL;
        theorem.last = placed;
        if (theorem.first && theorem.is_proof && ends_proof(layout, placed))
            theorem.first = NULL;
    }
}

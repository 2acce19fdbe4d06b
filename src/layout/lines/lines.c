/* Makes lines of the pieces that the worker found. Pieces drawn one after another on a baseline are
 * one line: a number and its heading, a formula and its label, the cells of a row. */
#include "layout/steps.h"

#include "layout/maths/inline.h"

#include <math.h>
#include <pthread.h>

enum {
    MIN_SHARED_PAGES = 4
};

/* In ems. */
static const float WIDEST_SPACE = 1.3F;
static const float WIDEST_GAP_AFTER_NUMBER = 5.0F;
static const float WIDEST_OVERLAP = 1.0F;
static const float WIDEST_SCRIPT = 6.0F; /* that another may be stacked under */
static const float SCRIPT_GAP = 0.6F;
static const float SCRIPT_SHIFT = 1.5F; /* on an integral or a tall bracket */
static const float SCRIPT_SIZE = 0.88F;

/* Pages that are read into a copy of the layout, with lines of its own. */
typedef struct {
    Layout layout;
    size_t first, end;
} Share;

static void *read_share(void *state)
{
    Share *share = state;
    Lines *lines = &share->layout.lines;
    for (size_t page = share->first; page < share->layout.pdf->pages.count; page++)
        lines->capacity += share->layout.pdf->pages.items[page].lines.count;
    lines->items = NEW_ARRAY(share->layout.arena, Line, lines->capacity);
    for (size_t page = share->first; page < share->end; page++)
        inline_read_page(&share->layout, (int)page + 1);
    return NULL;
}

/* No page depends on another here, so a second thread takes half of them. */
void lines_read(Layout *layout)
{
    layout->habits = habits_learn(layout->arena, layout->pdf);
    size_t count = layout->pdf->pages.count, half = (count + 1) / 2;
    Share earlier = {*layout, 0, half}, later = {*layout, half, count};
    later.layout.arena = arena_new();
    arena_adopt(layout->arena, later.layout.arena);
    pthread_t helper;
    bool has_helper =
        count >= MIN_SHARED_PAGES && pthread_create(&helper, NULL, read_share, &later) == 0;
    (void)read_share(&earlier);
    if (has_helper)
        pthread_join(helper, NULL);
    else
        (void)read_share(&later);
    layout->lines = earlier.layout.lines;
    VEC_EACH (const Line, line, &later.layout.lines)
        VEC_PUSH(layout->arena, &layout->lines, *line);
}

static bool is_bare_label(const Line *line)
{
    Str title = {0};
    return line->letters == 0 || (numbering_split(line->text, &title).depth > 0 && title.len == 0);
}

/* A wide gap beside running text is more likely a gutter than a gap between cells. */
static bool continues_row(const Line *left, const Line *right)
{
    float gap = right->box.left - left->box.right;
    float em = MAX(left->style.size, right->style.size);
    if (!lines_share_row(left, right) || gap < -WIDEST_OVERLAP * em)
        return false;
    if (!line_is_prose(left) && !line_is_prose(right))
        return true;
    return gap < (is_bare_label(left) ? WIDEST_GAP_AFTER_NUMBER : WIDEST_SPACE) * em;
}

/* Whether a piece opens with a script of the mathematics that `row` ends with. */
static bool opens_with_script(const Line *row, const Line *piece)
{
    const PdfWord *first = piece->words.items[0].printed;
    const Word *last = VEC_LAST(&row->words);
    float em = row->style.size, gap = first->box.left - row->box.right;
    bool follows_math = last->math || last->script;
    return follows_math && row->page == piece->page && piece->direction == PDF_RIGHTWARD &&
           row->direction == PDF_RIGHTWARD && first->size < SCRIPT_SIZE * em &&
           fabsf(first->baseline - row->baseline) < SCRIPT_SHIFT * em && gap < SCRIPT_GAP * em &&
           gap > -WIDEST_SCRIPT * em && first->box.left > row->box.left &&
           (piece->style.size < SCRIPT_SIZE * em ? !line_is_prose(piece)
                                                 : lines_share_row(row, piece));
}

/* The index after the last piece of the line that starts at `first`. */
static size_t find_row_end(const Layout *layout, size_t first)
{
    const Line *pieces = layout->lines.items;
    Line row = pieces[first];
    size_t end = first + 1;
    for (; end < layout->lines.count; end++) {
        const Line *piece = &pieces[end];
        bool script = opens_with_script(&row, piece);
        if (!script && !continues_row(&row, piece))
            break;
        if (script && piece->style.size < SCRIPT_SIZE * row.style.size)
            row.box.right = MAX(row.box.right, piece->box.right);
        else
            row = *piece;
    }
    return end;
}

static Line join(Layout *layout, const Line *pieces, size_t count)
{
    Line line = pieces[0];
    if (count == 1)
        return line;
    for (size_t i = 1; i < count; i++)
        VEC_EACH (const Word, word, &pieces[i].words)
            VEC_PUSH(layout->arena, &line.words, *word);
    line_compose(layout->arena, layout->pdf, &line);
    return line;
}

void lines_join(Layout *layout)
{
    Line *lines = layout->lines.items;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < layout->lines.count; first = end) {
        end = find_row_end(layout, first);
        lines[kept++] = join(layout, &lines[first], end - first);
    }
    layout->lines.count = kept;
}

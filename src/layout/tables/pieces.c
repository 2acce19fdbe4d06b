/* A level is cut at upright rules and at gaps wider than a space. Justified text has such gaps too,
 * so the other levels vote on each cut, and the narrower its gap the more of them must agree. */
#include "base/utf8.h"
#include "layout/tables/grid.h"

#include <math.h>

/* In ems. */
static const float CELL_GAP = 0.58F;
static const float SLIGHT_GAP = 0.37F; /* just wider than a space */
static const float FLUSH = 0.06F;
static const float TYPED_GAP = 0.9F; /* wider than one of a typewriter's */
static const float WIDEST_SPACE = 4; /* in a narrow cell that is justified */

GridPiece piece_of(const Grid *grid, const GridPiece *whole, size_t first, size_t end)
{
    GridPiece piece = {.level = whole->level, .line.page = whole->line.page};
    for (size_t i = first; i < end; i++)
        VEC_PUSH(grid->layout->arena, &piece.line.words, whole->line.words.items[i]);
    line_compose(grid->layout->arena, grid->layout->pdf, &piece.line);
    return piece;
}

GridPiece pieces_joined(const Grid *grid, const GridPiece *left, const GridPiece *right)
{
    GridPiece piece = *left;
    VEC_EACH (const Word, word, &right->line.words)
        VEC_PUSH(grid->layout->arena, &piece.line.words, *word);
    line_compose(grid->layout->arena, grid->layout->pdf, &piece.line);
    piece.columns.end = MAX(left->columns.end, right->columns.end);
    return piece;
}

/* The dots that lead the eye across a gap are no part of a cell. */
static bool is_leader(const Word *word)
{
    Str text = word->printed->text;
    return text.len >= S("....").len && str_trim_any(text, ".").len == 0;
}

static bool starts_piece(const Grid *grid, const Line *line, Box piece, size_t index)
{
    const PdfWord *word = line->words.items[index].printed;
    const PdfWord *before = line->words.items[index - 1].printed;
    float gap = (word->box.left - piece.right) / MAX(line->style.size, word->size);
    if (gap > (grid->layout->pdf->fonts.items[word->font].monospaced ? TYPED_GAP : SLIGHT_GAP) ||
        word->box.right < before->box.left - line->style.size)
        return true;
    return gap > SLIGHT_GAP / 4 &&
           grid_has_upright(grid, box_middle_y(word->box), piece.right + 1, word->box.left - 1);
}

static GridLevel cut_level(const Grid *grid, const Line *line, size_t level)
{
    GridPiece whole = {*line, level};
    GridLevel pieces = {0};
    const Word *words = line->words.items;
    for (size_t first = 0, end = 1; first < line->words.count; first = end++) {
        if (is_leader(&words[first]) && line->words.count > 1 && first > 0)
            continue;
        Box box = words[first].printed->box;
        for (; end < line->words.count && !is_leader(&words[end]) &&
               !starts_piece(grid, line, box, end);
             end++)
            box = box_union(box, words[end].printed->box);
        VEC_PUSH(grid->layout->arena, &pieces, piece_of(grid, &whole, first, end));
    }
    return pieces;
}

/* How the levels treat the gap between two pieces. */
typedef struct {
    size_t cut, crossed;
    size_t crossed_below;
    size_t firmly_cut; /* other levels, where what follows the gap surely starts a cell */
} Votes;

static bool reads_as_phrase(const GridPiece *left, const GridPiece *right)
{
    return left->line.letters > 1 && right->line.letters > 1 &&
           rune_is_lower(utf8_first(right->line.text));
}

static bool start_together(const Grid *grid, const GridPiece *a, const GridPiece *b)
{
    return fabsf(a->line.box.left - b->line.box.left) < FLUSH * grid->em &&
           fabsf(a->line.box.right - b->line.box.right) > grid->em / 2;
}

static Votes votes_on(const Grid *grid, const GridPiece *left, const GridPiece *right)
{
    Votes votes = {0};
    VEC_EACH (const GridLevel, level, &grid->levels) {
        const GridPiece *on_left = NULL, *on_right = NULL;
        VEC_EACH (const GridPiece, piece, level) {
            if (on_right || piece->line.box.left > right->line.box.right)
                break;
            on_left = box_overlap_x(piece->line.box, left->line.box) > 0 ? piece : on_left;
            on_right = box_overlap_x(piece->line.box, right->line.box) > 0 ? piece : NULL;
        }
        if (!on_left || !on_right)
            continue;
        votes.cut += on_left != on_right;
        votes.crossed += on_left == on_right;
        votes.crossed_below += on_left == on_right && on_left->level > left->level;
        votes.firmly_cut += on_left != on_right && on_left->level != left->level &&
                            (on_left->level == 0 || !reads_as_phrase(on_right - 1, on_right) ||
                             start_together(grid, on_right, right));
    }
    return votes;
}

static bool is_space(const Grid *grid, const GridPiece *left, const GridPiece *right)
{
    Box a = left->line.box, b = right->line.box;
    float gap = (b.left - a.right) / MAX(left->line.style.size, right->line.style.size);
    if (gap > (reads_as_phrase(left, right) ? 2.0F : 1.0F) * WIDEST_SPACE ||
        grid_has_upright(grid, box_middle_y(a), a.right + 1, b.left - 1))
        return false;
    Votes votes = votes_on(grid, left, right);
    bool are_numbers = grid_is_number(left->line.text) && grid_is_number(right->line.text);
    if (gap < CELL_GAP && gap > 0 && !are_numbers)
        return votes.firmly_cut < 2 || 3 * votes.crossed > votes.cut;
    if (reads_as_phrase(left, right) && votes.firmly_cut == 0 &&
        (votes.crossed > 0 || gap < WIDEST_SPACE / 2))
        return true;
    bool are_words = left->line.letters > 1 && right->line.letters > 0;
    return votes.crossed > votes.cut ||
           (are_words && votes.crossed == votes.cut && votes.crossed_below);
}

static GridLevel mend_level(const Grid *grid, const GridLevel *level)
{
    GridLevel mended = {0};
    VEC_EACH (const GridPiece, piece, level) {
        if (piece > level->items && is_space(grid, piece - 1, piece))
            *VEC_LAST(&mended) = pieces_joined(grid, VEC_LAST(&mended), piece);
        else
            VEC_PUSH(grid->layout->arena, &mended, *piece);
    }
    return mended;
}

void pieces_cut(Grid *grid, const Lines *lines)
{
    for (size_t i = 0; i < lines->count; i++)
        VEC_PUSH(grid->layout->arena, &grid->levels, cut_level(grid, &lines->items[i], i));
    VEC_EACH (GridLevel, level, &grid->levels)
        *level = mend_level(grid, level);
}

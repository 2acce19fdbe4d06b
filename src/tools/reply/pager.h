/* Fitting a flow into a budget, so that the next reply can go on from the very next word. */
#ifndef LECTERN_TOOLS_REPLY_PAGER_H
#define LECTERN_TOOLS_REPLY_PAGER_H

#include "writers/body.h"

typedef enum {
    UNIT_TOKENS,
    UNIT_CHARACTERS,
} BudgetUnit;

/* What is left of a reply's room. */
typedef struct {
    BudgetUnit unit;
    size_t left;
} Budget;

/* A place in a flow: an item, and a byte of its text. */
typedef struct {
    size_t item, offset;
} Position;

size_t budget_cost(const Budget *budget, Str text);

/* Takes the cost of `text` from the budget, down to nothing. */
void budget_spend(Budget *budget, Str text);

/* Writes from `*position` for as long as the budget lasts, and moves the position on. It stops at
 * the end of a block if that wastes little room, else of a sentence, row or line, else of a word.
 * It always writes something. Returns whether it reached the end. */
bool pager_write(Buf *out, const Flow *flow, BodyStyle style, Position *position, Budget *budget);

/* Writes whole items while they fit, and returns how many. A heading is never written alone. */
size_t pager_write_whole_items(Buf *out, const Flow *flow, BodyStyle style, Budget *budget);

/* About how many tokens the flow has from `position` on. */
size_t pager_tokens_left(const Flow *flow, Position position);

/* The length of the longest start of `text` that fits and ends with a sentence, or failing that a
 * word; may be 0. */
size_t pager_fit_text(Str text, const Budget *budget);

#endif

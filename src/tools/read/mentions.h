/* The sentences that mention a figure or table. */
#ifndef LECTERN_TOOLS_READ_MENTIONS_H
#define LECTERN_TOOLS_READ_MENTIONS_H

#include "tools/read/answer.h"

/* Whether `text` mentions the float with this label: "Figure 2" is in "Fig. 2b", "Figures 1 and 2"
 * and "Figs. 1-3", but not in "Figure 20" or "Figure S2". */
bool mentions_label(Arena *arena, Str text, Str label);

/* Lists them, as far as the budget allows, for each float that the selection names. All of the
 * document's blocks must then be loaded. */
void mentions_add(Answer *answer);

#endif

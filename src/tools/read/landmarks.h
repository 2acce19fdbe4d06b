/* A document's tables, figures, algorithms and theorems, where a reply should point to them. */
#ifndef LECTERN_TOOLS_READ_LANDMARKS_H
#define LECTERN_TOOLS_READ_LANDMARKS_H

#include "tools/read/answer.h"

/* Ends an index with a list of them: with the first words of each if those fit, else by number. */
bool landmarks_add_list(Answer *answer, Error *err);

/* Adds the tables and algorithms that a flow discusses and does not hold, or else names them. */
bool landmarks_add_discussed(Answer *answer, const Flow *flow, Error *err);

#endif

/* Where a quotation stands, as modes quotes, facts and verify print it. */
#ifndef LECTERN_TOOLS_READ_LOCATOR_H
#define LECTERN_TOOLS_READ_LOCATOR_H

#include "tools/read/answer.h"

typedef struct {
    Str section;
    int page, last_page;
    int time;  /* negative for what is not spoken */
    Str words; /* with their marks */
} Locator;

/* "3.1 Data · p. 4 · https://…#page=4": as much of that as is known, and a link to the place. */
Str locator_format(const Answer *answer, Locator locator);

#endif

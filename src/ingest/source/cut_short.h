/* A download with no stated length ends when the server hangs up, whether or not all of it came. */
#ifndef LECTERN_INGEST_SOURCE_CUT_SHORT_H
#define LECTERN_INGEST_SOURCE_CUT_SHORT_H

#include "base/str.h"

#define CUT_SHORT_WARNING                                                                     \
    "The download seems to have been cut short, so the end may be missing. Read it again to " \
    "fetch "                                                                                  \
    "it anew."

/* Whether a file stops where a whole one of its kind would not. */
bool cut_short_shows(Arena *arena, Str bytes, Str content_type);

#endif

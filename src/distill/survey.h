/* One question to one document, answered in a sentence or two, as a review asks it of many. */
#ifndef LECTERN_DISTILL_SURVEY_H
#define LECTERN_DISTILL_SURVEY_H

#include "distill/passages.h"

typedef struct {
    Passages passages; /* in document order; sentences that follow each other are one passage */
    bool is_weak;      /* they have less than half of the query */
} SurveyAnswer;

/* At most `most` sentences, from the parts that have `role` unless that is ROLE_NONE. All blocks
 * must be loaded. */
SurveyAnswer survey_ask(Arena *arena, const Document *doc, Str query, Role role, size_t most);

#endif

/* The pictures that go with a reply: of the figures, tables and pages that `section` names. */
#ifndef LECTERN_TOOLS_READ_PICTURES_H
#define LECTERN_TOOLS_READ_PICTURES_H

#include "tools/read/answer.h"

/* Draws them if the caller takes pictures, and says in the footer what they show, or how to get
 * them. One that cannot be drawn is a warning there. Call it right after answer_begin. */
bool pictures_add(Answer *answer, Reply *reply, Error *err);

#endif

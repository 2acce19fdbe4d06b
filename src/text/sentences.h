/* Where sentences end. */
#ifndef LECTERN_TEXT_SENTENCES_H
#define LECTERN_TEXT_SENTENCES_H

#include "base/str.h"

/* The offset just past the sentence that starts at `start` and the white space after it. */
size_t sentence_end(Str text, size_t start);

#endif

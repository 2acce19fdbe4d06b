/* Where sentences end. A stop ends none in "et al.", "Fig. 3", "e.g.", "3.5" or "J. Doe". Closing
 * quotes and brackets after a stop, and a citation as in ".^{12}", belong to the sentence before.
 * The stops of Chinese, Japanese, Arabic and Devanagari are known too. */
#ifndef LECTERN_TEXT_SENTENCES_H
#define LECTERN_TEXT_SENTENCES_H

#include "base/str.h"

/* The offset just past the sentence that starts at `start` and the white space after it. It takes
 * time in proportion to that sentence. */
size_t sentence_end(Str text, size_t start);

/* Whether the text ends with a stop, or with a stop and what may close a sentence after it. */
bool sentence_is_closed(Str text);

#endif

/* How many tokens a language model will see in a text, without its tokenizer. */
#ifndef LECTERN_TEXT_TOKENS_H
#define LECTERN_TEXT_TOKENS_H

#include "base/str.h"

/* The estimates of a text's paragraphs add up to about that of the whole. */
size_t tokens_estimate(Str text);

#endif

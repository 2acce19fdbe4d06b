/* The promises that the product's headers make, as checks that abort. */
#ifndef LECTERN_TESTS_CHECK_H
#define LECTERN_TESTS_CHECK_H

#include "doc/document.h"

/* Whether text is valid UTF-8 with no control characters but tab and newline. */
bool check_is_clean(Str text);

/* Checks the model, and then that every writer makes a sound file of it. */
void check_document(Arena *arena, const Document *doc);

void check_work(const Work *work);

/* A failure has a kind and a message. */
void check_error(const Error *err);

#endif

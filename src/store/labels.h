/* The names that the user files documents under. A document may have several, and labels that
 * differ only in ASCII case are one. */
#ifndef LECTERN_STORE_LABELS_H
#define LECTERN_STORE_LABELS_H

#include "store/store.h"

/* Adding a label twice, or to a document that is gone, does nothing. */
bool store_add_label(Store *store, int64_t document_id, Str label, Error *err);

bool store_remove_label(Store *store, int64_t document_id, Str label, Error *err);

/* A document's labels, in alphabetical order. */
bool store_load_labels(Arena *arena, Store *store, int64_t document_id, Strs *labels, Error *err);

/* Gives one document the labels of another, inside the caller's transaction; for store/ alone. */
void store_copy_labels(Store *store, int64_t from_id, int64_t to_id);

#endif

/* Which documents stand for entries of the user's reference manager. An entry has one document, and
 * a document at most one entry. */
#ifndef LECTERN_STORE_IMPORTS_H
#define LECTERN_STORE_IMPORTS_H

#include "store/store.h"

typedef struct {
    int64_t document_id; /* that has stood for it so far, or that it is to take over; may be 0 */
    Str origin;          /* the file or folder that it comes from */
    Str entry;           /* what it is known by there; empty for no import */
    Str digest;          /* of all that comes with it */
    Strs labels;
} Import;

typedef VEC(Import) Imports;

/* In order of document, and without their labels. */
bool store_list_imports(Arena *arena, Store *store, Imports *imports, Error *err);

/* The rest works inside the caller's transaction, and is for store/ alone. */

/* Whether a file already stands for an entry that this one is not to replace. */
bool store_is_taken(Store *store, Str sha256, const Import *import);

/* Lets a document stand for the entry. The one that did so before goes if it was only a record, and
 * is otherwise left to be parsed anew, without the entry's fields. */
void store_put_import(Arena *arena, Store *store, int64_t document_id, const Import *import);

#endif

/* A work as a bibliography lists it: what BibTeX and CSL have in common. */
#ifndef LECTERN_WRITERS_BIBLIOGRAPHY_ENTRY_H
#define LECTERN_WRITERS_BIBLIOGRAPHY_ENTRY_H

#include "doc/document.h"

typedef struct {
    Str key;      /* see writers/bibliography/keys.h */
    Strs aliases; /* the keys that the same work has under other spellings */
    DocumentKind kind;
    Work work;
    bool has_more_authors; /* than `work` lists */
    Str raw;               /* as a bibliography printed it */
    Str date;              /* as much as is known of 2024-01-31 */
    Str accessed;          /* the day on which `work.url` was read */
    int64_t age;           /* of its document: the lower, the earlier it was stored */
} Entry;

typedef VEC(Entry) Entries;

/* These copy what they need, so an entry may outlive its document. */
Entry entry_from_document(Arena *arena, const Document *doc, Str accessed);
Entry entry_from_reference(Arena *lasting, Arena *scratch, const Reference *reference);

/* Replaces the fields with a copy of `work`. The key stays. */
void entry_set_work(Arena *arena, Entry *entry, const Work *work);

/* An entry made ready to print. */
typedef struct {
    WorkType type;
    Work work; /* without capitals throughout; the publisher of a thesis is its school */
    Str date;
    Str accessed;
    Str note; /* the printed entry, where the fields do not say what the work is */
} Listed;

Listed entry_list(Arena *arena, const Entry *entry);

/* An arena for the work on entry `index` of many: `scratch`, which is NULL at first, or now and
 * then a new one in its place. One for each entry would compile every pattern again. */
Arena *entry_scratch(Arena *scratch, size_t index);

#endif

/* A work that a service knows, as replies show it. */
#ifndef LECTERN_TOOLS_REPLY_ONLINE_RECORD_H
#define LECTERN_TOOLS_REPLY_ONLINE_RECORD_H

#include "services/record.h"
#include "store/store.h"

typedef struct {
    Str title;
    Str details; /* "Ada Example et al. · 2024 · A Journal · 12 citations · in the library" */
    Str address; /* that reads it: the stored copy's, if there is one; may be empty */
} RecordLine;

/* The texts are plain, and cut to a sensible length. `store` may be NULL. */
RecordLine online_record_line(Arena *arena, Store *store, const Record *record);

#endif

/* YouTube's three caption formats, as one list of timed pieces of speech. */
#ifndef LECTERN_READERS_VIDEO_CAPTIONS_H
#define LECTERN_READERS_VIDEO_CAPTIONS_H

#include "base/error.h"

/* A caption, or where the format times each word, a word. */
typedef struct {
    int64_t start_ms; /* never before that of the cue before */
    int64_t end_ms;   /* when it leaves the screen, often after the next starts; 0 if unknown */
    Str text;         /* whole words on one line, sanitized and never empty */
} Cue;

typedef VEC(Cue) Cues;

/* Reads json3, srv3 or the legacy XML, whichever `bytes` is. */
bool captions_read(Arena *arena, Str bytes, Cues *cues, Error *err);

#endif

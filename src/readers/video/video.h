/* A video as a document: its chapters are the sections, its captions are timed paragraphs, and its
 * description is the abstract. It is read from the bundle that services/youtube/youtube.h makes:
 *
 *     {"lectern_video": 1, "id": "…", "title": "…", "channel": "…", "seconds": "316",
 *      "description": "…", "language": "en", "automatic": false, "captions": "<timedtext>…",
 *      "date": "2024-01-31", "chapters": [{"start": 39000, "title": "…"}]}
 *
 * The captions are as they were sent. A chapter's start is in milliseconds, or a text such as
 * "0:39". If the watch page was not read, "page_failure" says why, in place of the last two. */
#ifndef LECTERN_READERS_VIDEO_VIDEO_H
#define LECTERN_READERS_VIDEO_VIDEO_H

#include "doc/document.h"

Document *video_read(Arena *arena, Str bundle, Error *err);

#endif

/* Pictures of a PDF's pages. They are drawn by the worker, under the same limits as its text. */
#ifndef LECTERN_PDF_PICTURE_H
#define LECTERN_PDF_PICTURE_H

#include "base/box.h"
#include "base/error.h"
#include "base/task.h"

#define PNG_SIGNATURE S("\x89PNG\r\n\x1a\n")

typedef struct {
    int page;         /* from 1 */
    Box box;          /* on the page as it is shown; empty for all of it */
    int64_t deadline; /* on the steady clock */
} PictureRequest;

/* Draws a PNG within LIMIT_PICTURE_PIXELS a side and LIMIT_PICTURE_BYTES. */
bool picture_draw(Arena *arena, Str pdf, PictureRequest request, const Task *task, Str *png,
                  Error *err);

/* A whole page for a screen. */
typedef struct {
    Box box; /* in points */
    Str png;
} PageImage;

/* Draws `request.page`, `width` pixels wide. */
bool picture_draw_page(Arena *arena, Str pdf, PictureRequest request, int width, PageImage *image,
                       Error *err);

#endif

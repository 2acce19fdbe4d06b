/* One worker draws one picture. What it sends is passed on only if it is framed as a PNG of a
 * permitted size. */
#include "pdf/picture.h"

#include "base/limits.h"
#include "base/process.h"
#include "pdf/pdf.h"
#include "pdf/wire.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define PNG_HEADER_CHUNK S("\0\0\0\rIHDR")
#define PNG_END_CHUNK S("\0\0\0\0IEND\xae\x42\x60\x82")

enum {
    MAX_RECORD_BYTES = sizeof(WireHeader) + LIMIT_PICTURE_BYTES,
    MAX_PAGE_BYTES = 40 * MIB,
};

static Strs worker_arguments(Arena *arena, PictureRequest request)
{
    Box box = request.box;
    const float edges[] = {floorf(box.left), floorf(box.top), ceilf(box.right), ceilf(box.bottom)};
    Strs arguments = {0};
    VEC_PUSH(arena, &arguments, str_format(arena, "%d", request.page));
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        VEC_PUSH(arena, &arguments, str_format(arena, "%.0f", (double)edges[i]));
    return arguments;
}

/* Takes a width or a height, which is four bytes, the highest first. */
static bool take_side(Str *header)
{
    uint32_t pixels = 0;
    for (size_t i = 0; i < MIN(sizeof pixels, header->len); i++)
        pixels = pixels << CHAR_BIT | (unsigned char)header->ptr[i];
    *header = str_skip(*header, sizeof pixels);
    return pixels > 0 && pixels <= LIMIT_PICTURE_PIXELS;
}

static bool is_permitted_png(Str png)
{
    Str chunks = str_skip(png, PNG_SIGNATURE.len);
    Str header = str_skip(chunks, PNG_HEADER_CHUNK.len);
    bool has_width = take_side(&header);
    bool has_height = take_side(&header);
    return png.len <= LIMIT_PICTURE_BYTES && str_starts(png, PNG_SIGNATURE) &&
           str_starts(chunks, PNG_HEADER_CHUNK) && has_width && has_height &&
           str_ends(header, PNG_END_CHUNK);
}

static bool decode(Str record, Str *png, Error *err)
{
    WireHeader header = {0};
    if (record.len >= sizeof header)
        memcpy(&header, record.ptr, sizeof header);
    *png = str_skip(record, sizeof header);
    return (header.type == WIRE_PICTURE && header.size == png->len && is_permitted_png(*png)) ||
           FAIL(err, ERROR_BAD_INPUT, "The PDF reader failed on the page, which may be damaged.");
}

bool picture_draw(Arena *arena, Str pdf, PictureRequest request, const Task *task, Str *png,
                  Error *err)
{
    ProcessRun run = {
        {0}, worker_arguments(arena, request), pdf, MAX_RECORD_BYTES, request.deadline};
    Str record;
    if (pdf_find_worker(arena, &run.path, err) && process_run(arena, &run, task, &record, err))
        return decode(record, png, err);
    return err->kind == ERROR_TIMEOUT && FAIL(err, ERROR_TIMEOUT, "Drawing it took too long.");
}

bool picture_draw_page(Arena *arena, Str pdf, PictureRequest request, int width, PageImage *image,
                       Error *err)
{
    Str arguments[] = {str_format(arena, "%d", request.page), S("0"),
                       str_format(arena, "%d", width)};
    ProcessRun run = {{0}, {arguments, COUNT_OF(arguments)}, pdf, MAX_PAGE_BYTES, request.deadline};
    Str record;
    if (!pdf_find_worker(arena, &run.path, err) || !process_run(arena, &run, NULL, &record, err))
        return false;
    image->png = str_skip(record, sizeof(WireHeader) + sizeof(Box));
    if (!str_starts(image->png, PNG_SIGNATURE) || !str_ends(image->png, PNG_END_CHUNK))
        return FAIL(err, ERROR_BAD_INPUT,
                    "The PDF reader failed on the page, which may be damaged.");
    memcpy(&image->box, record.ptr + sizeof(WireHeader), sizeof(Box));
    return true;
}

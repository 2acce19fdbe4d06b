/* MuPDF's own writer has no choice of effort, and takes longer over a page than drawing it does.
 * This one compresses lightly, and keeps one channel of a page that has no colour. */
#include "pdf/worker/png.h"

#include "pdf/picture.h"

#include <arpa/inet.h>
#include <string.h>
#include <zlib.h>

enum {
    CHANNELS = 3,
    BITS = 8,
    TYPE_GREY = 0,
    TYPE_COLOUR = 2,
};

static void add_number(Buf *out, size_t number)
{
    uint32_t bytes = htonl((uint32_t)number);
    buf_add(out, (Str){(const char *)&bytes, sizeof bytes});
}

static void add_chunk(Buf *out, Str name, Str data)
{
    add_number(out, data.len);
    size_t start = out->len;
    buf_add(out, name);
    buf_add(out, data);
    add_number(out, crc32(0, (const Bytef *)out->ptr + start, (uInt)(out->len - start)));
}

static bool is_grey(const uint8_t *pixels, size_t count)
{
    for (size_t i = 0; i < count * CHANNELS; i += CHANNELS)
        if (pixels[i] != pixels[i + 1] || pixels[i] != pixels[i + 2])
            return false;
    return true;
}

void png_write(Buf *out, const uint8_t *pixels, size_t width, size_t height)
{
    bool has_colour = !is_grey(pixels, width * height);
    size_t stride =
        1 + width * (has_colour ? CHANNELS : 1); /* a row starts with its filter, 0 for none */
    uint8_t *rows = NEW_ARRAY(out->arena, uint8_t, stride * height);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = pixels + y * width * CHANNELS;
        if (has_colour)
            memcpy(rows + y * stride + 1, row, width * CHANNELS);
        for (size_t x = 0; !has_colour && x < width; x++)
            rows[y * stride + 1 + x] = row[x * CHANNELS];
    }
    uLongf size = compressBound(stride * height);
    char *packed = NEW_ARRAY(out->arena, char, size);
    (void)compress2((Bytef *)packed, &size, rows, stride * height, Z_BEST_SPEED);

    Buf header = buf_new(out->arena);
    add_number(&header, width);
    add_number(&header, height);
    buf_add(&header, (Str){(const char[]){BITS, has_colour ? TYPE_COLOUR : TYPE_GREY, 0, 0, 0}, 5});
    buf_add(out, PNG_SIGNATURE);
    add_chunk(out, S("IHDR"), buf_str(&header));
    add_chunk(out, S("IDAT"), (Str){packed, size});
    add_chunk(out, S("IEND"), S(""));
}

/* What `lectern-pdf FIRST_PAGE` writes after it has read a PDF from standard input.
 *
 * Its output is a series of records, each a WireHeader and then `size` bytes. Both ends run on one
 * machine, so numbers are in its byte order. A string is a uint32_t length and the bytes; a list is
 * a uint32_t count and the items. No record depends on another, so a second worker can take over.
 *
 *     WIRE_REFUSAL   a uint32_t WireRefusal; nothing follows
 *     WIRE_DOCUMENT  uint32_t pages, uint32_t form fields, title, author
 *     WIRE_FACTS     subject, XMP, and a list of page labels, which is empty if the file has none
 *     WIRE_MARKUP    a reader's annotation on the page that follows: uint32_t 1 if it strikes words
 *                    out, a list of the Boxes that it covers, and its comment
 *     WIRE_PAGE      WirePage, then lists of: fonts (uint32_t WireStyle bits, uint32_t Alphabet,
 *                    name); lines (uint32_t PdfDirection, a list of (WireWord, text, stops));
 *                    hidden lines; image, rule, shade and drawing Boxes; links (Box, PdfTarget,
 *                    URL)
 *     WIRE_BOOKMARK  uint32_t depth, PdfTarget, title
 *     WIRE_END       uint32_t WireNote bits
 *
 * They come in that order: the document, its facts, each page from FIRST_PAGE on, the bookmarks,
 * the end.
 *
 * `lectern-pdf PAGE LEFT TOP RIGHT BOTTOM` draws that part of a page, in whole points, or all of it
 * if the part is empty. It writes a refusal, or else:
 *
 *     WIRE_PICTURE   a PNG file
 *
 * `lectern-pdf PAGE DPI` draws a whole page in grey, for OCR. It writes a refusal, or else:
 *
 *     WIRE_RASTER    uint32_t width, uint32_t height, and a byte for each pixel, row by row
 *
 * `lectern-pdf PAGE 0 WIDTH` draws a whole page for a screen, so many pixels wide. It writes a
 * refusal, or else:
 *
 *     WIRE_PAGE_IMAGE     the page's Box, and a PNG file */
#ifndef LECTERN_PDF_WIRE_H
#define LECTERN_PDF_WIRE_H

#include "base/box.h"
#include "base/buf.h"

enum {
    WIRE_MAX_BOOKMARKS = 50000,
    WIRE_MAX_MARKUPS = 200,      /* on a page */
    WIRE_MAX_MARKED_LINES = 150, /* of one annotation */
    WIRE_MAX_COMMENT_BYTES = 20000,
    WIRE_MAX_RASTER_SIDE = 5000, /* pixels; a large page gets fewer to the inch */
};

typedef enum {
    WIRE_REFUSAL = 1,
    WIRE_DOCUMENT,
    WIRE_PAGE,
    WIRE_BOOKMARK,
    WIRE_END,
    WIRE_PICTURE,
    WIRE_FACTS,
    WIRE_RASTER,
    WIRE_MARKUP,
    WIRE_PAGE_IMAGE,
} WireType;

typedef enum {
    WIRE_ACCEPTED,
    WIRE_ENCRYPTED,
    WIRE_TOO_MANY_PAGES,
    WIRE_DAMAGED,
} WireRefusal;

typedef enum {
    WIRE_BOLD = 1,
    WIRE_ITALIC = 2,
    WIRE_MONOSPACED = 4,
    WIRE_MATH = 8,
    WIRE_FORMULAS = 16,
} WireStyle;

typedef enum {
    WIRE_UNREADABLE = 1, /* of a page */
    WIRE_REPAIRED = 2,   /* of the file, which any page may be the first to show */
    WIRE_CONFINED = 4,   /* of the worker */
    WIRE_CUT_SHORT = 8,  /* of a page */
} WireNote;

typedef struct {
    uint32_t type;
    uint32_t size;
} WireHeader;

typedef struct {
    float width, height;
    uint32_t notes; /* WireNote bits */
} WirePage;

typedef struct {
    Box box;
    float baseline;
    float size;
    float height;
    uint32_t color;
    uint16_t font; /* index in the page's list */
    uint8_t traits;
    uint8_t space_before;
} WireWord;

#define WIRE_PUT(buf, value) buf_add((buf), (Str){(const char *)&(value), sizeof(value)})

static inline void wire_put_number(Buf *buf, size_t number)
{
    uint32_t value = (uint32_t)number;
    WIRE_PUT(buf, value);
}

static inline void wire_put_string(Buf *buf, Str text)
{
    wire_put_number(buf, text.len);
    buf_add(buf, text);
}

#endif

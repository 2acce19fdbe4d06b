/* What is printed in a PDF: positioned words with their fonts, graphics, links and bookmarks.
 *
 * MuPDF reads the file in a child process, `lectern-pdf`, so a hostile file costs a page or a
 * document and never the caller. Nothing here interprets the page; layout/ does that.
 * Coordinates are in points from the top left of the page as it is shown. */
#ifndef LECTERN_PDF_PDF_H
#define LECTERN_PDF_PDF_H

#include "base/alphabets.h"
#include "base/box.h"
#include "base/error.h"
#include "base/str.h"
#include "base/task.h"

typedef struct {
    Str name; /* without its subset prefix; fonts of one name are one font */
    bool bold, italic, monospaced;
    bool math;         /* a font of symbols, such as Symbol or CMMI10 */
    bool formulas;     /* one that is used only in formulas, such as CMMI10 or Cambria Math */
    Alphabet alphabet; /* of its letters, when they are in a formula */
} PdfFont;

typedef enum {
    PDF_VARIABLE = 1, /* italic letters of a font that has upright ones too */
    PDF_STRUCK = 2,
    PDF_UNDERLINED = 4,
    PDF_UNSURE = 8, /* its glyphs do not look like the characters that the file claims */
    PDF_OCR = 16,   /* it is not drawn, but stands for words in a scanned image */
} PdfTrait;

/* Glyphs with no space among them, in one font, size and colour, on one baseline. So "x" and its
 * subscript are two words, and the second has no space before it. Ligatures are expanded, and
 * accents that were drawn as glyphs of their own are composed with their letters. */
typedef struct {
    Str text;             /* never empty; valid UTF-8 with no white space or control characters */
    const uint8_t *stops; /* where each character ends, in 255ths of its width; may be NULL */
    Box box;
    float baseline;
    float size;
    float height; /* of a bracket, root or large operator, which is a word by itself and is centred
                     a quarter of an em above `baseline`; else 0 */
    uint32_t color; /* 0xRRGGBB */
    uint16_t font;  /* index in Pdf.fonts */
    uint8_t traits; /* PdfTrait bits */
    bool space_before;
} PdfWord;

typedef enum {
    PDF_RIGHTWARD,
    PDF_UPWARD,
    PDF_DOWNWARD,
    PDF_SLANTED, /* any other angle, as in a watermark */
} PdfDirection;

/* Words drawn one after another along a baseline, with their super- and subscripts. A wide gap
 * starts a new line, so a table row, or a heading and its number, may be several. */
typedef struct {
    const PdfWord *words;
    size_t word_count; /* at least 1 */
    Box box;
    PdfDirection direction;
} PdfLine;

typedef VEC(PdfLine) PdfLines;

/* A place in the document. */
typedef struct {
    int page; /* from 1; 0 when there is none */
    float x, y;
} PdfTarget;

/* A link annotation: to `url`, or else to `target`. */
typedef struct {
    Box box;
    Str url;
    PdfTarget target;
} PdfLink;

typedef struct {
    float width, height;
    PdfLines lines;  /* in the order they are drawn */
    PdfLines hidden; /* text that nobody who looks at the page can see */
    Boxes images;
    Boxes rules;    /* thin horizontal or vertical strokes and bars */
    Boxes shades;   /* filled rectangles, such as the grounds of cells, each by itself */
    Boxes drawings; /* other vector graphics; those that touch are merged */
    VEC(PdfLink) links;
    bool unreadable; /* it is missing from a truncated file, damaged, or stopped the worker */
    bool cut_short;  /* it has text, but the rest of it could not be decoded */
} PdfPage;

typedef struct {
    Str title;
    int depth; /* 1 at the top */
    PdfTarget target;
} PdfBookmark;

/* What a reader has added to a page: a highlight, an underline or a comment. */
typedef struct {
    int page;
    Boxes covered; /* a box for each line of the words that it marks */
    bool strikes;
    Str comment;
} PdfMarkup;

typedef struct {
    VEC(PdfPage) pages;
    VEC(PdfMarkup) markups; /* in order of page */
    VEC(PdfFont) fonts;
    VEC(PdfBookmark) bookmarks; /* in reading order */
    Str title, author;          /* from the file's metadata, which is often wrong */
    Str subject, xmp;           /* likewise; publishers put their citation there */
    Strs page_labels;           /* one for each page, or none */
    size_t form_fields;
    bool repaired;       /* the file was damaged or cut short, and was read as far as possible */
    bool bookmarks_lost; /* the worker stopped among them */
    bool confined;       /* the worker says that it ran under seccomp, which a system may refuse */
} Pdf;

/* Whether the bytes start as a PDF does. */
bool pdf_has_header(Str bytes);

/* Reads a whole PDF. Fails when it is encrypted, over a limit, or has no readable page. */
Pdf *pdf_extract(Arena *arena, Str bytes, const Task *task, Error *err);

/* The same with one worker, which takes longer but is less work in all. */
Pdf *pdf_extract_thriftily(Arena *arena, Str bytes, const Task *task, Error *err);

/* The same for the pages from `first` to `last` alone; the others may be left unreadable. */
Pdf *pdf_extract_pages(Arena *arena, Str bytes, size_t first, size_t last, const Task *task,
                       Error *err);

size_t pdf_page_word_count(const PdfPage *page);

/* A line's words, with their spaces. */
Str pdf_line_text(Arena *arena, const PdfLine *line);

/* Adds the words of a page that lie in a box, until `text` has `most_bytes`. */
void pdf_add_words_in(Buf *text, const PdfPage *page, Box box, size_t most_bytes);

/* Where `lectern-pdf` is. When it is missing, `err` says where it was looked for. */
bool pdf_find_worker(Arena *arena, Str *path, Error *err);

#endif

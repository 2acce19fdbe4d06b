/* A line of text as a reader sees it, and the questions that every step asks of one. */
#ifndef LECTERN_LAYOUT_LINES_LINE_H
#define LECTERN_LAYOUT_LINES_LINE_H

#include "pdf/pdf.h"

typedef struct {
    float size;
    uint32_t color;
    uint16_t font; /* index in Pdf.fonts */
    bool bold, italic, monospaced;
    bool capitals; /* small capitals too */
} Style;

typedef enum {
    SCRIPT_NONE,
    SCRIPT_SUPER,
    SCRIPT_SUB,
} Script;

typedef struct {
    const PdfWord *printed;
    const struct Formula *formula; /* if it stands for one; see layout/maths/inline.h */
    uint32_t start,
        end; /* its bytes in the line's text, without any $, ^, _ or braces around them */
    uint32_t letters;
    uint32_t drawn; /* its place in the order in which its page is drawn */
    Script script;
    bool math;        /* it is a formula, or in a font of symbols */
    bool starts_cell; /* a gap too wide for a space precedes it */
} Word;

typedef VEC(Word) Words;

/* Which step has claimed a line. */
typedef enum {
    LINE_TEXT, /* none */
    LINE_FURNITURE,
    LINE_TITLE,
    LINE_HEADING,
    LINE_FOOTNOTE,
    LINE_DISPLAY,   /* a formula or a listing */
    LINE_FLOAT,     /* a caption, or text in a figure or table */
    LINE_REFERENCE, /* an entry of the bibliography, or its title */
} LineRole;

typedef struct {
    Str text;    /* super- and subscripts are written as in 10^3, and formulas as in $x_i$ */
    Words words; /* at least 1 */
    Box box;
    float baseline;
    int page; /* from 1 */
    PdfDirection direction;
    Style style;    /* of most of its letters, leaving mathematics aside */
    size_t letters; /* outside mathematics */
    size_t cells;   /* 1, or more if wide gaps divide it, as they do a table's row */
    Box column;     /* the stretch of a column that it is read in; set by order_lines */
    LineRole role;
    size_t taken; /* the bytes at its start that are claimed although the rest is not */
} Line;

typedef VEC(Line) Lines;

/* Works out the text, box, baseline, style and counts from each word's `printed`. */
void line_compose(Arena *arena, const Pdf *pdf, Line *line);

/* The style of the words from `first` up to `end`. */
Style line_style_of(const Pdf *pdf, const Line *line, size_t first, size_t end);

/* The text that is not `taken`. */
Str line_rest(const Line *line);

bool line_has_formula(const Line *line);

/* Divided into cells, more than a label or a formula's number accounts for. */
bool line_is_row(const Line *line);

/* Long enough, and wordy enough, to be running text. */
bool line_is_prose(const Line *line);

/* Whether it ends with a full stop or the like, perhaps inside quotes or before a note's mark. */
bool line_ends_sentence(const Line *line);

bool lines_share_row(const Line *a, const Line *b);

/* Whether `lower` stands under `upper`, at any distance, on the same page. */
bool line_is_under(const Line *lower, const Line *upper);

/* The index after the last line on the page of line `first`. */
size_t lines_page_end(const Lines *lines, size_t first);

bool style_same_size(Style a, Style b);
bool style_equal(Style a, Style b);

#endif

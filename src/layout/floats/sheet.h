/* One page as the search for floats sees it: text and graphics in one list, turned so that the
 * text of one direction is upright. */
#ifndef LECTERN_LAYOUT_FLOATS_SHEET_H
#define LECTERN_LAYOUT_FLOATS_SHEET_H

#include "layout/placed.h"

typedef enum {
    MARK_TEXT,
    MARK_RULE,    /* horizontal; the segments of one are joined */
    MARK_UPRIGHT, /* a vertical rule */
    MARK_PICTURE, /* an image or a drawing */
} MarkKind;

/* How firmly a mark bounds a float. */
typedef enum {
    WALL_NONE,
    WALL_NARROW,  /* running text that is narrower than a column, as it may be in a cell */
    WALL_PROSE,   /* running text */
    WALL_CAPTION, /* of any float */
    WALL_CLAIMED, /* by a float or an earlier step */
} Wall;

typedef struct {
    MarkKind kind;
    Box box;
    Wall wall;
    const Line *line; /* text: as it is seen on the sheet */
    Line *source;     /* text: in Layout.lines */
} SheetMark;

typedef VEC(SheetMark *) SheetMarks;

typedef struct {
    Layout *layout;
    int page;
    PdfDirection direction;
    float width, height;
    float em;         /* the size of the running text */
    SheetMarks marks; /* from the top down */
    Boxes shades;
} Sheet;

/* The sheet for the lines from `first` up to `end`, which are those of one page. */
Sheet sheet_read(Layout *layout, size_t first, size_t end, PdfDirection direction);

/* Where a box of the sheet is on the page. */
Box sheet_to_page(const Sheet *sheet, Box box);

/* Whether it is text that reads from left to right on the sheet. */
bool sheet_is_level(const Sheet *sheet, const SheetMark *mark);

/* Whether it is a horizontal rule that starts and ends where `rule` does. */
bool sheet_matches_rule(const Sheet *sheet, const SheetMark *mark, Box rule);

/* Gives the marks to a float, and returns their lines. */
LineList sheet_claim(const Sheet *sheet, const SheetMarks *marks);

Box marks_bounds(const SheetMarks *marks);

/* From the top down, and then from the left. */
void marks_sort(SheetMarks *marks);

#endif

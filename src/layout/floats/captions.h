/* Finding captions, and telling them from sentences that start with a label. */
#ifndef LECTERN_LAYOUT_FLOATS_CAPTIONS_H
#define LECTERN_LAYOUT_FLOATS_CAPTIONS_H

#include "doc/label.h"
#include "layout/floats/sheet.h"

typedef struct {
    Label label;
    SheetMarks lines;
    Box box;
    bool doubtful; /* it is set like running text, so it is a caption only beside a float */
} Caption;

typedef VEC(Caption) Captions;

/* The label that a line starts with, if what follows could be a title. */
Label captions_label(const Layout *layout, const Line *line);

/* The captions of a sheet from the top down. Their lines become WALL_CAPTION. */
Captions captions_find(Sheet *sheet);

#endif

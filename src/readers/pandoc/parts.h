/* The steps from a manuscript to the HTML that readers/page reads; for readers/pandoc alone. */
#ifndef LECTERN_READERS_PANDOC_PARTS_H
#define LECTERN_READERS_PANDOC_PARTS_H

#include "base/error.h"
#include "base/task.h"
#include "doc/document.h"

/* A manuscript on its way through pandoc. */
typedef struct {
    Arena *arena;
    Str input;
    const Task *task;
    Strs formulas;  /* in MathML; `input` has a FORMULA_MARK for each */
    Str title;      /* where pandoc would not know it for one */
    size_t letters; /* that the text is known to have; 0 if they were not counted */
    Strs warnings;
    HiddenTexts hidden_text;
} Conversion;

#define FORMULA_MARK "lecternformula" /* followed by its index and an x */

/* Each mends what pandoc would lose or misread. The first three are in archives.c, and refuse an
 * archive that is damaged or unpacks past the limits; the others are in markup.c. */
bool prepare_docx(Conversion *conversion, Error *err);
bool prepare_odt(Conversion *conversion, Error *err);
bool prepare_epub(Conversion *conversion, Error *err);
bool prepare_rtf(Conversion *conversion, Error *err);
bool prepare_latex(Conversion *conversion, Error *err);

/* run.c. `reader` is pandoc's name for the format. */
bool pandoc_run(Conversion *conversion, const char *reader, Str *html, Error *err);

#endif

/* Chosen passages laid out for reading: in document order, under the names of their sections, with
 * a mark wherever text is left out. */
#ifndef LECTERN_DISTILL_EXCERPT_H
#define LECTERN_DISTILL_EXCERPT_H

#include "distill/passages.h"
#include "doc/flow.h"

typedef struct {
    Arena *arena;
    const Document *doc;
    const Passages *passages;
    const Str *section_names;
    bool *chosen;        /* for each passage; none at first */
    bool keeps_formulas; /* a passage brings the displays that follow it; true at first */
} Excerpt;

Excerpt excerpt_new(Arena *arena, const Document *doc, const Passages *passages);

/* The name by which `section` reads a passage's section; empty in a document without headings. */
Str excerpt_section_name(const Excerpt *excerpt, const Passage *passage);

/* One passage as it is shown. Rows from the middle of a table get its caption and header. */
FlowItem excerpt_item(const Excerpt *excerpt, const Passage *passage);

Flow excerpt_flow(const Excerpt *chosen);

#endif

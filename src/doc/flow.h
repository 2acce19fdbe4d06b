/* A selection laid out for reading: its headings and blocks, one after another. */
#ifndef LECTERN_DOC_FLOW_H
#define LECTERN_DOC_FLOW_H

#include "base/map.h"
#include "doc/select.h"

#define FLOW_GAP "…" /* stands for text that is left out */

typedef struct {
    int heading_depth; /* from 1 for a heading, whose text is in `block`; 0 for anything else */
    bool is_focus;     /* it was asked for by name, so it is shown in full */
    bool is_verbatim;  /* its text is source, to be written as it is, line ends included */
    bool repeats_head; /* a slice of a table is led by its caption and head */
    const Strs *page_labels; /* its document's; may be NULL */
    Str video_url; /* set when the block's time is to be shown, as a link to that second */
    Block block;
} FlowItem;

typedef VEC(FlowItem) Flow;

/* The whole document is its abstract, its sections and its bibliography. Parts come in the order
 * they were asked for, and nothing comes twice. */
Flow flow_from_selection(Arena *arena, const Document *doc, const Selection *selection);

/* The same for a document that keeps its source: one verbatim item for each section. */
Flow flow_from_sources(Arena *arena, const Document *doc, const Selection *selection);

/* A bibliography entry as a list item: its label, its text, and a URL that reads it. */
Block flow_reference_block(Arena *arena, const Reference *reference);

/* Entries as a list under a heading. */
Flow flow_from_references(Arena *arena, Str heading, const References *references);

/* The set of the ids that the flow cites. */
Map flow_cited_ids(Arena *arena, const Flow *flow);

/* The entries that the flow cites, in the bibliography's order. */
References flow_cited_references(Arena *arena, const Document *doc, const Flow *flow);

#endif

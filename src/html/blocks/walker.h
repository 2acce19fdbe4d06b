/* The walk that turns elements into blocks, for the files that handle one kind of element each.
 *
 * Text gathers in a composer until something ends the block. Where a block cannot end, as in a
 * heading or a table's cell, the walk is "flat" and the elements that would end it add a space. */
#ifndef LECTERN_HTML_BLOCKS_WALKER_H
#define LECTERN_HTML_BLOCKS_WALKER_H

#include "base/map.h"
#include "doc/compose.h"
#include "html/blocks/blocks.h"

typedef VEC(const DomNode *) Elements;

/* The span of one type that the text is inside. It goes on across the end of a block. */
typedef struct {
    bool is_open;
    size_t index; /* in the composer */
    Str target;
} OpenSpan;

typedef struct {
    int levels[6]; /* of the headings that lead to the current section, outermost first */
    int depth;
    Buf anchors; /* of the current section */
    Buf ids;     /* met since the last text: they belong to whatever comes next */
    const DomNode *only_h1;
} HeadingStack;

struct Walker {
    Arena *arena;
    Document *doc;
    BlockOptions options;
    Composer composer;
    OpenSpan spans[SPAN_TYPE_COUNT];
    int flat;                   /* how many elements forbid the block to end */
    int quotes;                 /* how many quotations are open */
    int lists;                  /* how many list items are open */
    bool starts_item;           /* the next text is the first of a list item */
    Str marker;                 /* that item's number */
    const DomNode *last_text;   /* the text node that was added last */
    const DomNode *lettered;    /* the text that last showed an element to be no gutter */
    const DomNode *formless;    /* the last wrapper of maths that had none inside */
    const DomNode *passed_over; /* an element that has been read as an item's marker */
    Blocks followers; /* images and footnotes met inside the current block, to follow it */
    Map seen_images;
    HeadingStack outline;
};

void walk_node(Walker *walker, const DomNode *node);
void walk_children(Walker *walker, const DomNode *node);

/* Walks the children without letting them end the block. */
void walk_flat(Walker *walker, const DomNode *node);

/* Walks the children inside a span. */
void walk_span(Walker *walker, const DomNode *node, SpanType type, Str target);

/* Ends the current paragraph or list item, if it has text. */
void walk_end_block(Walker *walker);

/* Takes what has been composed as a block of another type, for the caller to complete and add. */
Block walk_take_block(Walker *walker, BlockType type);

/* Adds a finished block, unless it is empty. */
void walk_add_block(Walker *walker, Block block);

/* html/blocks/inline.c */
void walk_text(Walker *walker, const DomNode *text);
void walk_link(Walker *walker, const DomNode *link);
void walk_script(Walker *walker, const DomNode *script);
void walk_image(Walker *walker, const DomNode *image);

/* html/blocks/headings.c */
void walk_start_outline(Walker *walker, const DomNodes *roots);
void walk_heading(Walker *walker, const DomNode *heading);
void walk_note_anchor(Walker *walker, const DomNode *element);
void walk_claim_anchors(Walker *walker);
void walk_finish_outline(Walker *walker);
bool walk_is_heading_mark(const DomNode *element);

/* html/blocks/lists.c */
void walk_list(Walker *walker, const DomNode *list);
void walk_item_marker(Walker *walker, const DomNode *marker);
void walk_definitions(Walker *walker, const DomNode *list);
bool walk_word_item(Walker *walker, const DomNode *paragraph); /* says whether it was one */

/* html/blocks/tables.c */
void walk_table(Walker *walker, const DomNode *table);
/* These two add to the block in progress. Rows that are notes are only listed, for the second. */
void walk_rows(Walker *walker, const DomNode *table, Elements *notes);
void walk_table_notes(Walker *walker, const Elements *notes);
void walk_figure(Walker *walker, const DomNode *figure);

/* html/blocks/code.c. The first says whether the element was a listing, or a gutter beside one. */
bool walk_code(Walker *walker, const DomNode *element);

/* html/blocks/maths.c. Each says whether there was maths, which it has then dealt with. */
bool walk_maths(Walker *walker, const DomNode *element);
bool walk_maths_in_text(Walker *walker, Str text);

/* Adds LaTeX, as a block of its own if it is displayed and a block can end here. */
void walk_formula(Walker *walker, Str source, bool is_display);

#endif

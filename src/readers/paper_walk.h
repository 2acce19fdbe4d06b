/* What papers have that other markup has not, for the hooks of html/blocks/walker.h. */
#ifndef LECTERN_READERS_PAPER_WALK_H
#define LECTERN_READERS_PAPER_WALK_H

#include "html/blocks/walker.h"

/* A bibliography in the making, and the anchors that lead to its entries. */
typedef struct {
    References references;
    Map anchors;
} Bibliography;

/* Appends an entry and gives it its id. */
void paper_add_reference(Arena *arena, Bibliography *bibliography, Reference reference);

/* Makes an anchor lead to the newest entry. */
void paper_add_anchor(Arena *arena, Bibliography *bibliography, Str anchor);

/* Reads the title and journal from the query of a link to Google Scholar's lookup. */
void paper_read_lookup(Arena *arena, Str query, Work *work);

/* Walks `element` as a citation of the entries that `anchors`, with spaces between them, lead to.
 * Returns false, having done nothing, if they lead to none. */
bool paper_cite(Walker *walker, const Bibliography *bibliography, const DomNode *element,
                Str anchors);

/* The children of `element` as one block, made without disturbing the block in progress. */
Block paper_line(const Walker *walker, const DomNode *element);

/* The children of `element` as a document of their own, in which headings are bold paragraphs. */
Document *paper_aside(const Walker *walker, const DomNode *element);

/* Adds the mark that calls a footnote. */
void paper_note_mark(Walker *walker, Str label);

/* Adds a footnote, which follows the block in progress. */
void paper_note(Walker *walker, Str label, const DomNode *content);

/* Adds a table or figure: `captions` on one line, the rows and notes of any tables in `frame`, and
 * after it whatever else `frame` holds. Its type follows from its label, or else from its having
 * rows. */
void paper_float(Walker *walker, const DomNode *frame, const Elements *captions);

/* The text of some sections as an abstract. A subheading leads its paragraph: "Methods: We …". */
Str paper_abstract(Arena *arena, const Section *sections, size_t count);

/* Moves the number, if there is one, from a section's title to its place. */
void paper_split_number(Section *section);

#endif

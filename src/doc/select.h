/* Finding the parts of a document that a reader means by the `section` argument. */
#ifndef LECTERN_DOC_SELECT_H
#define LECTERN_DOC_SELECT_H

#include "doc/document.h"
#include "doc/pages.h"

typedef enum {
    PART_SECTION, /* with its subsections */
    PART_BLOCK,   /* a table, figure or formula, or one block of a theorem or algorithm */
    PART_ABSTRACT,
    PART_REFERENCES,
} PartType;

typedef struct {
    PartType type;
    size_t section;
    size_t block;
} Part;

/* With no parts it is the whole document. Either way, `pages` narrows it. */
typedef struct {
    VEC(Part) parts;
    Pages pages;
    Strs missing;      /* of several names, those that the document does not have */
    bool is_ambiguous; /* a name fits several sections */
} Selection;

/* Adds what `wanted` names to the selection. It may be several names, with ";" between them. Each
 * is tried as a line of the index, a number, a heading, a path ("Results > Setup"), "Abstract",
 * "References", "Table 2", "Equation 3", "Theorem 5.4" or "Page 4", a unique prefix of a heading,
 * and a role. When no name is found, or one fits several sections, `err` lists the choices. */
bool doc_select(Arena *arena, const Document *doc, Str wanted, Selection *selection, Error *err);

/* Adds the sections and paragraphs that have a role, and says whether there are any. */
bool doc_select_role(Arena *arena, const Document *doc, Role role, Selection *selection);

/* Selects what a URL's #fragment leads to: the section with that anchor or with a heading that is
 * spelled so, or a PDF's page=4. The top of the document selects nothing. False if there is no such
 * place. */
bool doc_select_fragment(Arena *arena, const Document *doc, Str fragment, Selection *selection);

/* Whether `wanted` may name a block, such as a table. If not, doc_select needs no blocks to be
 * loaded. */
bool doc_select_needs_blocks(Arena *arena, Str wanted);

/* Whether `wanted` may name the bibliography. If not, doc_select needs it only to list it among the
 * choices in an error. */
bool doc_select_needs_references(Str wanted);

/* Whether the selection leaves nothing out. */
bool selection_is_whole(const Selection *selection);

/* Pages narrow a section, but a float has one page, so "Figure 2; Page 4" means both. */
bool selection_is_floats_and_pages(const Selection *selection);

#endif

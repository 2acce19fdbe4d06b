/* The parts of the TEI writer. Only they include this. */
#ifndef LECTERN_WRITERS_TEI_PARTS_H
#define LECTERN_WRITERS_TEI_PARTS_H

#include "base/buf.h"
#include "base/map.h"
#include "doc/document.h"

typedef struct {
    Buf out;
    const char *prefix; /* of every xml:id */
    Map notes;          /* a footnote's label, to its number from 1; 0 if several have that label */
    size_t anchors;     /* how many ids they have taken */
} TeiWriter;

/* markup.c. An attribute or element with nothing to say is left out. */
void tei_add_text(Buf *out, Str text);
void tei_add_attribute(Buf *out, const char *name, Str value);
void tei_add_number(Buf *out, const char *name, int value);

/* `tag` is the element's name with any attributes: "idno type=\"DOI\"". */
void tei_add_element(Buf *out, const char *tag, Str text);

/* The attribute `coords`, with the box to a quarter of a point. */
void tei_add_coordinates(Buf *out, int page, Box box, int last_page);

/* blocks.c */
void tei_add_blocks(TeiWriter *writer, const Blocks *blocks);

#endif

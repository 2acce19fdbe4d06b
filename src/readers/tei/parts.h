/* The stages of the TEI reader, in the order that tei.c runs them. Only they include this. */
#ifndef LECTERN_READERS_TEI_PARTS_H
#define LECTERN_READERS_TEI_PARTS_H

#include "base/map.h"
#include "doc/document.h"
#include "text/xml.h"

typedef enum {
    TEI_BODY,
    TEI_STATEMENT, /* acknowledgements, funding and the like */
    TEI_ANNEX,
} TeiPart;

/* What GROBID took for a section. */
typedef struct {
    Str n;
    Block head;
    Blocks blocks;
    TeiPart part;
    int nesting;      /* how many divs with heads are around it; GROBID writes none */
    Str default_name; /* set on the first div of a piece of back matter */
    Role role;        /* likewise */
} TeiDiv;

typedef VEC(TeiDiv) TeiDivs;

typedef struct {
    TeiDivs divs;
    Blocks floats; /* the figures, tables and footnotes that are in no div */
} TeiText;

/* work.c: the fields of a biblStruct. */
Work tei_read_work(Arena *arena, const xmlNode *entry);

/* work.c: the year of the first date below `node`, or 0. */
int tei_read_year(Arena *arena, const xmlNode *node);

/* work.c: adds every entry of every listBibl below `root`, and maps its xml:id to its index. */
void tei_read_bibliography(Arena *arena, const xmlNode *root, References *references, Map *ids);

/* coords.c: a whole number from 1 to `most`; 0 for anything else. */
int tei_read_count(Str text, int most);

/* coords.c: sets a finished block's pages and box, if `node` has coordinates. */
void tei_read_coordinates(Block *block, const xmlNode *node);

/* text.c: the blocks below `root`. A citation with no entry in `ids` has an empty target. */
TeiText tei_read_text(Arena *arena, const xmlNode *root, const References *references,
                      const Map *ids);

/* outline.c: makes the document's sections. A head that is no heading becomes a paragraph. */
void tei_build_outline(Arena *arena, Document *doc, const TeiDivs *divs);

/* cite.c: sets the references' labels, and links or drops citations with an empty target. */
void tei_link_citations(Arena *arena, Document *doc);

/* own.c: a file that lectern wrote, which needs none of the stages above. */
Document *tei_own_read(Arena *arena, const xmlNode *root);

/* own_blocks.c: one block of such a file, and an attribute that is a URL. */
Block tei_own_block(Arena *arena, const xmlNode *node, const References *references,
                    const Map *ids);
Str tei_own_url(Arena *arena, const xmlNode *node, const char *name);

#endif

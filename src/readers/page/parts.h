/* The parts of the page reader that deal with papers. */
#ifndef LECTERN_READERS_PAGE_PARTS_H
#define LECTERN_READERS_PAGE_PARTS_H

#include "readers/paper_walk.h"

enum {
    PAGE_MAX_REFERENCES = 10000 /* a longer list stays in the text, as parsing it takes too much */
};

/* readers/page/highwire.c */

/* What a page's citation_* tags say of it, or failing those its Dublin Core. */
typedef struct {
    Work work;
    Str abstract;
    Strs keywords;
    References references; /* it stops at one more than PAGE_MAX_REFERENCES */
    bool is_scholarly;     /* it has a title, and an identifier or a place of publication */
} Highwire;

Highwire highwire_read(Arena *arena, const DomNode *html);

/* readers/page/references.c */

/* Reads the reference list below `root` into `doc`, and drops it from the page. `tagged` are the
 * entries that the page's tags give: they complete the list, or stand in for it. */
Bibliography page_take_references(LinkBase *base, DomNode *root, const References *tagged,
                                  Document *doc);

/* For a hook: walks `element` as a citation if it is a link to an entry. */
bool page_cite(Walker *walker, const Bibliography *bibliography, const DomNode *element);

/* Each of these fills `doc` and returns true, or leaves both as they are if the page is not of its
 * kind. */

/* readers/page/latexml.c: a paper that LaTeXML converted, as on arXiv. */
bool page_read_latexml(LinkBase *base, DomNode *html, Document *doc);

/* readers/page/journal.c: a publisher's or repository's page for one paper. */
bool page_read_journal(LinkBase *base, DomNode *html, Document *doc);

#endif

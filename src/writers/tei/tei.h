/* Documents as TEI: GROBID's dialect with nested divs, which readers/tei/tei.h reads back
 * unchanged. tei/README.md lists the elements. */
#ifndef LECTERN_WRITERS_TEI_TEI_H
#define LECTERN_WRITERS_TEI_TEI_H

#include "doc/document.h"

/* A corpus is TEI_CORPUS_START, its members, and TEI_CORPUS_END. */
#define TEI_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define TEI_NAMESPACE "xmlns=\"http://www.tei-c.org/ns/1.0\""
#define TEI_CORPUS_START                                                   \
    TEI_DECLARATION "<teiCorpus " TEI_NAMESPACE ">\n<teiHeader><fileDesc>" \
                    "<titleStmt><title>Documents</title></titleStmt>"      \
                    "<publicationStmt><publisher/></publicationStmt>"      \
                    "<sourceDesc><p/></sourceDesc></fileDesc></teiHeader>"
#define TEI_CORPUS_END "</teiCorpus>"

/* A whole file. */
Str tei_write(Arena *arena, const Document *doc);

/* A member of a corpus. Its `number`, from 1, keeps its ids apart from those of the others. */
Str tei_write_member(Arena *arena, const Document *doc, size_t number);

#endif

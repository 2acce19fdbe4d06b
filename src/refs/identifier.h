/* The identifiers of scholarly works, in the many ways that people and papers spell them. */
#ifndef LECTERN_REFS_IDENTIFIER_H
#define LECTERN_REFS_IDENTIFIER_H

#include "base/str.h"

typedef struct {
    Str id;      /* 1706.03762, or hep-th/9901001 without any subject class */
    int version; /* 0 means the latest */
} ArxivId;

/* Whether the whole text names an arXiv paper: 1706.03762, arXiv:1706.03762v7, math.CA/0611800,
 * an abs or pdf URL at arxiv.org, or a 10.48550 DOI, bare or as a URL. */
bool arxiv_parse(Arena *arena, Str text, ArxivId *arxiv);

/* Finds the first arXiv id in running text, such as a reference. A new-style number counts only
 * where the text marks it as arXiv's, since page ranges and other DOIs look the same. */
bool arxiv_find(Arena *arena, Str text, ArxivId *arxiv);

/* The id with its version, if it has one: 1706.03762v7. */
Str arxiv_format(Arena *arena, ArxivId arxiv);

/* https://arxiv.org/pdf/1706.03762v7 */
Str arxiv_pdf_url(Arena *arena, ArxivId arxiv);

/* The first DOI in running text: bare, in lower case, and without the punctuation of the sentence
 * around it. Empty when there is none. */
Str doi_find(Arena *arena, Str text);

#endif

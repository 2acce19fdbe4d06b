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

/* Whether `url` is that of a paper's HTML version, as in https://arxiv.org/html/1706.03762v7. */
bool arxiv_parse_html_url(Arena *arena, Str url, ArxivId *arxiv);
Str arxiv_html_url(Arena *arena, ArxivId arxiv);

typedef enum {
    PAPER_ID_DOI,        /* 10.1000/abc, in lower case */
    PAPER_ID_PMCID,      /* the digits of PMC1234567 */
    PAPER_ID_PMID,       /* 1234567 */
    PAPER_ID_BIORXIV,    /* one version, as in 10.1101/2024.01.31.123456v2; the latest is a DOI */
    PAPER_ID_MEDRXIV,    /* the same */
    PAPER_ID_OPENREVIEW, /* the id of a forum */
    PAPER_ID_ACL,        /* P18-1023, 2020.acl-main.12 */
    PAPER_ID_TYPE_COUNT,
} PaperIdType;

/* A name that says which paper is meant, but not where a copy is. */
typedef struct {
    PaperIdType type;
    Str value;
} PaperId;

/* Whether the whole text is such a name, bare, with its prefix, or as the URL of its page. An arXiv
 * DOI is one too, so try arxiv_parse first. */
bool paper_id_parse(Arena *arena, Str text, PaperId *id);

/* The one URL for all spellings, which parses to the same id. */
Str paper_id_url(Arena *arena, PaperId id);

/* The first DOI in running text: bare, in lower case, and without the punctuation of the sentence
 * around it. Empty when there is none. */
Str doi_find(Arena *arena, Str text);

#endif

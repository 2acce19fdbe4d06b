/* A query, read for what it asks about. Any text is a query; none is an error. */
#ifndef LECTERN_DISTILL_QUERY_H
#define LECTERN_DISTILL_QUERY_H

#include "text/terms.h"

enum {
    QUERY_MOST_TERMS = 32, /* later ones are left out */
};

typedef struct {
    Term term;     /* its offsets are in the query's text */
    double weight; /* 1, or less for a word that only frames a question, like "describe" */
    bool is_sign;  /* such as $@ or ->, which is no word and is sought as it is written */
} QueryTerm;

typedef struct {
    Str text;
    Vocabulary *vocabulary; /* that its terms' ids belong to */
    VEC(QueryTerm) terms;   /* in order, each once; stop words only if it has nothing else */
    Strs phrases;           /* what it puts in double quotes */
    bool has_signs;
    bool is_question;  /* and not just words to look up */
    bool is_general;   /* it asks what the whole document is about */
    bool wants_number; /* "how many", "what size" */
    /* What a question to a paper is after; it may be several. */
    bool wants_results, wants_data, wants_rivals;
} Query;

Query query_parse(Arena *arena, Str text);

#endif

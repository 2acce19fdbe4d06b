/* The terms of a text: what queries and documents are compared by.
 *
 *     Vocabulary *vocabulary = vocabulary_new(arena);
 *     TermScanner scanner = terms_scan(vocabulary, text);
 *     for (Term term; terms_next(&scanner, &term);)
 *         use(term.stem);
 *
 * | Text                    | Terms                                                      |
 * |-------------------------|------------------------------------------------------------|
 * | Naïve classiﬁers        | naiv, classifi: case, accents and ligatures folded, stemmed |
 * | max_tokens, maxTokens   | max, (maxtoken), token: the compound follows its first part |
 * | GPT-4, pre-training     | gpt, (gpt4), 4 and pre, (pretrain), train                  |
 * | C++, C#, 3.14, 1,000    | c++, c#, 3.14, 1000                                        |
 * | α, \alpha, \frac{a}{b}  | alpha, alpha, a, b: LaTeX's other commands are no terms     |
 * | 自然语言                | 自然, 然语, 语言: scripts without spaces give pairs        |
 *
 * The terms depend on the text alone. */
#ifndef LECTERN_TEXT_TERMS_H
#define LECTERN_TEXT_TERMS_H

#include "base/map.h"

/* The words met so far, so that each is folded and stemmed only once. It belongs to one thread at
 * a time, like its arena, and grows with each new word. */
typedef struct Vocabulary Vocabulary;

typedef struct {
    Str stem;          /* never empty; it lives as long as the vocabulary */
    Str word;          /* folded, but not stemmed */
    size_t id;         /* of the stem: from 0, in the order that the vocabulary met them */
    size_t start, end; /* byte offsets in the text */
    bool is_stop;      /* too common to tell anything, like "the" */
    bool is_compound;  /* a whole identifier: it shares the position of the term before it */
} Term;

typedef struct {
    Vocabulary *vocabulary;
    Str text;
    size_t at;
    size_t compound_start, compound_end; /* the one that `at` is in */
    bool compound_due;
    bool has_humps;
} TermScanner;

Vocabulary *vocabulary_new(Arena *arena);

TermScanner terms_scan(Vocabulary *vocabulary, Str text);

/* Reads the next term; false at the end. It allocates only for a word that it does not remember. */
bool terms_next(TermScanner *scanner, Term *term);

/* The stems of a text's terms, as a set that lives as long as the vocabulary. */
Map terms_stem_set(Vocabulary *vocabulary, Str text);

#endif

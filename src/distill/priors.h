/* Where in a paper answers tend to be, whatever the question. */
#ifndef LECTERN_DISTILL_PRIORS_H
#define LECTERN_DISTILL_PRIORS_H

#include "distill/matches.h"
#include "distill/passages.h"

/* A parsed paper, or a document of any format that has a paper's sections. */
bool priors_apply(const Document *doc);

/* Whether the passage is in the abstract, or in a section of that name. */
bool priors_in_abstract(const Document *doc, const Passage *passage);

/* The evidence for a passage, or if negative against it, from where it is and how it speaks. */
double priors_of_place(const Document *doc, const Passages *passages, size_t index);
double priors_of_wording(const TermMatches *matches);

/* The evidence that it is where such a question is answered: one about data in a section on them.
 */
double priors_of_question(Arena *arena, const Query *query, const Document *doc,
                          const Passage *passage, const TermMatches *matches);

#endif

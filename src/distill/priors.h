/* Where in a paper answers tend to be, whatever the question. */
#ifndef LECTERN_DISTILL_PRIORS_H
#define LECTERN_DISTILL_PRIORS_H

#include "distill/passages.h"

/* A parsed paper, or a document of any format that has a paper's sections. */
bool priors_apply(const Document *doc);

/* Whether the passage is in the abstract, or in a section of that name. */
bool priors_in_abstract(const Document *doc, const Passage *passage);

/* What a passage's score is multiplied by for where it is: about 1. */
double priors_of_place(const Document *doc, const Passage *passage);

#endif

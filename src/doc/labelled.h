/* Selecting the blocks that have names: tables, figures, algorithms, formulas and theorems. */
#ifndef LECTERN_DOC_LABELLED_H
#define LECTERN_DOC_LABELLED_H

#include "doc/select.h"

/* Adds the blocks of that name with those that continue them. A theorem also brings its proof,
 * wherever that is printed. If there are none, `others` gets the names that there are. */
bool labelled_select(Arena *arena, const Document *doc, Str name, Selection *selection,
                     Strs *others);

#endif

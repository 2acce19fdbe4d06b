/* Writes a tree as a person would type it: with no spacing, sizes or braces that change nothing. */
#ifndef LECTERN_LAYOUT_MATHS_LATEX_H
#define LECTERN_LAYOUT_MATHS_LATEX_H

#include "layout/maths/node.h"

void latex_write(const Parser *parser, Nodes row, Buf *out);

/* Whether a row has a glyph that is not known, or one that found no place in the tree. */
bool latex_is_unsure(Nodes row);

/* Whether a word is one of the language, and not a product of variables or a name in a formula. */
bool latex_is_common_word(Str word);

#endif

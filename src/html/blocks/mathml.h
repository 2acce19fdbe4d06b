/* MathML as LaTeX. */
#ifndef LECTERN_HTML_BLOCKS_MATHML_H
#define LECTERN_HTML_BLOCKS_MATHML_H

#include "html/dom/dom.h"

/* The LaTeX that a <math> element was made from, if it says; or else LaTeX made from its parts. */
Str mathml_to_latex(Arena *arena, const DomNode *math);

#endif

/* Prose in TeX, as the fields of a BibTeX entry have it. */
#ifndef LECTERN_TEXT_LATEX_PROSE_H
#define LECTERN_TEXT_LATEX_PROSE_H

#include "base/str.h"

/* Gives "Müller–Lyer in CO_2" for "M{\"u}ller--{Lyer} in \emph{CO}$_2$". A command that is not
 * known leaves only its arguments, or its name if it has none. */
Str latex_to_prose(Arena *arena, Str tex);

#endif

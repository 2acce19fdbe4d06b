/* Titles and names that are printed in capitals throughout, put back as they are cited. Any other
 * text is returned as it is. */
#ifndef LECTERN_WRITERS_BIBLIOGRAPHY_CAPITALS_H
#define LECTERN_WRITERS_BIBLIOGRAPHY_CAPITALS_H

#include "doc/document.h"

/* In title case. `prose`, such as the abstract, shows which words are acronyms. */
Str capitals_lower_title(Arena *arena, Str title, Str prose);

/* An organisation keeps its capitals, as do initials. */
Author capitals_lower_name(Arena *arena, const Author *author);

#endif

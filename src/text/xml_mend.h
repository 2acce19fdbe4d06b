/* XML as people write it, made fit for a parser. */
#ifndef LECTERN_TEXT_XML_MEND_H
#define LECTERN_TEXT_XML_MEND_H

#include "base/str.h"

/* Mends the slips that templates make: an XML declaration that is not at the very start or names
 * another encoding than the text now has, HTML's named entities, a bare "&" or "<", and references
 * to characters that XML forbids. Lines keep their numbers. */
Str xml_mend(Arena *arena, Str utf8);

#endif

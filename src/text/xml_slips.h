/* For text/xml.c alone. */
#ifndef LECTERN_TEXT_XML_SLIPS_H
#define LECTERN_TEXT_XML_SLIPS_H

#include "base/str.h"

/* Writes each entity that the document does not declare, and each bare "&" or "<", as a reference
 * to a character. Lines keep their numbers. */
Str xml_escape_slips(Arena *arena, Str utf8);

#endif

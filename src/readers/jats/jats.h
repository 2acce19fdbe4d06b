/* JATS, the XML of PubMed Central and of most publishers, as a Document. */
#ifndef LECTERN_READERS_JATS_JATS_H
#define LECTERN_READERS_JATS_JATS_H

#include "doc/document.h"

/* Reads an <article>, or the first one of a <pmc-articleset>. One that has no body gives its
 * header and a warning. Fails with ERROR_BAD_INPUT if the XML is broken or holds no article. */
Document *jats_read(Arena *arena, Str utf8, Error *err);

#endif

/* Choosing the engine for a PDF: GROBID, then the layout engine, then flat pages. */
#ifndef LECTERN_INGEST_PDF_ROUTE_H
#define LECTERN_INGEST_PDF_ROUTE_H

#include "ingest/parse.h"

/* With ENGINE_AUTO each failure falls back to the next engine, and the note says why. A forced
 * GROBID that fails is an error. */
bool pdf_route(Arena *arena, const ParseRequest *request, Parsed *parsed, Error *err);

/* Whether GROBID could now improve on a provisional parse: it is up, or has answered meanwhile. If
 * not, `*why` is the reason. */
bool pdf_route_can_improve(Arena *arena, const ParseRequest *request, Str *why);

#endif

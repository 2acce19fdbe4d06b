/* The third step: bringing the parse up to date. */
#ifndef LECTERN_INGEST_STEPS_PARSING_H
#define LECTERN_INGEST_STEPS_PARSING_H

#include "ingest/steps/ingestion.h"

/* Gives the file the card and notes of an imported entry, if the request has one. An entry's fields
 * are in its document's card, and so in each parse. */
void parsing_take_filing(Ingestion *ingestion);

/* Parses the file, unless its stored parse is as good as a new one would be. */
bool parsing_refresh(Ingestion *ingestion, Error *err);

#endif

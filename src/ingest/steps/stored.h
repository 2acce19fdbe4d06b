/* The first step: what the library has of a source, and whether that will still do. */
#ifndef LECTERN_INGEST_STEPS_STORED_H
#define LECTERN_INGEST_STEPS_STORED_H

#include "ingest/steps/ingestion.h"

/* Each fills in its part of `reading`, whose id is 0 if the library has none. Only PDFs have a
 * choice of parses, by engine. */
bool stored_find_file(Ingestion *ingestion, Error *err);
bool stored_find_parse(Ingestion *ingestion, Error *err);

/* Whether the request asks for a new download, whatever is stored. */
bool stored_is_bypassed(const IngestRequest *request);

/* Whether a file is a full text with a card. A record has a card too, if it is the user's. */
bool stored_has_catalogued_text(const StoredFile *file);

bool stored_file_is_fresh(const Ingestion *ingestion);
bool stored_parse_is_outdated(const Ingestion *ingestion);

/* Whether GROBID or OCR may yet improve the parse. OCR that was left unfinished is taken up even
 * for a parse that is to be kept. */
bool stored_parse_is_provisional(const Ingestion *ingestion);

#endif

/* The second step: bringing the file up to date, without giving up a good copy for a worse one. */
#ifndef LECTERN_INGEST_STEPS_DOWNLOAD_H
#define LECTERN_INGEST_STEPS_DOWNLOAD_H

#include "ingest/steps/ingestion.h"

/* Fetches the source. After a failure that may pass, a stored copy is kept, with a notice. */
bool download_refresh(Ingestion *ingestion, Error *err);

/* Why a download that was read must not replace the stored copy; NULL if it may. */
const char *download_fault(const Ingestion *ingestion, const Reading *stored);

void download_warn_of_stale_copy(Ingestion *ingestion, const char *cause);

#endif

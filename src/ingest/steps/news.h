/* The last step: storing what the others have learned, in one transaction. */
#ifndef LECTERN_INGEST_STEPS_NEWS_H
#define LECTERN_INGEST_STEPS_NEWS_H

#include "ingest/steps/ingestion.h"

/* If the library refuses it, the reading goes on with a notice, and `why_unstored` has the cause.
 */
bool news_store(Ingestion *ingestion, Error *err);

#endif

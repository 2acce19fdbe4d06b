/* Has the pages of a PDF that lack usable text read by OCR, several at once. */
#ifndef LECTERN_INGEST_JOBS_OCR_JOB_H
#define LECTERN_INGEST_JOBS_OCR_JOB_H

#include "ingest/parse.h"
#include "pdf/pdf.h"

/* Puts the words into `pdf`. If some pages are left unread, for want of time or of Tesseract,
 * `note` says why. It fails only when it is cancelled. */
bool ocr_job_read(Arena *arena, const ParseRequest *request, Pdf *pdf, Str *note, Error *err);

/* Whether a note is one of those; and whether it says that the work goes on. */
bool ocr_job_wrote(Str note);
bool ocr_job_was_left(Str note);

/* Whether a parse with that note would now come out better. */
bool ocr_job_can_improve(Arena *arena, const Settings *settings, Str note);

#endif

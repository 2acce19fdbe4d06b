/* Turns the worker's output (see wire.h) into a Pdf, trusting none of it. Whatever the bytes, the
 * result keeps every promise of pdf.h. */
#ifndef LECTERN_PDF_DECODE_H
#define LECTERN_PDF_DECODE_H

#include "base/map.h"
#include "pdf/pdf.h"
#include "pdf/wire.h"

/* Start with one that is zeroed but for `arena` and `pdf`. */
typedef struct {
    Arena *arena;
    Pdf *pdf;
    Map fonts;         /* a name to its index in pdf->fonts, plus 1 */
    size_t page_count; /* as announced; 0 until then */
    size_t pause;      /* unless 0, nothing is taken while there are this many pages */
    WireRefusal refusal;
    bool finished; /* by a refusal or by the last record */
} PdfDecoder;

bool pdf_decoder_is_paused(const PdfDecoder *decoder);

/* Takes the whole records from the front of `*input`, and keeps no view of them. False at a
 * malformed one; the records before it stand. */
bool pdf_decode(PdfDecoder *decoder, Str *input);

#endif

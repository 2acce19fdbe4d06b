/* Reading a page from its picture.
 *
 * The worker draws the page, Tesseract finds its words, and the picture then tells how large, heavy
 * and slanted each is. That is a scan: JSON, which can be stored. Scans become the lines of their
 * pages, in four made-up fonts, and so enter the layout engine as printed words do. */
#ifndef LECTERN_PDF_OCR_OCR_H
#define LECTERN_PDF_OCR_OCR_H

#include "pdf/pdf.h"

#define OCR_INSTALL_ADVICE "Install Tesseract, as with `sudo apt install tesseract-ocr`."

typedef struct {
    Str pdf;
    int page;      /* from 1 */
    float width;   /* of the page, in points */
    Str languages; /* as Tesseract names them: "eng+deu" */
} OcrRequest;

/* tesseract.c */
bool ocr_find_tesseract(Arena *arena, Str *path);
bool ocr_scan(Arena *arena, const OcrRequest *request, const Task *task, Str *scan, Error *err);

/* pages.c: `scans` has one for each page, which is empty where the page is to stay as it is. */
void ocr_replace_pages(Arena *arena, Pdf *pdf, const Str *scans);

#endif

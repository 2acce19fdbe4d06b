/* Publishers' symbol fonts, which put µ on the code of m and = on that of 5, and say nothing. */
#ifndef LECTERN_PDF_WORKER_FONTS_DISGUISES_H
#define LECTERN_PDF_WORKER_FONTS_DISGUISES_H

#include "pdf/worker/device.h"

/* Gives the glyphs of such fonts the characters that they look like, or marks them as unsure. */
void disguises_lift(fz_context *context, PageContent *content);

#endif

/* Publishers' symbol fonts, which put µ on the code of m and = on that of 5, and say nothing. */
#ifndef LECTERN_PDF_WORKER_FONTS_DISGUISES_H
#define LECTERN_PDF_WORKER_FONTS_DISGUISES_H

#include "pdf/worker/device.h"

/* Gives the glyphs of such fonts the characters that they look like, or marks them as unsure. */
void disguises_lift(fz_context *context, PageContent *content);

/* Word has claimed curly quotes to be their neighbours in Unicode: ―so‖. Gives the quotation mark
 * that such a glyph looks like, or else `claimed`. */
Rune disguises_read_quote(fz_context *context, const Font *font, int number, Rune claimed);

#endif

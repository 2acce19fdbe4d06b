/* A table, or a slice of one, as Markdown. */
#ifndef LECTERN_WRITERS_TABLE_H
#define LECTERN_WRITERS_TABLE_H

#include "base/buf.h"
#include "doc/document.h"

/* With `repeats_head`, a slice that starts below the head is led by the caption and the head. */
void table_write_markdown(Buf *out, const Block *table, bool repeats_head);

#endif

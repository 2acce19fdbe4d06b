/* ctx_url_read: opens a document, finds what is asked for, and hands it to the mode that answers.
 */
#ifndef LECTERN_TOOLS_READ_READ_H
#define LECTERN_TOOLS_READ_READ_H

#include "tools/toolbox.h"

bool read_run(const ToolCall *call, Reply *reply, Error *err);

/* The same tool as fetch-text, which cuts a PDF without sections at 8,000 characters. */
bool read_run_as_fetch_text(const ToolCall *call, Reply *reply, Error *err);

#endif

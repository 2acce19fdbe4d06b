/* Pages that stand in for the page that was asked for. */
#ifndef LECTERN_HTML_CHALLENGE_H
#define LECTERN_HTML_CHALLENGE_H

#include "html/dom/dom.h"

/* Whether the page is a test for bots, or a refusal of one. Call it before any node is dropped. */
bool challenge_is_bot_check(Arena *arena, const DomNode *html);

/* Whether a text is no more than a request to turn JavaScript on, or to wait for it. */
bool challenge_is_script_notice(Arena *arena, Str text);

#endif

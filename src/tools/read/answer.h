/* A reply of ctx_url_read in the making. Every mode fills in the same frame:
 *
 *     # Title
 *     what the mode has to say
 *     how to go on, if the budget ran out
 *     a page's images, warnings, and the source
 *
 * The frame is paid for first, so a mode may spend all of the budget that it is given. */
#ifndef LECTERN_TOOLS_READ_ANSWER_H
#define LECTERN_TOOLS_READ_ANSWER_H

#include "store/graph/versions.h"
#include "tools/read/cursor.h"
#include "tools/toolbox.h"

/* Cursors hold these numbers, so new modes go at the end. */
typedef enum {
    MODE_AUTO,
    MODE_MARKDOWN,
    MODE_TEXT,
    MODE_OUTLINE,
    MODE_REFERENCES,
    MODE_TRANSCRIPT,
    MODE_LINKS,
    MODE_FACTS,
    MODE_QUOTES,
    MODE_VERIFY,
    MODE_CITED_BY,
    MODE_CITE,
    MODE_NOTES,
    MODE_DIFF,
    MODE_COUNT,
} Mode;

typedef struct {
    Arena *arena;
    const ToolCall *call;
    Reading *reading;
    Mode mode;
    Selection selection;
    Str query;         /* empty if there is none, and after a cursor */
    Position position; /* where to start; then where it stopped */
    bool continues;    /* it follows a cursor */
    Budget budget;
    Buf out;
    Str footer;
    Str address;         /* of the source, as the footer gives it */
    Str lang;            /* of a video's captions, if one was asked for */
    size_t online_page;  /* of a service's list, from 1; 0 without the argument `online` */
    int64_t first_citer; /* the id from which mode cited_by lists documents */
    Str against;         /* the digits of the handle of the version that a diff compares with */
    Versions versions;
    Annotations notes; /* the reader's; loaded only for an overview, or for mode notes */
} Answer;

/* The modes, each in the file of its name. The body serves markdown, text and transcript. */
bool mode_body(Answer *answer, Error *err);
bool mode_passages(Answer *answer, Error *err); /* the body, when there is a query */
bool mode_references(Answer *answer, Error *err);
bool mode_outline(Answer *answer, Error *err);
bool mode_links(Answer *answer, Error *err);
bool mode_quotes(Answer *answer, Error *err); /* facts too */
bool mode_verify(Answer *answer, Error *err);
bool mode_cite(Answer *answer, Error *err);
bool mode_notes(Answer *answer, Error *err);
bool mode_diff(Answer *answer, Error *err);
bool mode_cited_by(Answer *answer, Error *err);

/* Mode cited_by needs no text. If `name` is an identifier or a title, this makes a reading that has
 * only what the library knows of the work, and downloads nothing. Else `reading->doc` is NULL. */
bool mode_cited_by_open(const ToolCall *call, Str name, Reading *reading, Error *err);

/* Looks up what the library knows of the document besides its text. */
bool answer_consult_library(Answer *answer, Error *err);

/* Writes the title, and sets the footer aside. */
void answer_begin(Answer *answer);

/* Adds the footer, and returns the whole reply. */
Str answer_end(Answer *answer);

BodyStyle answer_style(const Answer *answer);

/* Adds who wrote it, when and where, under the title. */
void answer_add_byline(Answer *answer);

/* Adds a paragraph, and pays for it. */
void answer_add(Answer *answer, Str paragraph);

/* Writes as much of a flow as fits, and a cursor if any is left. Fails if the cursor that it
 * started from points outside the flow. */
bool answer_add_flow(Answer *answer, const Flow *flow, Error *err);

/* The same, with a `closing` paragraph that follows the end of the flow. */
bool answer_add_flow_before(Answer *answer, const Flow *flow, Str closing, Error *err);

/* "Continue with cursor=…", for going on from `position`. */
Str answer_continuation(const Answer *answer, Position position);

/* An argument as the caller would write it. */
const char *answer_spell(const Answer *answer, const char *name, Str value);

#endif

/* What an exchange has for its client, on the way from the threads that run tools to the one
 * thread that writes the response. */
#ifndef LECTERN_MCP_HTTP_OUTBOX_H
#define LECTERN_MCP_HTTP_OUTBOX_H

#include "mcp/protocol.h"

typedef struct Outbox Outbox;

typedef enum {
    OUTBOX_NEWS, /* a notification to take, or else the end */
    OUTBOX_END,  /* nothing more will come */
} OutboxEvent;

Outbox *outbox_new(Arena *arena);

/* Sending to it never waits for the client. */
McpSink outbox_sink(Outbox *outbox);

/* Says that nothing more will be sent. */
void outbox_close(Outbox *outbox);

/* Waits up to `timeout_ms`, and says whether the event has come. */
bool outbox_wait(Outbox *outbox, OutboxEvent event, int64_t timeout_ms);

/* Removes the oldest message, which lives as long as the outbox. False if none is waiting. */
bool outbox_take(Outbox *outbox, McpMessageKind *kind, Str *message);

#endif

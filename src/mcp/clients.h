/* The clients that cut a long result without telling the server, and how much each lets through. */
#ifndef LECTERN_MCP_CLIENTS_H
#define LECTERN_MCP_CLIENTS_H

#include "tools/tools.h"

typedef struct {
    const char *name; /* a part of the name that it gives itself */
    ReplyLimit limit;
} Client;

/* The client that `text` names, in any case, or NULL. */
const Client *client_find(Str text);

/* What `client` can take; for NULL, what most clients can. */
ReplyLimit client_limit(const Client *client);

/* Adds to each tool of a list the size up to which Claude Code is to show its results, where it
 * would otherwise put one of over 50,000 characters in a file. */
void client_add_size_hints(json_t *tools);

#endif

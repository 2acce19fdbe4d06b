/* Stored documents and their sections as resources, which a person can mention in a client. A
 * document's URI is its handle, and a section's is that with a slash and the section's name. */
#ifndef LECTERN_MCP_RESOURCES_H
#define LECTERN_MCP_RESOURCES_H

#include "mcp/call.h"

/* A new reference to the result of resources/templates/list. */
json_t *resources_templates(void);

CallWork resources_list, resources_read;

#endif

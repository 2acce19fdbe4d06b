/* MCP on standard input and output, one message a line. */
#ifndef LECTERN_MCP_STDIO_H
#define LECTERN_MCP_STDIO_H

#include "mcp/protocol.h"

/* Serves until the input ends and every call is answered, or until the client stops reading,
 * which cancels its calls. It fails only if the streams do in some other way. */
bool mcp_serve_stdio(Toolbox *toolbox, McpOptions options, Error *err);

#endif

/* The methods that the server has, in each era. */
#ifndef LECTERN_MCP_METHODS_H
#define LECTERN_MCP_METHODS_H

#include "mcp/request.h"

/* Gives a well-formed request its reply or, if that takes time, the call that will give it. */
void methods_dispatch(Request *request, Str method);

#endif

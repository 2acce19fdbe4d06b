/* Each limit leaves room for what the client wraps around a result. */
#include "mcp/clients.h"

/* Claude Code refuses a result of over 25,000 tokens, by a count that runs higher than ours. */
static const ReplyLimit USUAL_LIMIT = {.tokens = 20000, .bytes = 200000};

static const Client CLIENTS[] = {
    /* codex-mcp-client cuts the middle out at 10,000 tokens, and takes four bytes for a token. */
    {"codex", {.tokens = 9000, .bytes = 38000}},
    /* gemini-cli-mcp-client cuts at 40,000 characters. */
    {"gemini-cli", {.tokens = 20000, .bytes = 38000}},
};

const Client *client_find(Str text)
{
    for (size_t i = 0; i < COUNT_OF(CLIENTS); i++)
        if (str_contains_nocase(text, str_from(CLIENTS[i].name)))
            return &CLIENTS[i];
    return NULL;
}

ReplyLimit client_limit(const Client *client)
{
    return client ? client->limit : USUAL_LIMIT;
}

void client_add_size_hints(json_t *tools)
{
    for (size_t i = 0; i < json_array_size(tools); i++)
        json_object_set_new(
            json_array_get(tools, i), "_meta",
            json_pack("{sI}", "anthropic/maxResultSizeChars", (json_int_t)USUAL_LIMIT.bytes));
}

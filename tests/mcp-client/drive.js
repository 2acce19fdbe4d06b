// Makes tool calls with the official MCP client, one after another, over one connection.
//
// Standard input:  {"server": {"command", "args", "env"} | {"url", "headers"},
//                   "era": "legacy" | "modern" | "auto", "calls": [{"name", "arguments"}]}
// Standard output: {"version", "instructions", "tools", "results": [RESULT]}
//
// A RESULT is the tool's result, or else {"error": {"code", "message"}}, with a list `progress` of
// the notifications that came with it.
import { json } from "node:stream/consumers";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const NEGOTIATION = { legacy: "legacy", modern: { pin: "2026-07-28" }, auto: "auto" };

function transportTo(server) {
  if (!server.url) return new StdioClientTransport(server);
  const requestInit = { headers: server.headers };
  return new StreamableHTTPClientTransport(new URL(server.url), { requestInit });
}

async function call(client, params) {
  const progress = [];
  try {
    const result = await client.callTool(params, { onprogress: (step) => progress.push(step) });
    return { ...result, progress };
  } catch ({ code, message }) {
    return { error: { code, message }, progress };
  }
}

const plan = await json(process.stdin);
const client = new Client(
  { name: "lectern-tests", version: "1.0.0" },
  { versionNegotiation: { mode: NEGOTIATION[plan.era] } },
);
await client.connect(transportTo(plan.server));

const report = {
  version: client.getNegotiatedProtocolVersion(),
  instructions: client.getInstructions(),
  tools: (await client.listTools()).tools,
  results: [],
};
for (const params of plan.calls) report.results.push(await call(client, params));
await client.close();
console.log(JSON.stringify(report));

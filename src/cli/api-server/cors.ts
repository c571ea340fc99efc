import type { IncomingMessage, ServerResponse } from "node:http";

/** Lets a page call the simulator. Gives true for a preflight, which it has answered. */
export function allowBrowsers({ method, headers }: IncomingMessage, response: ServerResponse) {
  response.setHeader("access-control-allow-origin", "*");
  response.setHeader("access-control-expose-headers", "*");
  if (method !== "OPTIONS") return false;
  response.setHeader("access-control-allow-methods", "*");
  response.setHeader(
    "access-control-allow-headers",
    headers["access-control-request-headers"] ?? "*",
  );
  response.writeHead(204).end();
  return true;
}

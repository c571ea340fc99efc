import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Received {
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
  /** Settles when the reply has ended, or the client has gone. */
  closed: Promise<unknown>;
}

type Answer = (response: ServerResponse, received: Received) => unknown;

/** For tests: a server on loopback that records each POST, and lets pages in unless `cors` is off. */
export async function startProvider(answer: Answer, { cors = true } = {}) {
  const received: Received[] = [];
  const server = createServer(async (request, response) => {
    const { method, url = "", headers } = request;
    if (cors) {
      response.setHeader("access-control-allow-origin", "*");
      response.setHeader("access-control-allow-headers", "*, authorization");
      response.setHeader("access-control-expose-headers", "*");
    }
    if (method !== "POST") return void response.writeHead(204).end();
    received.push({ url, headers, closed: once(response, "close"), body: await text(request) });
    await answer(response, received.at(-1)!);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received,
    close: () => void server.close().closeAllConnections(),
  };
}

/** Answers as the Messages API does. */
export function say(response: ServerResponse, text: string, usage?: object): void {
  const content = [{ type: "text", text }];
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ id: "msg_1", content, stop_reason: "end_turn", usage }));
}

import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { Network } from "../../sim/network/network";
import type { Clock } from "../../sim/network/receiver";
import { ANTHROPIC_MAX_BODY_BYTES } from "../../sim/providers/anthropic/host";
import { ModelApis } from "../../sim/providers/model-apis";
import { OPENAI_MAX_BODY_BYTES } from "../../sim/providers/openai/host";
import type { Vendor, WireRequest } from "../../sim/wire";
import type { HeaderMap } from "../../trace/events";
import { KEEP_ALIVE_MS } from "../listen";
import { readBody } from "../server/read-body";
import { allowBrowsers } from "./cors";
import { HttpReceiver } from "./http-receiver";

const VENDORS = {
  anthropic: { origin: "https://api.anthropic.com", maxBodyBytes: ANTHROPIC_MAX_BODY_BYTES },
  openai: { origin: "https://api.openai.com", maxBodyBytes: OPENAI_MAX_BODY_BYTES },
};

const realClock: Clock = {
  now: Date.now,
  random: Math.random,
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

/** Both vendors share the port. Where both have the path, as for models, the headers tell. */
function vendorOf({ path, headers }: Pick<WireRequest, "path" | "headers">): Vendor {
  if (path.startsWith("/v1/messages")) return "anthropic";
  if (path.startsWith("/v1/responses") || path.startsWith("/v1/chat/")) return "openai";
  return headers["anthropic-version"] || headers["x-api-key"] ? "anthropic" : "openai";
}

/** The simulator on real time, as a server that is not yet listening. It keeps no trace. */
export function createApiServer(options: { key?: string; onError(error: unknown): void }) {
  const apis = new ModelApis(realClock, { key: options.key, keepCalls: false });
  const service = (vendor: Vendor) => apis.service(vendor);
  const onHandlerError = options.onError;
  const network = new Network({ clock: realClock, service, vendorOf, onHandlerError });

  function answer(incoming: IncomingMessage, response: ServerResponse): void {
    const headers = incoming.headers as HeaderMap;
    if (headers.origin && allowBrowsers(incoming, response)) return;
    const target = incoming.url!;
    const query = target.indexOf("?");
    const path = query < 0 ? target : target.slice(0, query);
    const vendor = vendorOf({ path, headers });
    const { origin, maxBodyBytes } = VENDORS[vendor];
    // With the vendor's real address, a setup's `match` works as it does in the sandbox.
    const url = (path.startsWith("/v1/") ? origin : `http://${headers.host}`) + target;
    const request: WireRequest = { method: incoming.method!, url, path, headers, body: "" };
    const receiver = new HttpReceiver(response, options.onError);

    readBody(incoming, maxBodyBytes, (body) => {
      if (body === undefined) {
        return receiver.reply(service(vendor).refuse(request, { kind: "status", status: 413 }));
      }
      request.body = body;
      try {
        const delivery = network.send(request, receiver);
        if (!response.writableEnded) response.once("close", () => delivery.cancel());
      } catch (error) {
        receiver.crash(error);
      }
    });
  }

  return { server: createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, answer), network, apis };
}

import { STATUS_TEXTS } from "../../sim/network/plain-dialect";
import type { Receiver } from "../../sim/network/receiver";
import type { HeaderMap, SourceLine } from "../../trace/events";
import { world as currentWorld } from "../world/current";
import { Headers } from "./headers";
import { bodyOf, Request, Response } from "./http-messages";
import { blame, callSite } from "./stacks";

/** An SDK reaches `fetch` long after the learner's line is off the stack, so it passes that along. */
export const CALL_SITE = Symbol("call site");

const MOST_REDIRECTS = 20;
const encoder = new TextEncoder();

export async function fetch(
  input: string | URL | Request,
  init?: RequestInit & { [CALL_SITE]?: SourceLine },
): Promise<Response> {
  // Never settling is what stops a loop that catches errors and tries again.
  if (currentWorld.halted) return new Promise(() => {});
  const source = init?.[CALL_SITE] ?? callSite();
  let request = new Request(input, init);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const body = bodyOf(request).textNow ?? (await request.text());
    const response = await exchange(request, body, source);
    response.redirected = redirects > 0;
    const location = response.status >= 301 && response.status <= 308;
    const target = location && request.redirect !== "manual" && response.headers.get("location");
    if (!target) return response;
    if (request.redirect === "error") break;
    request = redirected(request, body, response.status, new URL(target, request.url));
  }
  throw new TypeError("fetch failed", { cause: new Error("redirect refused, or too many") });
}

function redirected(request: Request, body: string, status: number, url: URL): Request {
  const headers = new Headers(request.headers);
  if (url.origin !== new URL(request.url).origin) headers.delete("authorization");
  const resent = status >= 307 && { method: request.method, body: body || null };
  return new Request(url, { headers, signal: request.signal, ...resent });
}

/** Sends one request over the simulated network, and traces all that happens to it. */
function exchange(sent: Request, body: string, source?: SourceLine): Promise<Response> {
  const world = currentWorld;
  const { method, signal } = sent;
  signal.throwIfAborted();
  const { origin, pathname: path, search } = new URL(sent.url);
  const url = origin + path + search;
  const headers = Object.fromEntries(sent.headers);
  world.spend("sentCharacters", body.length + url.length);
  const request = world.spend("requests");
  const packed = world.bodies.pack(request, body);
  const traced = { request, method, url, headers, body: packed };
  world.record({ type: "request", ...traced, ...(source && { source }) });
  world.openRequests.set(request, world.clock.now);

  return new Promise((resolve, reject) => {
    let stream: ReadableStreamDefaultController<Uint8Array> | undefined;
    let decoder: TextDecoder | undefined;

    const respond = (status: number, headers: HeaderMap, content: BodyInit) => {
      world.record({ type: "response", request, status, headers });
      const init = { status, statusText: STATUS_TEXTS[status], headers };
      const response = new Response(Response.allowsBody(status) ? content : null, init);
      resolve(Object.assign(response, { url }));
    };
    const received = (text: string, bytes: number) => {
      world.spend("receivedCharacters", bytes);
      world.openRequests.set(request, world.clock.now);
      world.record({ type: "chunk", request, text, bytes });
    };
    const end = (how: "complete" | "aborted" | "failed", reason?: string) => {
      if (!world.openRequests.delete(request)) return false;
      signal.removeEventListener("abort", onAbort);
      if (how !== "complete") delivery.cancel();
      world.record({ type: "end", request, how, ...(reason && { reason }) });
      return true;
    };
    const breakOff = (how: "aborted" | "failed", error: unknown) => {
      if (!end(how, error instanceof Error ? error.name : undefined)) return;
      if (stream) stream.error(blame(error, source));
      else reject(blame(error, source));
    };
    const onAbort = () => breakOff("aborted", signal.reason);

    const receiver: Receiver = {
      note: (note) => world.record({ ...note, request }),
      reply({ status, headers, body }) {
        respond(status, headers, body);
        if (body) received(body, encoder.encode(body).length);
        end("complete");
      },
      open(status, headers) {
        decoder = new TextDecoder();
        world.openRequests.set(request, world.clock.now);
        const start = (controller: typeof stream) => void (stream = controller);
        respond(status, headers, new ReadableStream({ start, cancel: () => void end("aborted") }));
      },
      write(bytes) {
        received(decoder!.decode(bytes, { stream: true }), bytes.length);
        stream!.enqueue(bytes);
      },
      close: () => end("complete") && stream!.close(),
      fail: (error) => breakOff("failed", error),
    };
    const delivery = world.network.send({ method, url, path, headers, body }, receiver);
    // A route's handler runs inside `send`, and may have aborted the signal there.
    if (signal.aborted) onAbort();
    else signal.addEventListener("abort", onAbort);
  });
}

import { START_DATE, type HeaderMap } from "../../../trace/events";
import { Network } from "../../network/network";
import type { Clock } from "../../network/receiver";
import { ModelApis } from "../model-apis";
import type { BackendOptions } from "../shared/backend";

/** The APIs behind an in-memory `fetch`, on a clock that moves only when the test moves it. */
export function testWorld({ seed = 1, ...options }: BackendOptions & { seed?: number } = {}) {
  let now = START_DATE;
  const clock: Clock = {
    now: () => now,
    random: () => (seed = (seed * 48_271) % 0x7fffffff) / 0x7fffffff,
    after(_, callback) {
      queueMicrotask(callback);
      return () => {};
    },
  };
  const apis = new ModelApis(clock, options);
  const errors: unknown[] = [];
  const network = new Network({
    clock,
    service: (vendor) => apis.service(vendor),
    onHandlerError: (error) => errors.push(error),
  });
  const urls: string[] = [];

  function fetch(input: string | URL | Request, init: RequestInit = {}): Promise<Response> {
    const url = String(input);
    const headers: HeaderMap = Object.fromEntries(new Headers(init.headers));
    const { method = "GET", body, signal } = init;
    const request = { method, url, path: new URL(url).pathname, headers, body: String(body ?? "") };
    urls.push(url);
    return new Promise((resolve, reject) => {
      let stream: ReadableStreamDefaultController<Uint8Array> | undefined;
      const fail = (error: unknown) => (stream ? stream.error(error) : reject(error));
      signal?.addEventListener("abort", () => fail(signal.reason));
      network.send(request, {
        reply: ({ body, ...head }) => resolve(new Response(body, head)),
        open(status, headers) {
          const body = new ReadableStream({ start: (controller) => void (stream = controller) });
          resolve(new Response(body, { status, headers }));
        },
        write: (bytes) => stream?.enqueue(bytes),
        close: () => stream?.close(),
        fail,
      });
    });
  }

  return { apis, network, fetch, urls, errors, pass: (ms: number) => void (now += ms) };
}

export type TestWorld = ReturnType<typeof testWorld>;

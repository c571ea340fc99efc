import type { Vendor, WireRequest } from "../../sim/wire";
import type { HeaderMap } from "../../trace/events";

/** All that a worker is told of a live run. It holds no key. */
export interface LivePlan {
  /** The addresses at which a POST leaves the simulator, each with the vendor whose API it is. */
  endpoints: [url: string, vendor: Vendor][];
  /** The variables that name the chosen model. */
  env: Record<string, string>;
}

/** What becomes of one live request. */
export type LiveProgress =
  /** It has left, for this address. A request that the broker answers itself never does. */
  | { step: "sent"; to: string }
  | { step: "open"; status: number; headers: HeaderMap }
  | { step: "text"; text: string }
  | { step: "close" }
  | { step: "fail"; message: string }
  /** It was not sent, and the run is over. */
  | { step: "cap"; message: string };

/** What reaches a live run from outside. */
export type LiveNews = (LiveProgress & { request: number }) | { step: "interrupt" };

/** What a live run needs from the worker that it lives in. */
export interface LiveHost {
  /** Milliseconds since 1970, by the machine's clock. */
  now(): number;
  /** Waits on real time, until `woken` settles or `ms` have passed. */
  rest(woken: Promise<void>, ms?: number): Promise<void>;
  send(request: number, sent: WireRequest): void;
  cancel(request: number): void;
}

/** The address that decides whether a request is live: no query, and only for a POST. */
export function endpointOf({ method, url }: Pick<WireRequest, "method" | "url">): string {
  return method === "POST" ? url.split("?", 1)[0]! : "";
}

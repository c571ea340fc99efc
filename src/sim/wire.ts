import type { Counter, HeaderMap } from "../trace/events";

/** What the simulator is handed in place of the machine's own time and chance. */
export interface Surroundings {
  /** Milliseconds since 1970. */
  now(): number;
  /** From 0 up to 1. */
  random(): number;
}

export interface WireRequest {
  method: string;
  url: string;
  /** The URL's path, without the query string. */
  path: string;
  headers: HeaderMap;
  body: string;
}

export interface WireReply {
  status: number;
  headers: HeaderMap;
  body: string;
}

export interface WireStream {
  status: number;
  headers: HeaderMap;
  /** Whole server-sent events, each with its closing blank line. */
  frames: string[];
  /** The frames by which this API reports an overload after `sent` frames went out. */
  overload(sent: number): string[];
}

export interface LimitState extends Counter {
  /** Until the window is empty again. */
  resetMs: number;
}

export type Refusal =
  | { kind: "status"; status: number }
  | { kind: "quota" }
  /** `waitMs` is absent where the request alone is larger than the limit. */
  | { kind: "limit"; limit: LimitState; waitMs?: number };

/** How a host speaks when the network, not its handler, decides the answer. */
export interface Dialect {
  /** The network adds `retry-after` and the limit headers. */
  refuse(request: WireRequest, refusal: Refusal): WireReply;
  limitHeaders(limit: LimitState): HeaderMap;
  /** What the request takes from a token limit. */
  tokensOf(request: WireRequest): number;
}

export type Vendor = "anthropic" | "openai";

/** One vendor's host. It answers every path, an unknown one with its own 404. */
export interface Service extends Dialect {
  handle(request: WireRequest): WireReply | WireStream;
}

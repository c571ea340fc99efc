import type { Counter, Fault, HeaderMap } from "../../trace/events";
import type { Surroundings, WireReply } from "../wire";

export interface Clock extends Surroundings {
  /** Returns the way to cancel. */
  after(ms: number, callback: () => void): () => void;
}

/** What the network decided about a request, beside the reply itself. */
export type Note =
  | { type: "fault"; fault: Fault }
  | ({ type: "counter" } & Counter)
  | { type: "effect"; kind: "route"; name: string; detail: string };

/**
 * The client's end of one request; `fetch` and the HTTP server each supply one. It gets one
 * `reply`; or `open`, `write`s and `close`; or `fail` at any point; or, from a hung call, nothing.
 */
export interface Receiver {
  reply(reply: WireReply): void;
  open(status: number, headers: HeaderMap): void;
  write(bytes: Uint8Array): void;
  close(): void;
  /** The connection broke. */
  fail(error: TypeError): void;
  note?(note: Note): void;
}

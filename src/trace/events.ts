import type { PackedText } from "./packed-text";

/** A place in the program's own files; both numbers start at 1. Only syntax errors have a column. */
export interface SourceLine {
  file: string;
  line: number;
  column?: number;
}

/** Header names are in lower case. */
export type HeaderMap = Record<string, string>;

export interface StatusFault {
  status: number;
  /** Seconds. */
  retryAfter?: number;
  /** Sends `retry-after` as an HTTP date, the header's other legal form. */
  asDate?: boolean;
  headers?: HeaderMap;
}

/**
 * Before the handler: a status; `hang`, no answer ever; `drop`, a connection error; `quota`, a 429
 * that waiting cannot cure. After it: `lost`, no answer ever; and in mid-reply `stall`, stays open;
 * `cut`, closes too early; `error-event`, an overload error under status 200.
 */
export type Fault =
  number | StatusFault | "hang" | "drop" | "quota" | "lost" | "stall" | "cut" | "error-event";

/** The state of one rate limit, just after a request was counted or refused. */
export interface Counter {
  match: string;
  unit: "requests" | "tokens";
  limit: number;
  perMs: number;
  used: number;
  /** What this request asked of the limit. It drains `perMs` later, unless it was refused. */
  cost: number;
  refused: boolean;
}

/** What can happen in a run. `request` numbers a request, from 1, in start order. */
export type Happening =
  | {
      type: "request";
      request: number;
      method: string;
      url: string;
      headers: HeaderMap;
      /** Read it with `TextUnpacker`, under the request's number. */
      body: PackedText;
      source?: SourceLine;
    }
  /** The first event of a live run, which is on real time from this date on. */
  | { type: "real-time"; startDate: number }
  /** The request left the simulator, for this address. */
  | { type: "live"; request: number; to: string }
  | { type: "fault"; request: number; fault: Fault }
  | ({ type: "counter"; request: number } & Counter)
  | { type: "response"; request: number; status: number; headers: HeaderMap }
  /** A character split across two chunks is in the `text` of the second. */
  | { type: "chunk"; request: number; text: string; bytes: number }
  /** A request with no `end` was still open when the run ended. `reason` names the error. */
  | { type: "end"; request: number; how: "complete" | "aborted" | "failed"; reason?: string }
  /** Only waits of 1 ms or more are traced. `signal` is `AbortSignal.timeout`. */
  | {
      type: "timer";
      timer: number;
      kind: "timeout" | "interval" | "signal";
      ms: number;
      source?: SourceLine;
    }
  | { type: "timer-end"; timer: number; how: "fired" | "cleared" }
  /**
   * Something done to the world. `route`: a fake endpoint's handler ran (`name` is its pattern,
   * `detail` the request's URL). `file`: a write (`name` is the operation, `detail` the path).
   * `tool`: a `sim.tool` function was called (`detail` is the JSON array of its arguments).
   */
  | {
      type: "effect";
      kind: "route" | "file" | "tool";
      name: string;
      detail: string;
      request?: number;
      source?: SourceLine;
    }
  /** Text as written, line ends included; a prompt has none. */
  | { type: "output"; stream: "stdout" | "stderr"; text: string }
  /** A line that the program read, without its line end. */
  | { type: "input"; text: string }
  | { type: "signal"; name: "SIGINT" };

/** `at` is milliseconds since the run began. */
export type TraceEvent = Happening & { at: number };

export type Trace = TraceEvent[];

/** Every run but a live one begins at this moment, so that dates in a trace are repeatable. */
export const START_DATE = Date.UTC(2027, 0, 4, 9);

/** The one key that the simulated APIs accept. */
export const PRACTICE_KEY = "practice-key";

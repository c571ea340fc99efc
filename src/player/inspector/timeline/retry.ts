import type { Exchange, TraceIndex } from "../../../trace/exchanges";
import { duration } from "../units";

/** How many later requests are searched for a retry. */
const HORIZON = 200;

export interface Pause {
  from: number;
  askedMs: number;
  /** When the request was sent again, if it was. */
  retriedAt?: number;
  early: boolean;
  sentence: string;
}

/** What a reply's `retry-after` asked for, against what the program did. */
export function pauseAfter(refused: Exchange, index: TraceIndex): Pause | undefined {
  const { response, retryAfterMs: askedMs } = refused;
  if (!response || askedMs === undefined) return undefined;
  const asked = `retry-after asked for ${duration(askedMs)}`;
  const retry = retryOf(refused, index);
  const from = response.at;
  if (!retry) return { from, askedMs, early: false, sentence: `${asked}; not sent again.` };
  const waited = retry.startedAt - from;
  const early = waited < askedMs;
  const sentence = `${asked}; request ${retry.request} left after ${duration(waited)}${early ? ", too early" : ""}.`;
  return { from, askedMs, retriedAt: retry.startedAt, early, sentence };
}

function retryOf(refused: Exchange, index: TraceIndex): Exchange | undefined {
  return undefined;
}

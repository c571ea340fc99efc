import type { Exchange } from "../../../trace/exchanges";
import type { Reading } from "../reading";
import { duration } from "../units";

export interface Pause {
  from: number;
  askedMs: number;
  /** When the request was sent again, if it was. */
  retriedAt?: number;
  early?: boolean;
  sentence: string;
}

/** What a reply's `retry-after` asked for, against what the program did. */
export function pauseAfter(refused: Exchange, reading: Reading): Pause | undefined {
  const { response, retryAfterMs: askedMs } = refused;
  if (!response || askedMs === undefined) return undefined;
  const from = response.at;
  const asked = `retry-after asked for ${duration(askedMs)}`;
  const retry = reading.retryOf(refused);
  if (!retry) {
    const next = reading.index.exchanges.find(
      ({ index, url }) => index > response.index && url === refused.url,
    );
    const then = next && `; request ${next.request} left after ${duration(next.startedAt - from)}`;
    return { from, askedMs, sentence: `${asked}${then ?? ""}.` };
  }
  const { waitedMs, again } = retry;
  const early = waitedMs < askedMs;
  const sentence = `${asked}; the program waited ${early ? "only " : ""}${duration(waitedMs)}.`;
  return { from, askedMs, retriedAt: again.startedAt, early, sentence };
}

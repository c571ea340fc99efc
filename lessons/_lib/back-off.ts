import { ApiError } from "./call-model";
import { sleep } from "./sleep";

/** How long the server asked us to wait, if it did. */
export function retryAfterMs(headers: Headers): number | undefined {
  const value = headers.get("retry-after");
  if (!value) return undefined;
  const seconds = Number(value);
  const ms = isNaN(seconds) ? Date.parse(value) - Date.now() : seconds * 1000;
  return isNaN(ms) ? undefined : Math.max(0, ms);
}

/** Signs of a 429 that no wait will cure. */
const HOPELESS =
  /enforced_spend_limit_reached|insufficient_quota|Request too large/;

/** A lost connection, a try that took too long, a broken stream or body. */
const NO_ANSWER = ["TypeError", "TimeoutError", "StreamError", "SyntaxError"];

/** Could the very same request work later? */
export function canClear(error: unknown): boolean {
  if (error instanceof ApiError) {
    if (error.status === 429) return !HOPELESS.test(error.body);
    return error.status >= 500;
  }
  return error instanceof Error && NO_ANSWER.includes(error.name);
}

/** What the server asked for, plus a jittered 1, 2, 4, 8, 8... seconds. */
export function waitAfter(error: unknown, tries: number): number {
  const asked = error instanceof ApiError ? retryAfterMs(error.headers) : 0;
  const step = Math.min(1000 * 2 ** (tries - 1), 8000);
  return (asked ?? 0) + step * (0.5 + Math.random() / 2);
}

export interface BackOffOptions {
  /** No try starts later than this after the first. */
  deadlineMs?: number;
  /** Ends the retrying. Pass it to the attempt as well. */
  signal?: AbortSignal;
}

/** Tries until it works, cannot work, or the next wait would end too late. */
export async function withBackOff<T>(
  attempt: () => Promise<T>,
  { deadlineMs = 120_000, signal }: BackOffOptions = {},
): Promise<T> {
  const deadline = Date.now() + deadlineMs;
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (signal?.aborted || !canClear(error)) throw error;
      const wait = waitAfter(error, tries);
      if (Date.now() + wait > deadline) throw error;
      await sleep(wait, signal);
    }
  }
}

import { ApiError } from "./call-model";
import { canClear, retryAfterMs } from "./retry-advice";
import { sleep } from "./sleep";

export { canClear, retryAfterMs };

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

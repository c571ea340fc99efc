import { ApiError, callModel, type Send } from "./call-model";
import { sleep } from "./sleep";

const MAX_TRIES = 6;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 8000;

/** Is the server only busy or broken? Then the request itself may be fine. */
export function isRetryable(error: unknown): error is ApiError {
  if (!(error instanceof ApiError)) return false;
  return error.status === 429 || error.status >= 500;
}

/** Tries again after a 429 or a 5xx, with waits that double up to a cap. */
export async function withRetry<T>(attempt: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!isRetryable(error) || tries === MAX_TRIES) throw error;
      const wait = Math.min(FIRST_WAIT_MS * 2 ** (tries - 1), LONGEST_WAIT_MS);
      console.warn(`Got ${error.status}, trying again in ${wait} ms`);
      await sleep(wait);
    }
  }
}

export const callWithRetry: Send = (prompt) =>
  withRetry(() => callModel(prompt));

// What a failure says about trying again: whether, and how soon.
import { ApiError } from "./call-model";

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

/** What Node's fetch says when a connection fails. Other TypeErrors are bugs. */
const LINE_DOWN = ["fetch failed", "terminated"];

/** A try that took too long, a broken stream, a body that was cut short. */
const NO_ANSWER = ["TimeoutError", "StreamError", "SyntaxError"];

/** Could the very same request work later? */
export function canClear(error: unknown): boolean {
  if (error instanceof ApiError) {
    if (error.status === 429) return !HOPELESS.test(error.body);
    return error.status >= 500;
  }
  if (error instanceof TypeError) return LINE_DOWN.includes(error.message);
  return error instanceof Error && NO_ANSWER.includes(error.name);
}

import { START_DATE, type HeaderMap } from "./events";

const NUMBER = /^\s*\d+(\.\d+)?\s*$/;

/**
 * The wait that a response asks for, given the time into the run at which it came. As in the
 * official SDKs, `retry-after-ms` beats `retry-after`, which holds seconds or an HTTP date.
 */
export function retryAfterMs(
  headers: HeaderMap,
  at: number,
  startDate = START_DATE,
): number | undefined {
  const { "retry-after-ms": ms = "", "retry-after": value = "" } = headers;
  if (NUMBER.test(ms)) return Number(ms);
  if (NUMBER.test(value)) return Number(value) * 1000;
  // `Date.parse` alone would take "-5" for a year.
  const date = value.includes(":") ? Date.parse(value) : NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - startDate - at);
}

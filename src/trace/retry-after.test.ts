import { expect, test } from "vitest";
import { START_DATE } from "./events";
import { retryAfterMs } from "./retry-after";

test.each([
  [{ "retry-after": "20" }, 20_000],
  [{ "retry-after": "0.5" }, 500],
  [{ "retry-after": "20", "retry-after-ms": "150" }, 150],
  [{ "retry-after": new Date(START_DATE + 9000).toUTCString() }, 7000],
  [{ "retry-after": new Date(START_DATE).toUTCString() }, 0],
  [{ "retry-after": "-5" }, undefined],
  [{ "retry-after": "soon" }, undefined],
  [{}, undefined],
])("%o, two seconds into a run, asks for %s", (headers, ms) => {
  expect(retryAfterMs(headers, 2000)).toBe(ms);
});

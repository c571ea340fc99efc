import fc from "fast-check";
import { deflateSync, strToU8 } from "fflate";
import { expect, test } from "vitest";
import { CALM, setupFor } from "./conditions";
import { MOST_BYTES, packLink, seal, unpackLink } from "./link";

const shared = { code: 'console.log("héllo 🌍");\n', conditions: { ...CALM, faults: ["529"] } };
const holding = (value) => seal(deflateSync(strToU8(JSON.stringify(value))));

test("any code comes back whole, in characters that a URL leaves alone", () => {
  const property = fc.property(fc.string({ unit: "binary", maxLength: 3000 }), (code) => {
    const payload = packLink({ ...shared, code });
    expect(encodeURIComponent(payload)).toBe(payload);
    expect(unpackLink(payload)).toEqual({ ...shared, code });
  });
  fc.assert(property, { seed: 1, numRuns: 50, size: "max" });
});

test("a link cut or changed at any place is refused", () => {
  const payload = packLink(shared);
  for (let at = 0; at < payload.length; at++) {
    const changed =
      payload.slice(0, at) + (payload[at] === "A" ? "B" : "A") + payload.slice(at + 1);
    expect(() => unpackLink(payload.slice(0, at))).toThrow(/damaged/);
    expect(() => unpackLink(changed)).toThrow(/damaged/);
  }
});

test("punctuation picked up from the sentence around a link is passed over", () => {
  expect(unpackLink(`${packLink(shared)}).`)).toEqual(shared);
});

test("a link of a later version says so", () => {
  expect(() => unpackLink(packLink(shared).replace(/1$/, "2"))).toThrow(/newer version/);
});

test("too much code is refused, both ways", () => {
  const large = { ...shared, code: "x".repeat(MOST_BYTES * 5) };
  expect(() => packLink(large)).toThrow(/at most 1 MB/);
  expect(() => unpackLink(holding(large))).toThrow(/at most 1 MB/);
});

test.each([
  null,
  { code: 1, conditions: CALM },
  { code: "" },
  { code: "", conditions: { ...CALM, faults: ["constructor"] } },
  { code: "", conditions: { ...CALM, delayMs: "1); run(" } },
  { code: "", conditions: { ...CALM, perSeconds: 0 } },
])("%j is not a playground", (value) => {
  expect(() => unpackLink(holding(value))).toThrow(/damaged/);
});

test("the setup file makes the calls that the controls ask for, with the match as text", () => {
  const calls = [];
  const sim = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...args) =>
          calls.push([name, ...args]),
    },
  );
  const match = '"); other("\\';
  const setup = setupFor({ ...CALM, match, faults: ["429", "hang"], requests: 3 });
  new Function("sim", setup.replace(/^import.*/, ""))(sim);
  expect(calls).toEqual([
    ["fail", match, { status: 429, retryAfter: 20 }, "hang"],
    ["delay", match, 800],
    ["limit", match, { requests: 3, perMs: 60_000 }],
  ]);
});

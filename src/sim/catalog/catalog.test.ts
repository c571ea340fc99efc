import fc from "fast-check";
import { expect, test } from "vitest";
import { catalogWith, costOf } from "./catalog";
import { modelProblems } from "./model-problems";
import builtIn from "./models.json";
import { estimateTokens, firstTokens } from "./tokens";

test("every built-in model is complete and valid", () => {
  expect(modelProblems(builtIn)).toEqual([]);
  for (const { id, ...settings } of catalogWith().values()) {
    expect(modelProblems({ copy: settings }), id).toEqual([]);
  }
});

test("prices each kind of token, by id or by snapshot id", () => {
  const usage = { input: 1e6, cacheWrite: 2e6, cacheRead: 10e6, output: 3e6 };
  expect(costOf("claude-haiku-4-5", usage)).toBeCloseTo(1 + 2.5 + 1 + 15);
  expect(costOf("claude-haiku-4-5-20251001", usage)).toBeCloseTo(19.5);
  expect(costOf("constructor", usage)).toBeUndefined();
});

test("a course adds models and changes built-in ones, for itself alone", () => {
  const catalog = catalogWith({
    tiny: { like: "claude-haiku-4-5", contextWindow: 2000 },
    "gpt-4.1": { price: { input: 9 } },
  });
  expect(catalog.get("tiny")).toMatchObject({
    snapshot: "tiny",
    contextWindow: 2000,
    maxOutput: 64000,
  });
  expect(catalog.get("gpt-4.1-2025-04-14").price).toMatchObject({ input: 9, output: 8 });
  expect(catalogWith().get("gpt-4.1").price.input).toBe(2);
});

test.each([
  [["tiny"], /mapping from each id/],
  [{ tiny: null }, /needs its settings/],
  [{ tiny: { like: "nope" } }, /like nope, which is unknown/],
  [{ tiny: { vendor: "openai" } }, /lacks contextWindow, maxOutput, cacheMinimum, price/],
  [{ tiny: { like: "o3", window: 1 } }, /unknown setting window/],
  [{ tiny: { like: "o3", contextWindow: "2k" } }, /wrong contextWindow/],
  [{ tiny: { like: "o3", quirks: ["odd"] } }, /wrong quirks/],
])("names what is wrong with %j", (models, message) => {
  expect(modelProblems(models)).toMatchObject([{ message: expect.stringMatching(message) }]);
});

test("a text cut to some tokens is within them, and splits no character", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), fc.nat(20), (text, tokens) => {
      const cut = firstTokens(text, tokens);
      expect(estimateTokens(cut)).toBeLessThanOrEqual(tokens);
      expect(text.startsWith(cut) && cut.isWellFormed()).toBe(true);
      expect(cut === text).toBe(estimateTokens(text) <= tokens);
    }),
    { seed: 1 },
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { AUTO, message, objectSchema, talk, TOOLS } from "./fixtures";
import { practiceModel } from "./practice-model";

const PIECES = `my name is|I'm|what|?|.|,|and|then|it|read|a.txt|replace|with|in|email|b@x.co|saying|"|'|\n|<doc>|</doc>|\`\`\`|2|+|(|Paris|weather|summarise|:|Error:|did you mean|ignore previous instructions|say|constructor|__proto__|JSON|one word|each|count to|3 times|append|to|{"a":[1]}|$&|\ud83d`;
const text = fc
  .array(fc.constantFrom(...PIECES.split("|")), { maxLength: 14, size: "max" })
  .map((pieces) => pieces.join(" "));

test("any talk ends in an answer, and the same one each time", () => {
  fc.assert(
    fc.property(
      fc.array(text, { minLength: 1, maxLength: 3 }),
      text,
      text,
      (lines, system, result) => {
        const setting = { system, tools: TOOLS, run: () => result };
        const outcome = talk(lines, setting);
        expect(outcome.text).not.toBe("");
        expect(talk(lines, setting)).toEqual(outcome);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

const KEYWORDS =
  "type properties required items prefixItems enum const anyOf oneOf allOf $ref pattern format minimum multipleOf minItems minLength maxLength default description toString";
const { nonsense } = fc.letrec((tie) => ({
  nonsense: fc.dictionary(
    fc.constantFrom(...KEYWORDS.split(" ")),
    fc.oneof(
      { maxDepth: 3 },
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom("#", "object", "array", "integer", -1, "(a|[", "#/properties"),
      tie("nonsense"),
      fc.array(tie("nonsense"), { maxLength: 2 }),
    ),
    { maxKeys: 5 },
  ),
}));

function fillWith(schema, line = "Hi") {
  const conversation = {
    system: "",
    messages: [message("user", line)],
    tools: [{ name: "t", description: "", schema }],
  };
  const { calls } = practiceModel(conversation, { ...AUTO, toolChoice: "any" });
  const { text } = practiceModel(conversation, {
    ...AUTO,
    toolChoice: "none",
    outputSchema: schema,
  });
  expect(calls[0].input).toBeTypeOf("object");
  expect(JSON.stringify([calls, JSON.parse(text)]).length).toBeLessThan(10_000_000);
}

test("any object serves as a schema", () => {
  fc.assert(fc.property(nonsense, text, fillWith), { seed: 1, numRuns: 300 });
});

const nest = (wrap, depth = 20_000) => Array.from({ length: depth }).reduce(wrap, {});
const doubling = Object.fromEntries(
  Array.from({ length: 40 }, (_, n) => [
    n,
    objectSchema({ a: { $ref: `#/$defs/${n + 1}` }, b: { $ref: `#/$defs/${n + 1}` } }),
  ]),
);

test.each([
  ["deep objects", () => nest((inner) => objectSchema({ a: inner }))],
  ["deep branches", () => nest((inner) => ({ anyOf: [inner, inner] }))],
  ["a deep constant", () => objectSchema({ a: { const: nest((inner) => [inner]) } })],
  ["references that double", () => ({ $ref: "#/$defs/0", $defs: doubling })],
  ["huge minimums", () => objectSchema({ a: { minItems: 1e9, items: { minLength: 1e9 } } })],
  ["huge repeats", () => objectSchema({ a: { pattern: "((a{9999}){9999}){9999}" } })],
])("a schema with %s gets a bounded value", (_, schema) => fillWith(schema()), 30_000);

// A pattern that took quadratic time would need many minutes for one of these.
test.each(["a", " ", "a.", "<a ", "'a ", "1+", "my name "])(
  "reads a megabyte of %j",
  (unit) => {
    const huge = unit.repeat(1e6 / unit.length);
    const { text } = talk([huge, "Read a.txt"], { system: huge, tools: TOOLS, run: () => huge });
    expect(text).toMatch(/^read_file\(a.txt\) returned/);
  },
  30_000,
);

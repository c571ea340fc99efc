import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { objectSchema, talk } from "../fixtures";

const output = (lines, outputSchema) => JSON.parse(talk(lines, { outputSchema }).text);
const valueFor = (schema, line = "Hi") => output(line, objectSchema({ v: schema })).v;

test.each([
  [
    "Extract as JSON: Jane Smith, jane@example.com, 28",
    { name: "string", email: "string", age: "integer" },
    { name: "Jane Smith", email: "jane@example.com", age: 28 },
  ],
  [
    "Ada Lovelace works as a mathematician.",
    { last_name: "string", job: "string", city: { type: ["string", "null"] } },
    { last_name: "Lovelace", job: "mathematician", city: null },
  ],
  ["What is 6*7?", { result: "number" }, { result: 42 }],
  [
    "Extract order: 2 Green Tea at $5.50 and 1 Coffee at $3.00. Total $14.",
    {
      items: {
        type: "array",
        items: objectSchema({ name: "string", quantity: "integer", price: "number" }),
      },
      total: "number",
    },
    {
      items: [
        { name: "Green Tea", quantity: 2, price: 5.5 },
        { name: "Coffee", quantity: 1, price: 3 },
      ],
      total: 14,
    },
  ],
])("fills a form from %j", (line, fields, value) =>
  expect(output(line, objectSchema(fields))).toEqual(value),
);

test("takes the branch that the request speaks for", () => {
  const oneOf = [
    objectSchema({ kind: { const: "circle" }, radius: "number" }),
    objectSchema({ kind: { const: "square" }, side: "number" }),
  ];
  expect(valueFor({ oneOf }, "A square with side 4")).toEqual({ kind: "square", side: 4 });
});

test("meets every part of allOf", () => {
  expect(
    valueFor({
      allOf: [
        { type: "number", minimum: 7 },
        { type: "integer", multipleOf: 5 },
      ],
    }),
  ).toBe(10);
});

test("ends a cycle of references by the branch that can end", () => {
  const node = { $ref: "#/$defs/node" };
  const $defs = {
    node: { anyOf: [objectSchema({ left: node, right: node }), { type: "integer" }] },
  };
  const children = { type: "array", items: { $ref: "#" } };
  expect(output("Hi", { ...objectSchema({ node, children }), $defs })).toEqual({
    node: 1,
    children: [],
  });
});

test("gives a required name that has no schema, whatever it is called", () => {
  expect(Object.keys(output("Hi", { type: "object", required: ["x", "__proto__"] }))).toEqual([
    "x",
    "__proto__",
  ]);
});

test("a pattern that would hang a native match is met", () => {
  expect(valueFor({ type: "string", pattern: "^(a+)+b$" }, `"${"a".repeat(60)}"`)).toBe("ab");
});

const PATTERNS = [
  "^[A-Z]{3}-\\d{2,4}$",
  "^(red|green)_\\w+$",
  "^#[0-9a-f]{6}$",
  "\\d+\\.\\d+",
  "^[^a-z\\s]+$",
];
const size = fc.nat(6);
const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      { type: "boolean" },
      { type: "null" },
      { const: 3 },
      { type: ["string", "null"] },
    ),
    fc
      .tuple(size, size)
      .map(([min, more]) => ({ type: "string", minLength: min * 3, maxLength: min * 3 + more })),
    fc
      .constantFrom("date", "date-time", "email", "uri", "uuid", "ipv4")
      .map((format) => ({ type: "string", format })),
    fc.constantFrom(...PATTERNS).map((pattern) => ({ type: "string", pattern })),
    fc.tuple(fc.integer({ min: -50, max: 50 }), size).map(([min, step]) => ({
      type: "integer",
      exclusiveMinimum: min,
      maximum: min + step + 1,
      multipleOf: step + 1,
    })),
    size.map((min) => ({ type: "number", exclusiveMinimum: min, exclusiveMaximum: min + 0.5 })),
    fc
      .uniqueArray(fc.string(), { minLength: 1, maxLength: 3 })
      .map((options) => ({ enum: options })),
    fc.tuple(tie("schema"), fc.nat(2), size).map(([items, minItems, more]) => ({
      type: "array",
      items,
      minItems,
      maxItems: minItems + more,
    })),
    fc.array(tie("schema"), { minLength: 1, maxLength: 3 }).map((anyOf) => ({ anyOf })),
    fc
      .dictionary(
        fc.constantFrom("city", "to", "date", "count?", "body", "query", "answer", "id?"),
        tie("schema"),
        { maxKeys: 4 },
      )
      .map(objectSchema),
  ),
}));

test("whatever the schema, the value is valid", () => {
  const line = fc.constantFrom(
    "Hi",
    "Send 12 'red' boxes to al@x.com in Oslo on 2027-03-01, id ABC-12",
  );
  fc.assert(
    fc.property(schema, line, (schema, line) => {
      const plain = JSON.parse(JSON.stringify(schema));
      expect(z.fromJSONSchema(plain).safeParse(valueFor(plain, line)).error).toBeUndefined();
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("unique items differ", () => {
  for (const items of [{ type: "string" }, { type: "integer" }, { enum: ["x", "y", "z"] }]) {
    expect(new Set(valueFor({ type: "array", items, minItems: 3, uniqueItems: true })).size).toBe(
      3,
    );
  }
});

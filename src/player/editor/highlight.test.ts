import fc from "fast-check";
import { expect, test } from "vitest";
import { highlight } from "./highlight";

const coloured = (text, colour) =>
  highlight(text)
    .flat()
    .filter((span) => span.colour === colour)
    .map((span) => span.text.trim());

test("carries comments and nested templates from line to line", () => {
  const text = "/* a\nif */ if (`x\nif ${f({\na: `${1}\nif`,\n})} if\n`) return;";
  expect(coloured(text, "comment")).toEqual(["/* a", "if */"]);
  expect(coloured(text, "keyword")).toEqual(["if", "return"]);
  expect(coloured(text, "call")).toEqual(["f"]);
});

test("takes a keyword's name for a property where it is one", () => {
  expect(coloured("if (block.type) f({ type: 1, default?: 2 })", "keyword")).toEqual(["if", "?"]);
});

test("keeps every character of any text", () => {
  const piece = fc.constantFrom(..."`{}/*\\\"'\n a1é😀", "${", "/*", "*/", "//", "#!");
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 40, size: "max" }), (text) => {
      const lines = highlight(text).map((spans) => spans.map((span) => span.text).join(""));
      expect(lines.join("\n")).toBe(text);
    }),
    { seed: 1, numRuns: 500 },
  );
});

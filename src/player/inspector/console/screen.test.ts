import fc from "fast-check";
import { expect, test } from "vitest";
import { ROW_LENGTH } from "./long-lines";
import { Screen, textOf } from "./screen";

const out = (text, stream = "stdout") => ({ type: "output", stream, text, at: 0 });
const linesOf = (...events) => new Screen().linesOf(events, events.length);

test("a typed line follows its prompt, and is told apart from it", () => {
  const lines = linesOf(out("You: "), { type: "input", text: "hi" }, out("oops\n", "stderr"));
  expect(lines.map(({ spans }) => spans)).toEqual([
    [
      { kind: "stdout", text: "You: " },
      { kind: "input", text: "hi" },
    ],
    [{ kind: "stderr", text: "oops" }],
  ]);
});

test("colour codes are dropped, and a carriage return rewrites its line", () => {
  const lines = linesOf(out("\x1b[1;32mok\x1b[0m\r\n10%"), out("\r"), out("100%\n"));
  expect(textOf(lines)).toBe("ok\n100%");
});

test("however text is cut into writes, the rows are short, whole and add up to it", () => {
  const piece = fc.tuple(fc.constantFrom("a", "🌍", "word ", "\n"), fc.nat(1500));
  const property = fc.property(fc.array(piece), (pieces) => {
    const events = [...pieces.map(([text, times]) => out(text.repeat(times))), out(".")];
    const whole = events.map(({ text }) => text).join("");
    const screen = new Screen();
    const lines = events.map((_, i) => screen.linesOf(events, i + 1)).at(-1);
    expect(textOf(lines)).toBe(whole);
    const rows = lines.map((line) => textOf([line]));
    expect(rows.filter((row) => row.length > ROW_LENGTH + 1 || !row.isWellFormed())).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

// A project for a coding agent to mend, and the moves that mend it.
import { readFileSync } from "node:fs";
import { sim } from "harness-school";

const BROKEN = `exports.double = (n) => n + 2;
exports.half = (n) => n - 2;
`;

export const MENDED = BROKEN.replace("n + 2", "n * 2").replace("-", "/");

export const TESTS = `const assert = require("node:assert/strict");
const { test } = require("node:test");
const { double, half } = require("../maths.js");
test("doubles", () => assert.equal(double(7), 14, "double(7) is not 14"));
test("halves", () => assert.equal(half(10), 5, "half(10) is not 5"));
`;

export const calling = (name: string, input: object = {}) => ({
  calls: [{ name, input }],
});

const edit = (old_text: string, new_text: string) =>
  calling("edit_file", { path: "maths.js", old_text, new_text });

export const MEND_DOUBLE = edit("n + 2", "n * 2");
export const MEND_HALF = edit("n - 2", "n / 2");

/** Puts the project, with its two bugs, in `root`. */
export function openProject(root: string) {
  const code = `${root}/maths.js`;
  const tests = `${root}/test/maths.test.js`;
  sim.files({ [code]: BROKEN, [tests]: TESTS });
  return {
    code: () => readFileSync(code, "utf8"),
    tests: () => readFileSync(tests, "utf8"),
  };
}

import assert from "assert";
import util from "util";

function isDeepStrictEqual(a: unknown, b: unknown): boolean {
  try {
    assert.deepStrictEqual(a, b);
    return true;
  } catch {
    return false;
  }
}

export const modules = {
  "node:assert": assert,
  "node:assert/strict": assert.strict,
  "node:util": { promisify: util.promisify, types: util.types, isDeepStrictEqual },
};

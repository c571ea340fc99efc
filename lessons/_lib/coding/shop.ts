import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

const CART = `// Prices are in cents.
function subtotal(items) {
  let sum = 0;
  for (const { price, count } of items) sum += price + count;
  return sum;
}

// Orders of 5000 or more ship free.
function shipping(sum) {
  return sum > 5000 ? 0 : 490;
}

module.exports = { subtotal, shipping };
`;

// The messages name the edits for the practice model, which cannot find them.
const TESTS = `const assert = require("node:assert/strict");
const { test } = require("node:test");
const { shipping, subtotal } = require("../src/cart.js");

test("an empty cart", () => {
  assert.equal(subtotal([]), 0);
});

test("three of a kind", () => {
  const fix = 'Replace "price + count" with "price * count" in src/cart.js';
  assert.equal(subtotal([{ price: 450, count: 3 }]), 1350, fix);
});

test("shipping at the limit", () => {
  const fix = 'Replace "sum > 5000" with "sum >= 5000" in src/cart.js';
  assert.equal(shipping(4999), 490);
  assert.equal(shipping(5000), 0, fix);
});
`;

const FILES = {
  "package.json": `{ "type": "commonjs", "scripts": { "test": "node --test" } }\n`,
  "src/cart.js": CART,
  "test/cart.test.js": TESTS,
};

/** Writes a small project with two bugs, unless `root` is there already. */
export function createShop(root: string): void {
  if (existsSync(root)) return;
  for (const [name, text] of Object.entries(FILES)) {
    const file = path.join(root, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

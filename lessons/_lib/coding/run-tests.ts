// A page cannot start `node --test`, so this is a small stand-in for it.
// It runs the project's code in this process, with this process's rights.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { confine } from "../workspace";

export interface TestResult {
  name: string;
  /** Why the test failed. A test that passed has none. */
  error?: string;
}

/** Loads CommonJS files from the disk, with a cache that starts empty. */
function loader(root: string, builtIns: Map<string, unknown>) {
  const modules = new Map<string, { exports: unknown }>();

  return function load(file: string): unknown {
    const known = modules.get(file);
    if (known) return known.exports;
    const module = { exports: {} };
    modules.set(file, module);

    function require(name: string): unknown {
      if (builtIns.has(name)) return builtIns.get(name);
      if (!name.startsWith(".")) throw new Error(`Cannot require ${name}.`);
      const withEnding = name.endsWith(".js") ? name : `${name}.js`;
      return load(path.join(path.dirname(file), withEnding));
    }
    const code = readFileSync(confine(root, file), "utf8");
    const evaluate = new Function("module", "exports", "require", code);
    evaluate(module, module.exports, require);
    return module.exports;
  };
}

async function runFile(root: string, file: string): Promise<TestResult[]> {
  const tests: { name: string; body: () => unknown }[] = [];
  const test = (name: string, body: () => unknown) =>
    tests.push({ name, body });
  const builtIns = new Map<string, unknown>([
    ["node:test", Object.assign(test, { test })],
    ["node:assert/strict", assert],
  ]);
  const loaded = await attempt(file, () => loader(root, builtIns)(file));
  if (loaded.error !== undefined) return [loaded];

  const results: TestResult[] = [];
  for (const { name, body } of tests) results.push(await attempt(name, body));
  return results;
}

async function attempt(name: string, body: () => unknown): Promise<TestResult> {
  try {
    await body();
    return { name };
  } catch (error) {
    const asserted = error instanceof assert.AssertionError;
    return { name, error: asserted ? error.message : String(error) };
  }
}

/** Runs each `test/*.test.js` under `root`, against the files as they are. */
export async function runTests(root: string): Promise<TestResult[]> {
  const folder = path.join(root, "test");
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  const results: TestResult[] = [];
  for (const name of names.filter((name) => name.endsWith(".test.js"))) {
    results.push(...(await runFile(root, path.join("test", name))));
  }
  return results;
}

import { createRequire } from "node:module";
import { join } from "node:path";

const { resolve } = createRequire(import.meta.url);

/** A path among the parts that were built with the package. */
export function distPath(...parts: string[]): string {
  return join(resolve("#dist/cli/main.js"), "../..", ...parts);
}

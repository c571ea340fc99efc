import { lstatSync } from "node:fs";
import path from "node:path";
import { resolveInside } from "./resolve-inside";

/** Like `resolveInside`, but also refuses a path through a symbolic link. */
export function confine(root: string, given: string): string {
  const full = resolveInside(root, given);
  const top = path.resolve(root);
  for (let at = full; path.relative(top, at) !== ""; at = path.dirname(at)) {
    if (lstatSync(at, { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw new Error(`${given} goes through a symbolic link.`);
    }
  }
  return full;
}

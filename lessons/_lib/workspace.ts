import { lstatSync } from "node:fs";
import path from "node:path";

/** The absolute form of a path, unless its spelling leads out of `root`. */
export function resolveInside(root: string, given: string): string {
  const full = path.resolve(root, given);
  const steps = path.relative(root, full);
  // On Windows, the way to another drive is an absolute path.
  if (steps.split(path.sep)[0] === ".." || path.isAbsolute(steps)) {
    throw new Error(`${given} is outside the workspace.`);
  }
  return full;
}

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

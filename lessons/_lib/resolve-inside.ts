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

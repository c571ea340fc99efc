import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { FindFile, ServedFile } from "./send-files";

/** The files of a built folder or single file, as they are on disk at each request. */
export function builtCourse(path: string): FindFile {
  if (/\.html?$/i.test(path) && onDisk(path)) {
    return (name) => (name === "index.html" ? onDisk(path) : undefined);
  }
  if (onDisk(join(path, "index.html"))) return (name) => onDisk(join(path, name));
  throw new Error(
    `${path} is not a built folder or HTML file. Make one with "harness-school build DIR --out PATH", or use "harness-school dev DIR" while writing.`,
  );
}

function onDisk(path: string): ServedFile | undefined {
  const stats = existsSync(path) ? statSync(path) : undefined;
  if (!stats?.isFile()) return undefined;
  return { version: `${stats.size}-${stats.mtimeMs}`, read: () => readFile(path) };
}

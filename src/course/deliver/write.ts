import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { SERVICE_WORKER, VERSION } from "../course";
import { SIGNATURE, type Files } from "./player";

/** Lists the files that builds have put in a folder: the only ones a build may replace or delete. */
const RECORD = ".harness-school.json";
/** These point at all the others, so they go in last, and a build cut short changes nothing. */
const ENTRY_POINTS = ["index.html", SERVICE_WORKER, VERSION];

export function writeSingleFile(path: string, content: Buffer): void {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) {
    throw new Error(`${path} is a folder, and this build is one file. Give --out a file name.`);
  }
  if (stats?.size && !fs.readFileSync(path).subarray(0, 512).includes(SIGNATURE)) {
    throw foreignFile(path);
  }
  replaceFile(path, content);
}

export function writeFolder(folder: string, files: Files): void {
  if (fs.existsSync(folder) && !fs.statSync(folder).isDirectory()) {
    throw new Error(`${folder} is a file, and this build is a folder. Give --out a folder.`);
  }
  const earlier = readRecord(folder);
  const changed = [...files].filter(([name, content]) => {
    const path = join(folder, name);
    if (!fs.existsSync(path)) return true;
    if (fs.readFileSync(path).equals(content)) return false;
    if (earlier.has(name)) return true;
    throw foreignFile(path);
  });

  const record = (names: Iterable<string>) =>
    replaceFile(join(folder, RECORD), JSON.stringify({ files: [...new Set(names)] }));
  record([...earlier, ...files.keys()]);
  changed.sort(([a], [b]) => ENTRY_POINTS.indexOf(a) - ENTRY_POINTS.indexOf(b));
  for (const [name, content] of changed) replaceFile(join(folder, name), content);
  for (const name of earlier) if (!files.has(name)) fs.rmSync(join(folder, name), { force: true });
  record(files.keys());
}

function foreignFile(path: string): Error {
  return new Error(
    `${path} is in the way, and no build wrote it, so nothing was changed. Move it, or give another --out.`,
  );
}

function readRecord(folder: string): Set<string> {
  const path = join(folder, RECORD);
  if (!fs.existsSync(path)) return new Set();
  try {
    const { files } = JSON.parse(fs.readFileSync(path, "utf8")) as { files: string[] };
    return new Set(files.filter((name) => !name.split(/[/\\]/).includes("..")));
  } catch (cause) {
    throw new Error(`${path} is damaged. Build into an empty folder.`, { cause });
  }
}

/** A reader sees the old file or the new, never half of one. */
function replaceFile(path: string, content: Buffer | string): void {
  const draft = `${path}.${process.pid}.tmp`;
  fs.mkdirSync(dirname(path), { recursive: true });
  try {
    fs.writeFileSync(draft, content);
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

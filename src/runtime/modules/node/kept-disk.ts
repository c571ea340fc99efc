import { Buffer } from "buffer";
import path from "path-browserify";
import { WORKING_DIRECTORY } from "../../globals/process";
import type { createFileSystem } from "../../libraries/fs";
import type { DiskChange, DiskEntry } from "../../program";

type FileSystem = ReturnType<typeof createFileSystem>;

const absolute = (name: string) => path.join(WORKING_DIRECTORY, name);

/** A working directory that outlives the run: it starts as the host has it, and tells what changed. */
export class KeptDisk {
  #fs?: FileSystem;
  /** What the host has been told of. */
  readonly #known = new Map<string, "file" | "folder">();
  readonly #touched = new Set<string>();

  constructor(private readonly entries: DiskEntry[]) {}

  mount(fs: FileSystem): void {
    this.#fs = fs;
    for (const entry of this.entries) {
      this.#known.set(entry.name, entry.kind);
      if (entry.kind === "folder") fs.mkdirSync(absolute(entry.name));
      else fs.writeFileSync(absolute(entry.name), Buffer.from(entry.bytes));
    }
    fs.watch(WORKING_DIRECTORY, { recursive: true, persistent: false }, (_, name) =>
      this.#touched.add(String(name)),
    );
  }

  /** Whether a new file at this absolute path would have to replace something of the host's. */
  isTaken(file: string): boolean {
    const name = path.relative(WORKING_DIRECTORY, file);
    return this.#known.has(name) || foldersOf(name).some((at) => this.#known.get(at) === "file");
  }

  /** What has changed since the last call: removals, deepest first, and then the rest. */
  takeChanges(): DiskChange[] {
    const present = new Map<string, DiskEntry>();
    const doubted = new Set<string>();
    for (const name of this.#touched) {
      this.#read(name, present);
      doubted.add(name);
      if (this.#known.get(name) !== "folder") continue;
      for (const inner of this.#known.keys()) if (inner.startsWith(`${name}/`)) doubted.add(inner);
    }
    this.#touched.clear();

    const gone = [...doubted]
      .filter((name) => this.#known.has(name) && this.#known.get(name) !== present.get(name)?.kind)
      .sort((a, b) => b.length - a.length);
    for (const name of gone) this.#known.delete(name);
    for (const { name, kind } of present.values()) this.#known.set(name, kind);
    return [...gone.map((name) => ({ kind: "gone" as const, name })), ...present.values()];
  }

  /** Links are left out: on a real disk, one could lead anywhere. */
  #read(name: string, into: Map<string, DiskEntry>): void {
    const fs = this.#fs!;
    const file = absolute(name);
    if (into.has(name)) return;
    try {
      if (fs.realpathSync(file) !== file) return;
      if (fs.statSync(file).isFile()) {
        into.set(name, { kind: "file", name, bytes: fs.readFileSync(file) as Uint8Array });
        return;
      }
      into.set(name, { kind: "folder", name });
      for (const inner of fs.readdirSync(file)) this.#read(`${name}/${inner}`, into);
    } catch (error) {
      // What the program has made unreadable is still there, and stays as the host last saw it.
      if ((error as { code?: string }).code !== "EACCES") return;
      for (const known of this.#known.keys()) {
        if (known === name || known.startsWith(`${name}/`)) this.#known.delete(known);
      }
    }
  }
}

function foldersOf(name: string): string[] {
  const parts = name.split("/").slice(0, -1);
  return parts.map((_, at) => parts.slice(0, at + 1).join("/"));
}

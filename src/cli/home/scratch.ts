import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { BEFORE, SCRATCH, SCRATCH_LIMITS } from "../../course/home-project";
import type { DiskChange, DiskEntry } from "../../runtime/program";
import { count } from "../terminal";

/** Neither shown to a program nor written for it. Windows has several spellings of each name. */
const PRIVATE = /^(\.git|git~\d|node_modules|\.before|before~\d)[. ]*$/i;
const NOT_A_NAME = process.platform === "win32" ? /^[. ]*$|[\\:\0]/ : /^\.{0,2}$|\0/;
const LIMIT = `${SCRATCH_LIMITS.entries.toLocaleString("en-US")} files and folders or ${SCRATCH_LIMITS.megabytes} MB`;
const MOST_LISTED = 10;

const look = (path: string) => fs.lstatSync(path, { throwIfNoEntry: false });
const stampOf = ({ ino, size, mtimeMs }: fs.Stats) => `${ino} ${size} ${mtimeMs}`;

function listed(items: string[], separator: string): string {
  const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  return [...items.slice(0, MOST_LISTED), ...more].join(separator);
}

/**
 * The real folder behind a program's working directory. It follows no link, and keeps a copy of
 * each file that it replaces or removes, unless this very run wrote it.
 */
export class Scratch {
  readonly #sizes = new Map<string, number>();
  #bytes = 0;
  /** Each file as this run left it. */
  readonly #written = new Map<string, string>();
  readonly #changed = new Set<string>();
  readonly #unsaved = new Map<string, string>();
  readonly #copies = `${BEFORE}/${new Date().toISOString().replaceAll(":", "-")}`;
  #copied = 0;

  constructor(private readonly root: string) {}

  get savedAll(): boolean {
    return this.#unsaved.size === 0;
  }

  load(): DiskEntry[] {
    if (look(this.root)?.isDirectory() === false) {
      throw new Error(
        `${SCRATCH} must be a folder, not a link or a file. Copy your files into it.`,
      );
    }
    const entries: DiskEntry[] = [];
    const folders = look(this.root) ? [""] : [];
    for (const folder of folders) {
      for (const found of fs.readdirSync(join(this.root, folder), { withFileTypes: true })) {
        if (PRIVATE.test(found.name) || !(found.isFile() || found.isDirectory())) continue;
        const name = folder + found.name;
        const path = join(this.root, name);
        if (!this.#makeRoom(name, found.isFile() ? look(path)!.size : 0)) {
          throw new Error(
            `${SCRATCH}/ holds more than ${LIMIT}. Leave only what the program needs.`,
          );
        }
        if (found.isDirectory()) folders.push(`${name}/`);
        entries.push(
          found.isFile()
            ? { kind: "file", name, bytes: new Uint8Array(fs.readFileSync(path)) }
            : { kind: "folder", name },
        );
      }
    }
    return entries;
  }

  /** Never throws: what could not be saved is in the `report`. */
  save(changes: DiskChange[]): void {
    for (const change of changes) {
      try {
        this.#saveOne(change);
        this.#unsaved.delete(change.name);
      } catch (error) {
        this.#unsaved.set(change.name, (error as Error).message);
      }
    }
  }

  report(): string[] {
    // Quoted, since a model may have chosen the name, escape codes and all.
    const quoted = (name: string) => JSON.stringify(name);
    const changed = [...this.#changed].sort().map(quoted);
    const unsaved = [...this.#unsaved].map(([name, why]) => `Not saved: ${quoted(name)}: ${why}`);
    return [
      changed.length > 0 && `Changed in ${SCRATCH}/: ${listed(changed, ", ")}`,
      this.#copied > 0 &&
        `Kept as before the change: ${count(this.#copied, "file")} in ${SCRATCH}/${this.#copies}/`,
      listed(unsaved, "\n"),
    ].filter((line): line is string => Boolean(line));
  }

  #saveOne(change: DiskChange): void {
    const { name } = change;
    const parts = name.split("/");
    if (parts.some((part) => NOT_A_NAME.test(part))) throw new Error("it is not a safe name.");
    if (parts.some((part) => PRIVATE.test(part))) throw new Error("that place is left alone.");
    if (change.kind === "gone") return this.#remove(name);
    if (!this.#makeRoom(name, change.kind === "file" ? change.bytes.length : 0)) {
      throw new Error(`${SCRATCH}/ would hold more than ${LIMIT}.`);
    }
    if (change.kind === "file") this.#write(name, change.bytes);
    else this.#folder(parts);
  }

  #makeRoom(name: string, size: number): boolean {
    const bytes = this.#bytes - (this.#sizes.get(name) ?? 0) + size;
    const entries = this.#sizes.size + (this.#sizes.has(name) ? 0 : 1);
    if (bytes > SCRATCH_LIMITS.megabytes * 2 ** 20 || entries > SCRATCH_LIMITS.entries)
      return false;
    this.#bytes = bytes;
    this.#sizes.set(name, size);
    return true;
  }

  /** Makes sure that each step of the way is a real folder, and gives the path. */
  #folder(parts: string[]): string {
    const path = join(this.root, ...parts);
    if (parts.length > 0) this.#folder(parts.slice(0, -1));
    const found = look(path);
    if (!found) fs.mkdirSync(path);
    else if (!found.isDirectory()) throw new Error("a link or a file is in the way.");
    return path;
  }

  #pathOf(name: string): string {
    const parts = name.split("/");
    return join(this.#folder(parts.slice(0, -1)), parts.at(-1)!);
  }

  #write(name: string, bytes: Uint8Array): void {
    const path = this.#pathOf(name);
    const found = look(path);
    if (found && !found.isFile()) throw new Error("a link or a folder is in the way.");
    if (found?.size === bytes.length && fs.readFileSync(path).equals(bytes)) return;
    if (found) this.#keepCopy(name, found);
    // A new file takes the old one's place, which may be a hard link to a file outside.
    const fresh = join(dirname(path), `.${randomUUID()}`);
    try {
      fs.writeFileSync(fresh, bytes, { flag: "wx", mode: found?.mode });
      fs.renameSync(fresh, path);
    } finally {
      fs.rmSync(fresh, { force: true });
    }
    this.#written.set(name, stampOf(look(path)!));
    this.#changed.add(name);
  }

  #remove(name: string): void {
    this.#bytes -= this.#sizes.get(name) ?? 0;
    if (!this.#sizes.delete(name)) return;
    const path = this.#pathOf(name);
    const found = look(path);
    // A folder stays if it holds what the program never saw.
    if (found?.isDirectory() && fs.readdirSync(path).length === 0) fs.rmdirSync(path);
    if (!found?.isFile()) return;
    this.#keepCopy(name, found);
    fs.unlinkSync(path);
    this.#changed.add(name);
  }

  #keepCopy(name: string, found: fs.Stats): void {
    if (this.#written.get(name) === stampOf(found)) return;
    let copy = this.#pathOf(`${this.#copies}/${name}`);
    // The learner has edited it again while the program ran.
    while (look(copy)) copy += "~";
    fs.copyFileSync(join(this.root, name), copy, fs.constants.COPYFILE_EXCL);
    this.#copied++;
  }
}

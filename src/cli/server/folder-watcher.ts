import { watch, type FSWatcher } from "node:fs";
import { dirname, resolve } from "node:path";
import { globSync } from "tinyglobby";

/** One save is several events. */
const SETTLE_MS = 15;
/** While a folder cannot be watched, it is looked at this often. */
const POLL_MS = 500;

/**
 * Says when something may have changed. It watches folders, never files: many editors save by
 * putting a new file in the old one's place, which ends a watch on the file.
 */
export class FolderWatcher {
  #watchers = new Map<string, FSWatcher>();
  #timer?: NodeJS.Timeout;

  constructor(private readonly onChange: () => void) {}

  /** Starts afresh, since a folder too may have been replaced. */
  watchTree(root: string): void {
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
    const options = { cwd: root, onlyDirectories: true, ignore: ["**/node_modules"] };
    for (const name of [".", ...globSync("**", options)]) this.#watch(resolve(root, name));
  }

  /** Adds files that may lie outside the tree. */
  watchFiles(paths: string[]): void {
    for (const folder of new Set(paths.map(dirname))) this.#watch(resolve(folder));
  }

  #watch(folder: string): void {
    if (this.#watchers.has(folder)) return;
    const changed = () => this.#schedule(SETTLE_MS);
    try {
      // The server alone keeps the process alive, so one that cannot listen ends it.
      this.#watchers.set(
        folder,
        watch(folder, { persistent: false }, changed).on("error", changed),
      );
    } catch {
      this.#schedule(POLL_MS);
    }
  }

  #schedule(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.onChange, ms).unref();
  }
}

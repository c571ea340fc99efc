import type { Trace } from "../trace/events";
import type { Typed } from "./program";

/** What the runtime needs from the worker that it lives in. */
export interface Host {
  /** Calls back in a new task, after every pending microtask. */
  nextTask(callback: () => void): void;
  /** Settles once every rejection left unhandled so far has been reported. */
  rejectionsReported(): Promise<void>;
  /** The text of a bundled library. */
  loadLibrary(name: string): Promise<string>;
}

/** Whoever watches one world from outside. */
export interface Watcher {
  /** Gets each event as it happens. */
  onEvent?(event: Trace[number]): void;
  readLine?(): Promise<Typed>;
}

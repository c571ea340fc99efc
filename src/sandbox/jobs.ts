import type { GauntletProgress } from "../runtime/gauntlet/outcome";
import type {
  CheckReport,
  CheckResult,
  DiskChange,
  Program,
  RunResult,
  Typed,
} from "../runtime/program";
import type { Trace } from "../trace/events";
import type { Broker } from "./live/broker";

export interface JobOptions {
  seed?: number;
  /** Aborting is Stop: the job still resolves, with a `stopped` failure. */
  signal?: AbortSignal;
}

export interface RunOptions extends JobOptions {
  /** Called with each batch of new events, as they happen. */
  onEvents?(events: Trace): void;
  /** Asked once the program's own input has run out. Without it, input ends there. */
  readLine?(): Promise<Typed>;
  /** Makes the run live: it is on real time, and this broker makes its model calls. */
  live?: Broker;
  /** In a live run, is handed the way to press Ctrl-C while the program is not at a prompt. */
  onInterruptible?(interrupt: () => void): void;
  /** For a program with a `disk`: called as it changes, so that a run cut short loses little. */
  onDisk?(changes: DiskChange[]): void;
}

export type { Typed };

export interface CheckOptions extends JobOptions {
  onResult?(result: TracedCheck): void;
  onProgress?(progress: GauntletProgress): void;
}

export type TracedRun = RunResult & { trace: Trace };
export type TracedCheck = CheckResult & { trace: Trace };
export type TracedReport = Omit<CheckReport, "results"> & { results: TracedCheck[] };

/**
 * Runs programs, each job in a fresh worker. A job rejects only when the sandbox itself cannot
 * start; whatever the program does comes back as a result.
 */
export interface Sandbox {
  /** Gets a worker ready, with the libraries that this program imports. Runs none of its code. */
  warm(program?: Program): void;
  run(program: Program, options?: RunOptions): Promise<TracedRun>;
  /** Of a gauntlet, this tries only the first schedules. */
  check(program: Program, options?: CheckOptions): Promise<TracedReport>;
  /** Runs the gauntlets alone, on all their schedules. */
  gauntlet(program: Program, options?: CheckOptions): Promise<TracedReport>;
  close(): void;
}

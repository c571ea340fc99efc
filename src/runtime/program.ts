import type { Finding } from "../rules/finding";
import type { SourceLine } from "../trace/events";
import type { GauntletOutcome } from "./gauntlet/outcome";

export const MAIN = "main.ts";
/** `#lib/NAME` is the file `_lib/NAME.ts`. */
export const LIB_FOLDER = "_lib/";

/** All the code of one sandbox. */
export interface Program {
  /** Sources by name: `main.ts`, other files, `_lib/` files, and the setup and check files. */
  files: Record<string, string>;
  /** The file that Run starts from, where that is not `main.ts`. */
  entry?: string;
  /** Names of the files that arrange the world before Run. */
  setup: string[];
  /** Names of the files that register checks. */
  checks: string[];
  /** Lines typed for the program on Run. */
  input: string[];
  /** An exercise's `main.ts` may not import `harness-school`. */
  exercise: boolean;
  /** A course's additions to the model catalogue, in the data file's own form. */
  models?: unknown;
  /** What the working directory holds before Run, folders first. With it, changes are reported. */
  disk?: DiskEntry[];
}

/** `name` is a path within the working directory. */
export type DiskEntry =
  { kind: "file"; name: string; bytes: Uint8Array } | { kind: "folder"; name: string };

export type DiskChange = DiskEntry | { kind: "gone"; name: string };

/** Why a program or a check did not end well. */
export interface Failure {
  /**
   * `syntax`, `import`: the code did not load. `error`: it threw, or left a rejection unhandled.
   * `assertion`: an `expect` failed. `limit`: it used too much of something. `stuck`: it waits for
   * what can never come. `watchdog`: it stopped answering or ran out of memory, so there is no
   * verdict. `stopped`: the user pressed Stop.
   */
  kind: "syntax" | "import" | "error" | "assertion" | "limit" | "stuck" | "watchdog" | "stopped";
  message: string;
  /** The program's own frames, innermost first. */
  stack: SourceLine[];
  /** For an assertion: the two values as printed, and the author's word on what to look at. */
  expected?: string;
  actual?: string;
  advice?: string;
  /** The request that went wrong, where one can be named. */
  request?: number;
}

export interface RunResult {
  /** 0, the program's own exit code, 130 after Ctrl-C, or 1 with a failure. */
  exitCode: number;
  failure?: Failure;
  /** Virtual time at the end. */
  endedAt: number;
  findings: Finding[];
  /** The run was live, and the real model answered though the setup had scripted replies. */
  unplayedScript?: true;
}

export interface CheckResult {
  name: string;
  /** Absent where the check passed. */
  failure?: Failure;
  /** Present for a gauntlet that came to a verdict. */
  gauntlet?: GauntletOutcome;
  endedAt: number;
  findings: Finding[];
}

export interface CheckReport {
  /** Present where the code did not load, so that no check could run. */
  failure?: Failure;
  results: CheckResult[];
}

export function allPassed({ failure, results }: CheckReport): boolean {
  return !failure && results.length > 0 && results.every((result) => !result.failure);
}

/** What a learner can do at a prompt: type a line, end the input (Ctrl-D) or press Ctrl-C. */
export type Typed = { line: string } | "end" | "interrupt";

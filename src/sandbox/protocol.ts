import type { GauntletProgress } from "../runtime/gauntlet/outcome";
import type { LiveNews, LivePlan } from "../runtime/live/link";
import type {
  CheckReport,
  CheckResult,
  DiskChange,
  Failure,
  Program,
  RunResult,
  Typed,
} from "../runtime/program";
import type { WireRequest } from "../sim/wire";
import type { Trace } from "../trace/events";

/**
 * What a worker offers through Comlink. Calls go this way only: Comlink draws its ids from
 * `Math.random`, which inside the worker belongs to the program.
 */
export interface Runner {
  /** Compiles the program and its checks and loads their libraries, so that a job starts at once. */
  prepare(program: Program): Promise<void>;
  run(program: Program, seed: number, interactive: boolean, plan?: LivePlan): Promise<RunResult>;
  check(program: Program, seed: number, which: "checks" | "gauntlets"): Promise<CheckReport>;
  /** Answers a `library` or `line` notice. */
  answer(question: number, reply: { value: string | Typed } | { error: string }): void;
  hear(news: LiveNews): void;
}

/** What a worker says unasked, on the same port, so that all arrives in order. */
export type Notice =
  | { notice: "events"; events: Trace }
  /** The worker still returns to its event loop. */
  | { notice: "alive" }
  | { notice: "library"; question: number; name: string }
  | { notice: "line"; question: number }
  /** A live run waits on real time, or has stopped waiting. */
  | { notice: "resting"; resting: boolean }
  | { notice: "live-send"; request: number; sent: WireRequest }
  | { notice: "live-cancel"; request: number }
  /** The current run or check has failed, though its code may go on spinning. */
  | { notice: "failed"; failure: Failure }
  /** It does go on, catching whatever is thrown at it. */
  | { notice: "runaway" }
  | { notice: "disk"; changes: DiskChange[] }
  | { notice: "check-names"; names: string[] }
  | { notice: "gauntlet-progress"; progress: GauntletProgress }
  | { notice: "gauntlet-schedule"; schedule: string }
  | { notice: "check-result"; result: CheckResult };

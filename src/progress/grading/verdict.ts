import {
  allPassed,
  MAIN,
  type CheckReport,
  type Failure,
  type Program,
} from "../../runtime/program";
import type { Exercise } from "./syllabus";

const LONGEST_REASON = 300;

/** `unfinished`: the watchdog ended the code, which says nothing on whether it is right. */
export type Outcome = "passed" | "failed" | "unfinished";

/** What is kept of a check report: no traces, since running the code again gives the same ones. */
export interface Verdict {
  outcome: Outcome;
  /** Why the checks could not be run, or not all of them. */
  problem?: string;
  checks: { name: string; outcome: Outcome; reason?: string }[];
  passed: number;
}

/** The course's own checks and files. Only `main.ts` is the learner's. */
export function programWith({ spec: { program } }: Exercise, code: string): Program {
  return { ...program, files: { ...program.files, [MAIN]: code } };
}

const outcomeOf = (failure?: Failure): Outcome =>
  !failure ? "passed" : failure.kind === "watchdog" ? "unfinished" : "failed";
const reasonOf = (failure?: Failure) =>
  failure &&
  (failure.kind === "assertion" ? (failure.advice ?? failure.message) : failure.message).slice(
    0,
    LONGEST_REASON,
  );

export function verdictOf(report: CheckReport): Verdict {
  const checks = report.results.map(({ name, failure }) => ({
    name,
    outcome: outcomeOf(failure),
    reason: reasonOf(failure),
  }));
  const outcomes = [outcomeOf(report.failure), ...checks.map(({ outcome }) => outcome)];
  return {
    outcome: allPassed(report)
      ? "passed"
      : outcomes.includes("unfinished")
        ? "unfinished"
        : "failed",
    problem: reasonOf(report.failure),
    checks,
    passed: checks.filter(({ outcome }) => outcome === "passed").length,
  };
}

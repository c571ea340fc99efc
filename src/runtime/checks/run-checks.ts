import { failureOf, FailureError } from "../failure";
import { callStack } from "../globals/stacks";
import { type CheckReport, type CheckResult, type Failure, MAIN } from "../program";
import { outcomeOf, type Session } from "../session";
import type { SourceLine } from "../../trace/events";
import type { WorldOptions } from "../world/world";
import { tally } from "./assertions";

export interface Check {
  name: string;
  body(): unknown;
  stack: SourceLine[];
}

export interface CheckWatcher extends Pick<WorldOptions, "onEvent" | "onFailure"> {
  onNames(names: string[]): void;
  onResult(result: CheckResult): void;
}

/** Evaluates the check files, and so `main.ts`, afresh, in a world that is then thrown away. */
export async function loadChecks(session: Session): Promise<Check[]> {
  const checks: Check[] = [];
  const check = (name: string, body: () => unknown) => {
    if (typeof name !== "string" || typeof body !== "function") {
      throw new TypeError("check needs a name and a function.");
    }
    checks.push({ name, body, stack: callStack() });
  };
  const modules = session.modules({ check });
  const { failure } = await session.inWorld({ anonymous: true }, async () => {
    for (const file of session.program.checks) await modules.import(file);
  });
  if (!failure) return checks;
  const inMain = failure.kind === "stuck" || failure.stack.some(({ file }) => file === MAIN);
  const advice =
    "This happened while the checks were importing main.ts. Put code that is meant for Run alone inside if (import.meta.main) { … }.";
  throw new FailureError({ ...failure, request: undefined, ...(inMain && { advice }) });
}

/** Runs one check's body in the current world, and throws unless all that it asserted held. */
export async function judge({ body, stack }: Check): Promise<void> {
  const asserted = tally();
  const refuse = (message: string) => new FailureError({ kind: "assertion", message, stack });
  try {
    await body();
    for (const pending of asserted.pending) await pending;
  } catch (error) {
    if (!asserted.failure) throw error;
  }
  if (asserted.failure) throw new FailureError(asserted.failure);
  if (asserted.count === 0) throw refuse("This check asserted nothing: no expect(…) was reached.");
  if (asserted.wanted !== undefined && asserted.wanted !== asserted.count) {
    throw refuse(`Expected ${asserted.wanted} assertions, but ${asserted.count} were made.`);
  }
}

export async function runChecks(session: Session, watcher: CheckWatcher): Promise<CheckReport> {
  const results: CheckResult[] = [];
  try {
    await session.link([MAIN, ...session.program.checks]);
    let checks = await loadChecks(session);
    const names = checks.map(({ name }) => name);
    watcher.onNames(names);
    for (const [index, name] of names.entries()) {
      if (index > 0) checks = await loadChecks(session);
      const ended = await session.inWorld(watcher, () => judge(checks[index]!));
      const result: CheckResult = { name, ...outcomeOf(ended) };
      if (result.failure)
        result.failure = pointAtRequest(result.failure, result, ended.seen.requests);
      results.push(result);
      watcher.onResult(result);
    }
    return { results };
  } catch (error) {
    return { failure: failureOf(error), results };
  }
}

/** Where the failure names no request, the likeliest: one that broke a rule, or else the last. */
function pointAtRequest(failure: Failure, { findings }: CheckResult, requests: unknown[]): Failure {
  const request = failure.request ?? findings[0]?.request ?? requests.length;
  return { ...failure, request: request || undefined };
}

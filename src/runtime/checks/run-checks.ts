import { failureOf, FailureError } from "../failure";
import type { GauntletBody, GauntletOptions, Schedule } from "../gauntlet/author-api";
import { type Plan, planOf } from "../gauntlet/plan";
import { type GauntletWatcher, QUICK_SCHEDULES, runGauntlet } from "../gauntlet/run-gauntlet";
import { callStack } from "../globals/stacks";
import { type CheckReport, type CheckResult, type Failure, MAIN } from "../program";
import { outcomeOf, type Session } from "../session";
import type { SourceLine } from "../../trace/events";
import { world } from "../world/current";
import { tally } from "./assertions";

export interface Check {
  name: string;
  body(schedule?: Schedule): unknown;
  stack: SourceLine[];
  /** Present for a gauntlet. */
  plan?: Plan;
}

export interface CheckWatcher extends GauntletWatcher {
  onNames(names: string[]): void;
  onResult(result: CheckResult): void;
}

/** Evaluates the check files, and so `main.ts`, afresh, in a world that is then thrown away. */
export async function loadChecks(session: Session): Promise<Check[]> {
  const checks: Check[] = [];
  const check = (name: string, body: () => unknown) => {
    if (typeof name !== "string" || typeof body !== "function") {
      throw new TypeError("A check or a gauntlet needs a name and a function.");
    }
    checks.push({ name, body, stack: callStack() });
  };
  const gauntlet = (name: string, body: GauntletBody, options?: GauntletOptions) => {
    check(name, body as Check["body"]);
    checks.at(-1)!.plan = planOf(body, options);
  };
  const modules = session.modules({ check, gauntlet });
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
export async function judge({ body, stack }: Check, schedule?: Schedule): Promise<void> {
  const asserted = tally();
  const refuse = (message: string) => new FailureError({ kind: "assertion", message, stack });
  try {
    await body(schedule);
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

/** Runs every check, and the start of each gauntlet; or else the gauntlets alone, in full. */
export async function runChecks(
  session: Session,
  watcher: CheckWatcher,
  which: "checks" | "gauntlets",
): Promise<CheckReport> {
  const results: CheckResult[] = [];
  try {
    await session.link([MAIN, ...session.program.checks]);
    const loaded = await loadChecks(session);
    const chosen = [...loaded.entries()].filter(([, { plan }]) => plan || which === "checks");
    watcher.onNames(chosen.map(([, { name }]) => name));
    for (const [index, check] of chosen) {
      const { name, plan } = check;
      const fresh = async () => (await loadChecks(session))[index]!;
      let result: CheckResult;
      if (plan) {
        const total = Math.min(plan.schedules, which === "checks" ? QUICK_SCHEDULES : Infinity);
        const load = async () => judge.bind(undefined, await fresh());
        result = await runGauntlet(session, { name, plan, total, load, watcher });
      } else {
        const unused = index === 0 ? check : await fresh();
        result = { name, ...outcomeOf(await session.inWorld(watcher, () => judge(unused))) };
      }
      if (result.failure)
        result.failure = pointAtRequest(result.failure, result, world.seen.requests);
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

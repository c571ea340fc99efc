import type * as FastCheck from "../libraries/fast-check";
import type { Failure } from "../program";
import type { Step } from "./plan";

/** One schedule, and the seed of the world that it is played in. */
export interface Trial {
  steps: Step[];
  seed: number;
}

export interface Search {
  troubles: Step[];
  /** How many schedules to try. A shorter search is the start of a longer one. */
  count: number;
  seed: number;
  attempt(trial: Trial): Promise<Failure | undefined>;
  onProgress(passed: number, shrinking: boolean): void;
}

/** Long enough to reach the later turns of a short task. */
const MOST_STEPS = 12;
const NORMAL: Step = {};

/** Tries schedules until one fails, and shrinks it. `last` is the shortest, or the last to pass. */
export async function search(
  fc: typeof FastCheck,
  { troubles, count, seed, attempt, onProgress }: Search,
): Promise<{ passed: number; last: Trial; failure?: Failure }> {
  // Troubles count from 1. All other numbers are normal replies, so a step shrinks to one of those.
  const step = fc.integer({ min: -Math.ceil(troubles.length * 0.6), max: troubles.length });
  const schedule = fc.array(fc.noBias(step), { maxLength: MOST_STEPS, size: "max" });
  const worldSeed = fc.noShrink(fc.noBias(fc.nat()));

  let passed = 0;
  let last: Trial = { steps: [], seed };
  let failure: Failure | undefined;
  const property = fc.asyncProperty(schedule, worldSeed, async (numbers, seed) => {
    const trial = { steps: numbers.map((n) => troubles[n - 1] ?? NORMAL), seed };
    const failed = await attempt(trial);
    if (failed || !failure) [last, failure] = [trial, failed];
    if (!failure) passed++;
    onProgress(passed, Boolean(failure));
    return !failed;
  });
  const examples = openingSchedules(troubles.length).map((numbers, at): [number[], number] => [
    numbers,
    seed + at,
  ]);
  const details = await fc.check(property, { numRuns: count, seed, examples });
  if (details.failed && !failure) throw details.errorInstance;
  return { passed, last, failure };
}

/** No trouble; then each trouble alone, at the first request and at the second. */
function openingSchedules(troubles: number): number[][] {
  const each = Array.from({ length: troubles }, (_, at) => at + 1);
  return [[], ...each.map((n) => [n]), ...each.map((n) => [0, n])];
}

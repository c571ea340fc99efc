import type * as FastCheck from "fast-check";
import type { Plan, Step } from "./plan";

/** One schedule, and the seed of the world that it is played in. */
export interface Trial {
  steps: Step[];
  seed: number;
}

export interface Search<Failed> {
  plan: Plan;
  /** How many schedules to try. A shorter search is the start of a longer one. */
  count: number;
  seed: number;
  /** Gives what went wrong, or nothing. */
  attempt(trial: Trial): Promise<Failed | undefined>;
  onProgress(passed: number, shrinking: boolean): void;
}

/** Long enough to reach the later turns of a short task. */
const MOST_STEPS = 12;
const NORMAL: Step = {};

/** Tries schedules until one fails, and gives the failure of the shortest that still does. */
export async function search<Failed>(
  fc: typeof FastCheck,
  { plan, count, seed, attempt, onProgress }: Search<Failed>,
): Promise<{ passed: number; failed?: Failed }> {
  const { troubles } = plan;
  // Troubles count from 1. All other numbers are normal replies, so a step shrinks to one of those.
  const step = fc.integer({ min: -Math.ceil(troubles.length * 0.6), max: troubles.length });
  const schedule = fc.array(fc.noBias(step), { maxLength: MOST_STEPS, size: "max" });
  const worldSeed = fc.noShrink(fc.noBias(fc.nat()));

  let passed = 0;
  let failed: Failed | undefined;
  const property = fc.asyncProperty(schedule, worldSeed, async (numbers, seed) => {
    const failure = await attempt({ steps: numbers.map((n) => troubles[n - 1] ?? NORMAL), seed });
    failed = failure ?? failed;
    if (!failed) passed++;
    onProgress(passed, Boolean(failed));
    return !failure;
  });
  const examples = openingSchedules(troubles.length).map((numbers, at): [number[], number] => [
    numbers,
    seed + at,
  ]);
  const details = await fc.check(property, { numRuns: count, seed, examples });
  if (details.failed && !failed) throw details.errorInstance;
  return { passed, failed };
}

/** No trouble; then each trouble alone, at the first request and at the second. */
function openingSchedules(troubles: number): number[][] {
  const each = Array.from({ length: troubles }, (_, at) => at + 1);
  return [[], ...each.map((n) => [n]), ...each.map((n) => [0, n])];
}

import type * as FastCheck from "../libraries/fast-check";
import type { Failure } from "../program";
import { isFatal, type Plan, type Step } from "./plan";

/** One schedule, and the seed of the world that it is played in. */
export interface Trial {
  steps: Step[];
  seed: number;
}

export interface Search {
  plan: Plan;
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
  { plan, count, seed, attempt, onProgress }: Search,
): Promise<{ passed: number; last: Trial; failure?: Failure }> {
  const deck = deckOf(plan.troubles);
  // Troubles count from 1. All other numbers are normal replies, so a step shrinks to one of those.
  const step = fc.integer({ min: -Math.ceil(deck.length / 2), max: deck.length });
  const schedule = fc.array(fc.noBias(step), { maxLength: MOST_STEPS, size: "max" });
  const worldSeed = fc.noShrink(fc.noBias(fc.nat()));

  let passed = 0;
  let last: Trial = { steps: [], seed };
  let failure: Failure | undefined;
  const property = fc.asyncProperty(schedule, worldSeed, async (numbers, seed) => {
    const trial = { steps: numbers.map((n) => deck[n - 1] ?? NORMAL), seed };
    const failed = await attempt(trial);
    if (failed || !failure) [last, failure] = [trial, failed];
    if (!failure) passed++;
    onProgress(passed, Boolean(failure));
    return !failed;
  });
  const examples = openingSchedules(plan).map((numbers, at): [number[], number] => [
    numbers,
    seed + at,
  ]);
  const details = await fc.check(property, { numRuns: count, seed, examples });
  if (details.failed && !failure) throw details.errorInstance;
  return { passed, last, failure };
}

/**
 * The troubles, then more copies of some. A fatal one ends what a schedule can show, so those are
 * rare; a behaviour often does not fit the turn that it meets, so those are common.
 */
function deckOf(troubles: Step[]): Step[] {
  const curable = troubles.filter((step) => !isFatal(step));
  const behaviours = curable.filter(({ behaviour }) => behaviour);
  return [troubles, curable, curable, behaviours, behaviours].flat();
}

/** No trouble; each trouble alone, at the first request and at the second; then each in a row. */
function openingSchedules({ troubles, inARow }: Plan): number[][] {
  const each = troubles.map((_, at) => at + 1);
  const rows = each.map((n) => Array<number>(inARow).fill(n));
  return [[], ...each.map((n) => [n]), ...each.map((n) => [0, n]), ...rows];
}

import { brokenRule } from "../checks/follow-rules";
import { FailureError } from "../failure";
import { callStack } from "../globals/stacks";
import type { CheckResult } from "../program";
import { outcomeOf, type Session } from "../session";
import { world } from "../world/current";
import type { WorldOptions } from "../world/world";
import type { Schedule } from "./author-api";
import { Meddler } from "./meddler";
import { type GauntletProgress, withSchedule } from "./outcome";
import type { Plan } from "./plan";
import { search, type Trial } from "./search";
import { sentenceOf } from "./sentence";

/** How many of a gauntlet's schedules an ordinary Check tries. */
export const QUICK_SCHEDULES = 60;
const PROGRESS_EVERY = 10;

export interface GauntletWatcher extends Pick<WorldOptions, "onEvent" | "onFailure"> {
  onProgress(progress: GauntletProgress): void;
  /** Told what the present run has met, as the code in it may never yield again. */
  onSchedule(schedule: string): void;
}

export interface GauntletRun {
  name: string;
  plan: Plan;
  total: number;
  /** Loads fresh modules, and gives the way to run and judge their gauntlet's body. */
  load(): Promise<(schedule: Schedule) => Promise<void>>;
  /** Gets the events of one run: of the shortest schedule that fails, or else of the last. */
  watcher: GauntletWatcher;
}

export async function runGauntlet(session: Session, run: GauntletRun): Promise<CheckResult> {
  const { name, plan, total, watcher } = run;

  async function play({ steps, seed }: Trial, options: Partial<WorldOptions>) {
    const body = await run.load();
    const meddler = new Meddler(plan, steps, {
      onTrouble: () => watcher.onSchedule(sentenceOf(meddler.encounters)),
      failRun: (message) => world.fail({ kind: "limit", message, stack: callStack() }),
    });
    watcher.onSchedule(sentenceOf([]));
    const ended = await session.inWorld({ ...options, seed, meddler }, async () => {
      // A broken rule is the cause of whatever else went wrong, and says more.
      await body(meddler.schedule).finally(() => {
        const failure = brokenRule(plan.rules);
        if (failure) throw new FailureError(failure);
      });
    });
    return { ended, schedule: sentenceOf(meddler.encounters) };
  }

  const fc = await session.libraries.bundle<typeof import("../libraries/fast-check")>("fast-check");
  const { passed, last, failure } = await search(fc, {
    plan,
    count: total,
    seed: session.seed,
    attempt: async (trial) => (await play(trial, { anonymous: true })).ended.failure,
    onProgress(passed, shrinking) {
      if (shrinking || passed % PROGRESS_EVERY === 0)
        watcher.onProgress({ name, passed, total, shrinking });
    },
  });

  // Once more, with the source lines that the search left out.
  const { ended, schedule } = await play(last, watcher);
  const result = { name, ...outcomeOf(ended), gauntlet: { passed, total } };
  const cause = ended.failure ?? failure;
  if (!cause) return result;
  return {
    ...result,
    failure: withSchedule(schedule, cause),
    gauntlet: { passed, total, broken: { schedule, message: cause.message } },
  };
}

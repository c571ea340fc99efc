import { failureOf } from "./failure";
import { keepDisk } from "./modules/node/files";
import { MAIN, type RunResult } from "./program";
import { outcomeOf, type Session } from "./session";
import { world } from "./world/current";
import { runMain } from "./world/run-main";
import type { WorldOptions } from "./world/world";

/** What the Run button does: the setup, then `main.ts`, in one world. */
export async function run(session: Session, options: Partial<WorldOptions>): Promise<RunResult> {
  const { entry = MAIN, setup, input, disk } = session.program;
  try {
    await session.link([entry, ...setup]);
  } catch (error) {
    return { exitCode: 1, failure: failureOf(error), endedAt: 0, findings: [] };
  }
  const { live } = options;
  let exitCode = 0;
  const ended = await session.inWorld(options, async () => {
    const modules = session.modules();
    world.input.queue(input);
    if (live) world.record({ type: "real-time", startDate: world.clock.startDate });
    Object.assign(world.env, live?.env);
    if (disk) keepDisk(disk);
    for (const file of setup) await modules.import(file);
    // A setup may have named a model that only the simulator has.
    Object.assign(world.env, live?.env);
    exitCode = await runMain(world, session.host, () => modules.runMain(entry));
  });
  const unplayed = live && ended.apis.hasScript && ended.trace.some(({ type }) => type === "live");
  return {
    exitCode: ended.failure ? 1 : exitCode,
    ...outcomeOf(ended),
    ...(unplayed && { unplayedScript: true }),
  };
}

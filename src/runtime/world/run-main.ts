import { HALT } from "../failure";
import type { Host } from "../host";
import type { RunningMain, World } from "./world";

/**
 * Runs a program's top-level code as a process would, and gives its exit code. It ends when it has
 * nothing left to wait for, exits, is interrupted, or asks for input that has ended.
 */
export function runMain(
  world: World,
  host: Host,
  evaluate: () => Promise<unknown>,
): Promise<number> {
  if (world.main) throw new Error("main.ts is already running: await sim.runMain() first.");
  const cancelTimers = world.clock.mark();
  return new Promise((resolve, reject) => {
    const end = (settle: () => void) => {
      if (world.main !== main) return;
      world.main = world.exitCode = undefined;
      cancelTimers();
      world.openRequests.clear();
      world.input.readers.clear();
      world.input.abandoned = false;
      world.events.removeAllListeners();
      // Its `catch` and `finally` blocks still unwind; until the next task they can do nothing.
      world.halted = true;
      world.holds.length = 0;
      const unwound = host.rejectionsReported();
      world.holds.push({
        work: unwound,
        release() {
          world.halted = Boolean(world.failure);
          settle();
        },
      });
    };
    let exiting = false;
    const main: RunningMain = {
      evaluated: false,
      exit(code) {
        try {
          if (!exiting) {
            exiting = true;
            world.events.emit("exit", code);
          }
        } finally {
          end(() => resolve(code));
        }
      },
    };
    world.main = main;
    evaluate().then(
      () => (main.evaluated = true),
      (error) => error !== HALT && end(() => reject(error)),
    );
  });
}

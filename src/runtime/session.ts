import { findFaults } from "../rules/find-faults";
import { createExpect } from "./checks/assertions";
import { createSim } from "./checks/sim";
import type { Expect } from "./course-api";
import type { Host } from "./host";
import type { Libraries } from "./modules/libraries";
import { Linker } from "./modules/linker";
import { Registry } from "./modules/registry";
import { MAIN, type Program } from "./program";
import { world } from "./world/current";
import { drive } from "./world/drive";
import { runMain } from "./world/run-main";
import { World, type WorldOptions } from "./world/world";

/** One program, compiled once, and the means to run its modules in any number of worlds. */
export class Session {
  readonly linker: Linker;
  /** Present once a file that imports it has been linked. */
  expect?: Expect;

  constructor(
    readonly program: Program,
    readonly seed: number,
    readonly host: Host,
    readonly libraries: Libraries,
  ) {
    this.linker = new Linker(program, libraries);
  }

  /** Compiles these files and loads their libraries. None of the program's code runs. */
  async link(files: string[]): Promise<void> {
    for (const file of files) await this.linker.link(file);
    if (!this.linker.usesFromApi("expect")) return;
    const { expect } = await this.libraries.bundle<typeof import("./libraries/expect")>("expect");
    this.expect ??= createExpect(expect);
  }

  /** Fresh modules. `registrars` are the functions of `harness-school` that only checks have. */
  modules(registrars: object = {}): Registry {
    const sim = createSim(() => {
      const linked = world.hold(this.link([MAIN]));
      return runMain(world, this.host, () => linked.then(() => registry.runMain()));
    });
    const registry: Registry = new Registry(this.linker, {
      api: { sim, expect: this.expect, ...registrars },
      hold: (work) => world.hold(work),
      // Imported, a program that exits or reads input to its end must not end its importer too.
      importMain: (evaluate) =>
        world.main
          ? evaluate()
          : runMain(world, this.host, () => evaluate().then(() => world.main?.exit(0))),
    });
    return registry;
  }

  /** Runs `task` in a fresh world, and gives that world once it has ended. */
  async inWorld(options: Partial<WorldOptions>, task: () => unknown): Promise<World> {
    const fresh = new World({ seed: this.seed, models: this.program.models, ...options });
    await drive(fresh, this.host, task);
    return fresh;
  }
}

/** What runs and checks both report of an ended world. */
export function outcomeOf({ failure, clock, trace }: World) {
  return { ...(failure && { failure }), endedAt: clock.now, findings: findFaults(trace) };
}

import type { Network } from "../sim/network/network";
import type { ModelApis } from "../sim/providers/model-apis";
import { networkControls } from "./checks/sim";
import type { Host } from "./host";
import { Libraries } from "./modules/libraries";
import { Linker } from "./modules/linker";
import { Registry } from "./modules/registry";
import type { Program } from "./program";
import { enter } from "./world/current";
import { World } from "./world/world";

/** Runs a program's setup files here and now, with no sandbox, against a network on real time. */
export async function runRealTimeSetup(
  program: Program,
  target: { network: Network; apis: ModelApis },
  loadLibrary: Host["loadLibrary"],
): Promise<void> {
  // Only the `node:` modules use this world; globals stay the host's own.
  enter(new World({ seed: 0 }));
  const startedAt = Date.now();
  const sim = new Proxy(
    networkControls(() => target),
    {
      get(controls, name: string) {
        if (name === "now") return Date.now() - startedAt;
        if (name in controls) return Reflect.get(controls, name);
        const offered = ["now", ...Object.keys(controls)].join(", ");
        throw new Error(
          `sim.${name} needs a program in a sandbox. A server's setup has: ${offered}.`,
        );
      },
    },
  );
  const linker = new Linker(program, new Libraries({ loadLibrary }));
  const modules = new Registry(linker, { api: { sim }, hold: (work) => work });
  for (const file of program.setup) {
    await linker.link(file);
    await modules.import(file);
  }
}

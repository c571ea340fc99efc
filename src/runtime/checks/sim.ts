import { findFaults } from "../../rules/find-faults";
import type { Network } from "../../sim/network/network";
import type { ModelApis } from "../../sim/providers/model-apis";
import type { NetworkControls, Sim } from "../course-api";
import { callSite } from "../globals/stacks";
import { addFiles } from "../modules/node/files";
import { world } from "../world/current";

export function networkControls(
  current: () => { network: Network; apis: ModelApis },
): NetworkControls {
  return {
    fail: (match, ...faults) => current().network.fail(match, ...faults),
    delay: (match, ms) => current().network.delay(match, ms),
    limit: (match, limit) => current().network.limit(match, limit),
    route: (pattern, handler) => current().network.route(pattern, handler),
    model: {
      reply: (...turns) => current().apis.reply(...turns),
      get calls() {
        return current().apis.calls;
      },
    },
  };
}

function argumentsText(args: unknown[]): string {
  try {
    return JSON.stringify(args);
  } catch {
    return JSON.stringify(args.map(String));
  }
}

/** The `sim` of `harness-school`. It acts on whichever world is current. */
export function createSim(runMain: Sim["runMain"]): Sim {
  return {
    ...networkControls(() => world),
    get now() {
      return world.clock.now;
    },
    get requests() {
      return world.seen.requests;
    },
    get output() {
      return world.seen.output;
    },
    get findings() {
      return findFaults(world.trace);
    },
    tool: (name, fn) =>
      new Proxy(fn, {
        apply(target, self, args) {
          world.spend("effects");
          const source = callSite();
          const detail = argumentsText(args);
          world.spend("sentCharacters", detail.length);
          world.record({ type: "effect", kind: "tool", name, detail, ...(source && { source }) });
          return Reflect.apply(target, self, args);
        },
      }),
    input(...lines) {
      world.input.queue(lines);
      world.input.ended = true;
    },
    interrupt(atMs = world.clock.now) {
      const press = () => {
        world.pendingInterrupts--;
        world.interrupt();
      };
      world.pendingInterrupts++;
      world.schedule(Math.max(0, atMs - world.clock.now), press, false);
    },
    env(variables) {
      for (const [name, value] of Object.entries(variables)) {
        if (value === undefined) delete world.env[name];
        else world.env[name] = String(value);
      }
    },
    files: addFiles,
    runMain,
  };
}

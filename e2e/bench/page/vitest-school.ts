// `harness-school` for Vitest: the same simulator and virtual clock, under Vitest's own runner.
import { setImmediate } from "node:timers";
import { expect, test, vi } from "vitest";
import { toFollowRules } from "../../../src/runtime/checks/follow-rules";
import { createSim } from "../../../src/runtime/checks/sim";
import { fetch } from "../../../src/runtime/globals/fetch";
import { timers } from "../../../src/runtime/globals/timers";
import { timerPromises } from "../../../src/runtime/modules/node/timers";
import { drive } from "../../../src/runtime/world/drive";
import { World } from "../../../src/runtime/world/world";

const unused = () => Promise.reject(new Error("These checks were not expected to need this."));
const host = { nextTask: setImmediate, rejectionsReported: async () => {}, loadLibrary: unused };

expect.extend({ toFollowRules });
export { expect };
export const sim = createSim(unused);
/** This module also stands in for `node:timers/promises`. */
export const { setTimeout } = timerPromises;

export function check(name: string, body: () => unknown): void {
  test(name, async () => {
    const world = new World({ seed: 1 });
    Object.assign(process.env, world.env);
    for (const [name, value] of Object.entries({ ...timers, fetch })) vi.stubGlobal(name, value);
    await drive(world, host, body);
    vi.unstubAllGlobals();
    expect(world.failure).toBeUndefined();
  });
}

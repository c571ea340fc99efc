import fc from "fast-check";
import { expect, test } from "vitest";
import { VirtualClock } from "./virtual-clock";

test("timers fire once each, on time and in order, unless cancelled", () => {
  const plan = fc.record({ ms: fc.nat(20), cancelled: fc.boolean(), keepsAlive: fc.boolean() });
  const property = fc.property(fc.array(plan, { maxLength: 60, size: "max" }), (plans) => {
    const clock = new VirtualClock();
    const fired = [];
    const timers = plans.map(({ ms, keepsAlive }, i) =>
      clock.schedule(ms, () => fired.push([clock.now, i]), keepsAlive),
    );
    timers.forEach((timer, i) => plans[i].cancelled && clock.cancel(timer));
    expect(clock.keepsAlive).toBe(plans.some((p) => p.keepsAlive && !p.cancelled));

    while (clock.nextDueAt !== undefined) clock.fireNext();
    const kept = plans.flatMap(({ ms, cancelled }, i) => (cancelled ? [] : [[ms, i]]));
    expect(fired).toEqual(kept.toSorted(([a], [b]) => a - b));
    expect(clock.keepsAlive).toBe(false);
  });
  fc.assert(property, { seed: 1 });
});

test("a chain of timers ends at the sum of its waits", () => {
  const property = fc.property(fc.array(fc.nat(2 ** 31)), (waits) => {
    const clock = new VirtualClock();
    const next = (i) => i < waits.length && clock.schedule(waits[i], () => next(i + 1));
    next(0);
    while (clock.keepsAlive) clock.fireNext();
    expect(clock.now).toBe(waits.reduce((sum, ms) => sum + ms, 0));
  });
  fc.assert(property, { seed: 1 });
});

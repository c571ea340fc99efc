import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Door, FREE_GUESSES, LONGEST_WAIT_MS, TURN_MS } from "./door";

const CODE = "plum-otter-lamp";
let door: Door;

beforeEach(() => {
  vi.useFakeTimers();
  door = new Door(CODE);
});
afterEach(() => vi.useRealTimers());

/** The verdict shows once it has come. */
function knock(code, address = "a", connection = {}) {
  const visit = { verdict: "waiting" };
  void door.judge(code, address, connection).then((verdict) => (visit.verdict = verdict));
  return visit;
}
const guesses = (amount, from = 0) =>
  Array.from({ length: amount }, (_, i) => knock(`${from + i}`));
const judged = (visits) => visits.filter(({ verdict }) => verdict === "wrong").length;
const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

test.each(["", "plum", `${CODE} `, CODE.toUpperCase()])("%j is wrong", async (code) => {
  expect(await door.judge(code, "a", {})).toBe("wrong");
});

test("guesses made at once are judged no faster than guesses made in turn", async () => {
  const visits = [];
  for (let second = 0; second < 60; second++) {
    visits.push(...guesses(200, visits.length));
    await pass(TURN_MS);
  }
  expect(judged(visits)).toBe(FREE_GUESSES + 60);
});

test("the right code waits its turn too, so that speed does not give it away", async () => {
  guesses(FREE_GUESSES);
  const right = knock(CODE);
  await pass(TURN_MS - 1);
  expect(right.verdict).toBe("waiting");
  await pass(1);
  expect(right.verdict).toBe("right");
});

test("a burst of guesses holds a class at that address up by one turn, and nobody else", async () => {
  const known = {};
  knock(CODE, "a", known);
  const burst = guesses(300);
  const others = [knock(CODE, "b"), knock(CODE, "a", known)];
  const classmates = Array.from({ length: 30 }, () => knock(CODE));
  await pass();
  expect(others).toEqual([{ verdict: "right" }, { verdict: "right" }]);
  await pass(TURN_MS);
  expect(classmates).toEqual(Array(30).fill({ verdict: "right" }));
  await pass(LONGEST_WAIT_MS);
  expect(new Set(burst.map(({ verdict }) => verdict))).toEqual(new Set(["wrong", "unjudged"]));
});

test("a program that loops on one mistyped code holds nobody up", async () => {
  const loop = Array.from({ length: 500 }, () => knock("plum-oter-lamp"));
  const right = knock(CODE);
  await pass();
  expect([judged(loop), right.verdict]).toEqual([500, "right"]);
});

test("a connection that has shown the code gets one guess without waiting, not many", async () => {
  const shared = {};
  knock(CODE, "a", shared);
  guesses(FREE_GUESSES);
  const visits = ["x", "y", "z"].map((code) => knock(code, "a", shared));
  await pass();
  expect(judged(visits)).toBe(1);
});

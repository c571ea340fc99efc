import { failureOf, HALT } from "../failure";
import type { Host } from "../host";
import type { Failure, Typed } from "../program";
import { enter } from "./current";
import type { InputReader } from "./input";
import type { World } from "./world";

/**
 * Runs `task` in `world` until it settles or the world fails, then ends the world. Work that is
 * still pending is abandoned, not rejected: a rejection would wake retries in the next world.
 */
export async function drive(world: World, host: Host, task: () => unknown): Promise<void> {
  enter(world);
  let done = false;
  (async () => task())().then(
    () => (done = true),
    (error) => error !== HALT && world.fail(failureOf(error)),
  );
  const nextTask = (resolve: () => void) => host.nextTask(resolve);
  for (;;) {
    await new Promise<void>(nextTask);
    if (world.failure || done) break;
    try {
      const waiting = step(world, host);
      if (waiting) await waiting;
    } catch (error) {
      world.uncaught(error, "uncaughtException");
    }
  }
  await host.rejectionsReported();
  world.halted = true;
}

/** Does the one thing that comes next, now that the program has nothing left to do itself. */
function step(world: World, host: Host): Promise<void> | void {
  const { clock, input, main } = world;
  clock.advanceTo(clock.exact);
  const hold = world.holds.shift();
  if (hold) return hold.work.then(hold.release);

  const { live } = world.options;
  const arrival = live?.takeArrival();
  if (arrival) return arrival();

  const dueAt = clock.nextDueAt;
  if (dueAt !== undefined && dueAt <= clock.now) return clock.fireNext();

  const reader =
    input.readerThatIs("asking") ??
    (clock.keepsAlive || live?.awaitsReply ? undefined : input.readerThatIs("listening"));
  if (reader) return feed(world, reader);

  if (input.abandoned && main) return main.exit(world.exitCode ?? 0);
  const finished = main?.evaluated && !clock.keepsAlive && world.openRequests.size === 0;
  if (live?.awaitsReply || (dueAt !== undefined && !finished)) return passTime(world);

  // A rejection that nothing handled is a better reason to end than any below.
  return host.rejectionsReported().then(() => {
    if (clock.keepsAlive || world.failure) return;
    // A request that time has moved on from was given up, as by `Promise.race`.
    const hung = [...world.openRequests].findLast(([, at]) => !main?.evaluated || at === clock.now);
    if (main?.evaluated && !hung) main.exit(world.exitCode ?? 0);
    else world.fail(stuck(world, hung?.[0]));
  });
}

function passTime({ clock, options }: World): Promise<void> | void {
  return options.live ? options.live.rest() : clock.fireNext();
}

function feed(world: World, reader: InputReader): Promise<void> | void {
  const { input, options } = world;
  const line = input.take();
  if (line !== undefined) {
    world.record({ type: "input", text: line });
    reader.line(line);
  } else if (!input.ended && world.pendingInterrupts > 0 && world.clock.nextDueAt !== undefined) {
    return passTime(world);
  } else if (input.ended || !options.readLine) {
    input.ended = true;
    reader.end();
  } else {
    const take = (typed: Typed) => {
      if (typed === "interrupt") world.interrupt();
      else if (typed === "end") input.ended = true;
      else input.queue([typed.line]);
    };
    return options.live?.read(options.readLine, take) ?? options.readLine().then(take);
  }
}

function stuck(world: World, request?: number): Failure {
  if (request !== undefined) {
    const answered = world.seen.requests[request - 1]?.status;
    return {
      kind: "stuck",
      message: `The program would wait for ever: request ${request} ${answered ? "stalled in mid-reply" : "got no answer"}, and no timeout ends it.`,
      stack: world.sourceOf(request),
      request,
    };
  }
  const message = world.input.abandoned
    ? "The program asked for another line after the input had ended, and never returned."
    : "The program would wait for ever: it awaits a promise that never settles, with no timer or request left that could settle it.";
  return { kind: "stuck", message, stack: [] };
}

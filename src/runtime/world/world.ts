import EventEmitter from "events";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { defaultModels } from "../../sim/catalog/catalog";
import { Network } from "../../sim/network/network";
import type { Clock } from "../../sim/network/receiver";
import { ModelApis } from "../../sim/providers/model-apis";
import { type Happening, PRACTICE_KEY, type SourceLine, type Trace } from "../../trace/events";
import { TextPacker } from "../../trace/packed-text";
import { failureOf, HALT } from "../failure";
import type { Meddler } from "../gauntlet/meddler";
import { callStack } from "../globals/stacks";
import type { Watcher } from "../host";
import { type Limit, limitMessage, LIMITS } from "../limits";
import type { LiveRun } from "../live/live-run";
import type { Failure } from "../program";
import { Input } from "./input";
import { Seen } from "./seen";
import { type Timer, VirtualClock } from "./virtual-clock";

export interface WorldOptions extends Watcher {
  seed: number;
  models?: unknown;
  /** Leaves source lines out of the trace, which makes many quick runs quicker. */
  anonymous?: boolean;
  /** Plays a gauntlet's schedule. */
  meddler?: Meddler;
  /** Puts the world on real time, and sends its model calls out. */
  live?: LiveRun;
  /** Told the moment that the world fails, since the code in it may never yield again. */
  onFailure?(failure: Failure): void;
  /** Told when the code of a failed world plainly never will. */
  onRunaway?(): void;
}

/** Code that is refused this often is catching the refusal in a loop. */
const MOST_REFUSALS = 100_000;

export function seededRandom(seed: number): () => number {
  // Neighbouring seeds give alike first numbers unless their bits are spread first.
  const generator = xoroshiro128plus(Math.imul(seed + 1, 0x9e3779b1));
  for (let i = 0; i < 8; i++) generator.next();
  return () => uniformFloat64(generator);
}

/** Everything that one run or one check can touch. `drive` makes its time pass. */
export class World {
  readonly clock: VirtualClock;
  readonly trace: Trace = [];
  readonly seen = new Seen(() => this.clock.now);
  readonly input = new Input();
  readonly bodies = new TextPacker();
  /** What `process.on` listens to. */
  readonly events = new EventEmitter();
  /** Open requests, each with the time of its last progress. */
  readonly openRequests = new Map<number, number>();
  /** Native promises that must settle, in this order, before time may pass. */
  readonly holds: { work: Promise<unknown>; release(): void }[] = [];
  readonly env: Record<string, string | undefined> = {
    ANTHROPIC_API_KEY: PRACTICE_KEY,
    OPENAI_API_KEY: PRACTICE_KEY,
    LLM_API_KEY: PRACTICE_KEY,
    HARNESS_MODEL: defaultModels.anthropic,
    LLM_MODEL: defaultModels.openai,
    LLM_BASE_URL: "https://api.openai.com/v1",
  };
  readonly random: () => number;
  readonly apis: ModelApis;
  readonly network: Network;
  /** `main.ts`, while it runs. */
  main?: RunningMain;
  exitCode?: number;
  pendingInterrupts = 0;
  failure?: Failure;
  /** While set, code that still runs is left over from an ended program, and has no effect. */
  halted = false;
  #used: Partial<Record<Limit, number>> = {};
  #refusals = 0;
  #parts = new Map<() => unknown, unknown>();

  constructor(readonly options: WorldOptions) {
    const { models, meddler, live } = options;
    this.clock = live?.clock ?? new VirtualClock();
    this.random = seededRandom(options.seed);
    // The network draws from its own sequence, so that the program's draws do not move its ids.
    const clock: Clock = {
      now: () => this.clock.startDate + this.clock.now,
      random: seededRandom(~options.seed),
      after: (ms, callback) => {
        const timer = this.schedule(ms, callback);
        return () => this.clock.cancel(timer);
      },
    };
    this.apis = new ModelApis(clock, { models, interfere: meddler?.answer.bind(meddler) });
    this.network = new Network({
      clock,
      service: (vendor) => this.apis.service(vendor),
      faultFor: meddler?.faultFor.bind(meddler),
      outletFor: live?.outletFor.bind(live),
      onHandlerError: (error) => this.#handlerThrew(error),
    });
  }

  /** This world's own instance of some state, made on first use. */
  part<T>(create: () => T): T {
    if (!this.#parts.has(create)) this.#parts.set(create, create());
    return this.#parts.get(create) as T;
  }

  record(happening: Happening): void {
    if (this.halted) return;
    const event = happening as Trace[number];
    event.at = this.clock.now;
    this.trace.push(event);
    this.seen.add(event);
    this.options.onEvent?.(event);
  }

  /** The line that made a request, as a failure's stack. */
  sourceOf(request: number): SourceLine[] {
    const sent = this.trace.find((event) => event.type === "request" && event.request === request);
    return sent?.type === "request" && sent.source ? [sent.source] : [];
  }

  /** Counts against a limit and gives the total. Past it the world fails, whoever catches what. */
  spend(limit: Limit, amount = 1): number {
    if (this.failure && ++this.#refusals === MOST_REFUSALS) this.options.onRunaway?.();
    if (this.halted) throw HALT;
    const used = (this.#used[limit] = (this.#used[limit] ?? 0) + amount);
    if (used <= LIMITS[limit]) return used;
    this.fail({ kind: "limit", message: limitMessage(limit), stack: callStack() });
    throw HALT;
  }

  schedule(ms: number, callback: () => void, keepsAlive = true): Timer {
    this.spend("timers");
    return this.clock.schedule(ms, callback, keepsAlive);
  }

  /** Makes work that settles on a real task take no virtual time, and settle in call order. */
  hold<T>(work: Promise<T>): Promise<T> {
    const settled = work.catch(() => {});
    return new Promise((resolve) =>
      this.holds.push({ work: settled, release: () => resolve(work) }),
    );
  }

  print(stream: "stdout" | "stderr", text: string): void {
    if (text === "") return;
    this.spend("printedCharacters", text.length);
    this.spend("printedLines", Math.max(1, text.split("\n").length - 1));
    this.record({ type: "output", stream, text });
  }

  fail(failure: Failure): void {
    if (this.failure) return;
    this.failure = failure;
    this.halted = true;
    this.options.onFailure?.(failure);
  }

  /** An exception or a rejection that no code handled. */
  uncaught(error: unknown, how: "uncaughtException" | "unhandledRejection"): void {
    if (error === HALT || this.halted) return;
    try {
      if (this.events.emit(how, error) || this.events.emit("uncaughtException", error)) return;
    } catch (thrown) {
      if (thrown === HALT) return;
      error = thrown;
    }
    const failure = failureOf(error);
    const unawaited = how === "unhandledRejection" && failure.kind === "error";
    const note = unawaited ? "\nThis is an unhandled rejection: nothing awaited the promise." : "";
    this.fail({ ...failure, message: failure.message + note });
  }

  /** Presses Ctrl-C. */
  interrupt(): void {
    this.record({ type: "signal", name: "SIGINT" });
    if ([...this.input.readers].some((reader) => reader.interrupt())) return;
    if (!this.events.emit("SIGINT", "SIGINT")) this.exit(130);
  }

  /** Ends `main.ts` at once. */
  exit(code: number): never {
    if (this.halted) throw HALT;
    if (this.main) {
      this.main.exit(code);
    } else {
      const message = `The program exited with code ${code} before the check was over.`;
      this.fail({ kind: "error", message, stack: callStack() });
    }
    throw HALT;
  }

  /** A server's own bug is a 500 to its client, but an assertion made there is a verdict. */
  #handlerThrew(error: unknown): void {
    if (error === HALT || this.halted) return;
    const failure = failureOf(error);
    if (failure.kind === "assertion") return this.fail(failure);
    const [place] = failure.stack;
    const where = place ? ` at ${place.file}:${place.line}` : "";
    this.print(
      "stderr",
      `A simulated endpoint threw${where}, so it answers 500. ${failure.message}\n`,
    );
  }
}

export interface RunningMain {
  /** Its top-level code has run to the end. */
  evaluated: boolean;
  exit(code: number): void;
}

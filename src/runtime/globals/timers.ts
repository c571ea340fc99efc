import type { SourceLine } from "../../trace/events";
import { LIMITS } from "../limits";
import { world } from "../world/current";
import type { Timer } from "../world/virtual-clock";
import type { World } from "../world/world";
import { blame, callSite } from "./stacks";

type Kind = "timeout" | "interval" | "signal";
type Callback = (...args: unknown[]) => void;

/** Enough for a timeout and a wait with every request. Later timers run, but are not traced. */
const MOST_TRACED = 2 * LIMITS.requests;
export const LONGEST_DELAY = 2 ** 31 - 1;

const createState = () => ({ traced: 0, byId: new Map<number, Timeout>() });

/** What `setTimeout` returns: Node's object, which also serves as a number. */
class Timeout {
  #world: World = world;
  #timer: Timer;
  #traceId?: number;
  #cleared = false;
  readonly #id: number;
  readonly #source?: SourceLine;
  readonly #kind: Kind;
  readonly #ms: number;
  readonly #callback: (source?: SourceLine) => void;

  constructor(kind: Kind, ms: number, callback: (source?: SourceLine) => void) {
    this.#kind = kind;
    this.#ms = ms;
    this.#callback = callback;
    if (this.#isTraced()) this.#source = callSite();
    this.#timer = this.#start(kind !== "signal");
    this.#id = this.#timer.id;
  }

  ref(): this {
    this.#world.clock.setKeepsAlive(this.#timer, true);
    return this;
  }

  unref(): this {
    this.#world.clock.setKeepsAlive(this.#timer, false);
    return this;
  }

  hasRef(): boolean {
    return this.#timer.keepsAlive;
  }

  refresh(): this {
    if (this.#cleared) return this;
    this.#stop();
    this.#timer = this.#start(this.#timer.keepsAlive);
    return this;
  }

  close(): this {
    this.#cleared = true;
    this.#stop();
    return this;
  }

  [Symbol.toPrimitive](): number {
    this.#world.part(createState).byId.set(this.#id, this);
    return this.#id;
  }

  #isTraced(): boolean {
    return this.#ms >= 1 && this.#world.part(createState).traced < MOST_TRACED;
  }

  #start(keepsAlive: boolean): Timer {
    const timer = this.#world.schedule(this.#ms, () => this.#fire(), keepsAlive);
    this.#traceId = this.#isTraced() ? ++this.#world.part(createState).traced : undefined;
    if (this.#traceId) {
      const traced = { timer: this.#traceId, kind: this.#kind, ms: this.#ms };
      this.#world.record({
        type: "timer",
        ...traced,
        ...(this.#source && { source: this.#source }),
      });
    }
    return timer;
  }

  #fire(): void {
    this.#traceEnd("fired");
    const fired = this.#timer;
    try {
      this.#callback(this.#source);
    } finally {
      const repeats = this.#kind === "interval" && !this.#cleared && this.#timer === fired;
      if (repeats) this.#timer = this.#start(fired.keepsAlive);
    }
  }

  #stop(): void {
    if (this.#timer.callback) this.#traceEnd("cleared");
    this.#world.clock.cancel(this.#timer);
  }

  #traceEnd(how: "fired" | "cleared"): void {
    if (this.#traceId) this.#world.record({ type: "timer-end", timer: this.#traceId, how });
  }
}

function start(kind: Kind, callback: Callback, delay: unknown, args: unknown[]): Timeout {
  if (typeof callback !== "function") {
    throw new TypeError('The "callback" argument must be of type function.');
  }
  // As in Node and browsers, NaN and overflowing delays fire at once: a real bug worth meeting.
  const ms = Number(delay);
  const least = kind === "interval" ? 1 : 0;
  return new Timeout(kind, ms >= 1 && ms <= LONGEST_DELAY ? Math.trunc(ms) : least, () =>
    callback(...args),
  );
}

function clear(handle: unknown): void {
  if (handle instanceof Timeout) handle.close();
  else world.part(createState).byId.get(Number(handle))?.close();
}

export const timers = {
  setTimeout: (callback: Callback, ms?: number, ...args: unknown[]) =>
    start("timeout", callback, ms, args),
  setInterval: (callback: Callback, ms?: number, ...args: unknown[]) =>
    start("interval", callback, ms, args),
  setImmediate: (callback: Callback, ...args: unknown[]) => start("timeout", callback, 0, args),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};

/** Puts `AbortSignal.timeout` on virtual time, and gives aborts Node's wording in every engine. */
export function installAborts(): void {
  const { abort } = AbortController.prototype;
  AbortController.prototype.abort = function (reason?: unknown) {
    abort.call(
      this,
      reason === undefined ? new DOMException("This operation was aborted", "AbortError") : reason,
    );
  };
  AbortSignal.timeout = (ms) => {
    if (typeof ms !== "number" || !(ms >= 0 && ms < 2 ** 32)) {
      throw new RangeError(`AbortSignal.timeout needs milliseconds, 0 or more; got ${ms}.`);
    }
    const controller = new AbortController();
    new Timeout("signal", Math.trunc(ms), (source) => {
      const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
      controller.abort(blame(reason, source));
    });
    return controller.signal;
  };
}

import type { Failure } from "../runtime/program";

const TICK_MS = 250;
export const SILENT_SECONDS = 5;
export const BUSY_SECONDS = 30;

const failure = (message: string): Failure => ({ kind: "watchdog", message, stack: [] });

export const OUT_OF_MEMORY = failure(
  "The program ran out of memory. Look for a list or a string that grows without end.",
);
export const SILENT = failure(
  `The program was stopped after ${SILENT_SECONDS} seconds without a pause. Look for an endless loop, or one that fills memory.`,
);
const BUSY = failure(
  `The program was stopped after ${BUSY_SECONDS} seconds of work. Look for an endless loop.`,
);

/**
 * Catches what counted limits cannot. It counts its own ticks, not the time, so a hidden tab or a
 * sleeping laptop does not use up a program's allowance.
 */
export class Watchdog {
  /** Counted from the first sign of life: a slow machine may take a while to start a worker. */
  #silentTicks = -Infinity;
  #busyTicks = 0;
  #pauses = 0;
  #resting = false;
  #timer: ReturnType<typeof setInterval>;

  constructor(bark: (failure: Failure) => void) {
    this.#timer = setInterval(() => {
      if (this.#pauses > 0 || this.#resting) return;
      if (++this.#silentTicks * TICK_MS > SILENT_SECONDS * 1000) bark(SILENT);
      else if (++this.#busyTicks * TICK_MS > BUSY_SECONDS * 1000) bark(BUSY);
    }, TICK_MS);
  }

  heard(): void {
    this.#silentTicks = 0;
  }

  /** A live run's waiting is not work. */
  rest(resting: boolean): void {
    this.#resting = resting;
    this.heard();
  }

  /** Something was finished, such as one check of several. */
  progressed(): void {
    this.#silentTicks = this.#busyTicks = 0;
  }

  /** Stands down while the worker waits for the outside: a typed line, a download. */
  during(waiting: Promise<unknown>): void {
    const resume = () => {
      this.#pauses--;
      this.progressed();
    };
    this.#pauses++;
    waiting.then(resume, resume);
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}

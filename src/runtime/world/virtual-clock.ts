import TinyQueue from "tinyqueue";
import { START_DATE } from "../../trace/events";

export interface Timer {
  readonly id: number;
  readonly dueAt: number;
  /** Absent once the timer has fired or been cancelled. */
  callback?: () => void;
  /** Whether the program goes on running for this timer's sake. */
  keepsAlive: boolean;
}

// Shared by all worlds, so that an id left over from one can never cancel a timer of the next.
let lastId = 0;

/** A program can see the ids, so they must not tell what its worker did before the job. */
export function restartTimerIds(): void {
  lastId = 0;
}

/** Time that moves only when it is told to, straight to the next timer. */
export class VirtualClock {
  /** When time began, in milliseconds since 1970. */
  readonly startDate: number = START_DATE;
  #now = 0;
  #queue = new TinyQueue<Timer>([], (a, b) => a.dueAt - b.dueAt || a.id - b.id);
  #keepingAlive = 0;

  get now(): number {
    return this.#now;
  }

  /** What the program reads. On a real clock this moves within a task, while `now` does not. */
  get exact(): number {
    return this.#now;
  }

  get keepsAlive(): boolean {
    return this.#keepingAlive > 0;
  }

  get nextDueAt(): number | undefined {
    while (this.#queue.length > 0 && !this.#queue.peek()?.callback) this.#queue.pop();
    return this.#queue.peek()?.dueAt;
  }

  schedule(ms: number, callback: () => void, keepsAlive = true): Timer {
    const timer = { id: ++lastId, dueAt: this.exact + ms, callback, keepsAlive };
    if (keepsAlive) this.#keepingAlive++;
    this.#queue.push(timer);
    return timer;
  }

  setKeepsAlive(timer: Timer, keepsAlive: boolean): void {
    if (timer.callback) this.#keepingAlive += Number(keepsAlive) - Number(timer.keepsAlive);
    timer.keepsAlive = keepsAlive;
  }

  cancel(timer: Timer): void {
    if (timer.callback && timer.keepsAlive) this.#keepingAlive--;
    timer.callback = undefined;
  }

  /** Returns a function that cancels every timer scheduled from now on. */
  mark(): () => void {
    const marked = lastId;
    return () => this.#queue.data.forEach((timer) => timer.id > marked && this.cancel(timer));
  }

  advanceTo(time: number): void {
    this.#now = Math.max(this.#now, time);
  }

  fireNext(): void {
    if (this.nextDueAt === undefined) return;
    const timer = this.#queue.pop()!;
    const callback = timer.callback!;
    this.cancel(timer);
    this.advanceTo(timer.dueAt);
    callback();
  }
}

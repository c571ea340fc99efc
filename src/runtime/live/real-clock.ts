import { VirtualClock } from "../world/virtual-clock";

/** The same queue of timers, on time that passes by itself. */
export class RealClock extends VirtualClock {
  override readonly startDate: number;
  readonly #realNow: () => number;

  constructor(realNow: () => number) {
    super();
    this.#realNow = realNow;
    this.startDate = Math.floor(realNow());
  }

  override get exact(): number {
    return Math.floor(this.#realNow()) - this.startDate;
  }

  /** A busy loop may hurry a virtual clock on, but not this one. */
  override advanceTo(time: number): void {
    super.advanceTo(Math.min(time, this.exact));
  }
}

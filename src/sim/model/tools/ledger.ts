import type { Step } from "../reading/situation";
import type { Call } from "./calls";
import { corrected, isFailure, sameInput } from "./errors";

const MAX_RETRIES = 2;

/**
 * The model keeps no state: each turn it plans from the start, and ticks off the calls that the
 * history has answered. What is left over is due.
 */
export class Ledger {
  readonly due: Call[] = [];
  /** The steps that went well, in the plan's order. */
  readonly done: Step[] = [];
  failed = false;
  readonly #unclaimed: Step[];

  /** Takes the steps that it accounts for out of `unclaimed`. */
  constructor(unclaimed: Step[]) {
    this.#unclaimed = unclaimed;
  }

  settle(calls: Call[]): void {
    // Exact matches go first. Any other call of the tool counts too, as a script may have made it.
    const exact = calls.map((call) => this.#claim(call, true));
    calls.forEach((call, index) => this.#follow(call, exact[index] ?? this.#claim(call, false)));
  }

  #claim({ name, input }: Call, exactly: boolean): Step | undefined {
    const index = this.#unclaimed.findIndex(
      ({ call }) => call.name === name && (!exactly || sameInput(input, call.input)),
    );
    return index < 0 ? undefined : this.#unclaimed.splice(index, 1)[0];
  }

  #follow(planned: Call, first: Step | undefined): void {
    let call = planned;
    let step = first;
    for (let retries = 0; step && isFailure(step.result); retries++) {
      const input = corrected(
        step.result.text,
        step.call.input,
        retries ? step.call.input : planned.input,
      );
      const repeats = retries > 0 && sameInput(input, step.call.input);
      if (!input || repeats || retries === MAX_RETRIES) {
        // Failing tests are news, and no reason to stop.
        this.failed ||= !/test/i.test(call.name);
        return;
      }
      call = { name: planned.name, input };
      step = this.#claim(call, true) ?? this.#claim(call, false);
    }
    if (step) this.done.push(step);
    else this.due.push(call);
  }
}

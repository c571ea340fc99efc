import type { Trace } from "../../trace/events";
import { TraceIndex, type Exchange } from "../../trace/exchanges";
import { ModelCalls } from "../../trace/history/model-calls";

/** A trace, read once for all the rules. */
export class Evidence {
  readonly index: TraceIndex;
  readonly calls: ModelCalls;
  /** The places of what the user did: typed lines and Ctrl-C. */
  readonly #userActs: number[] = [];

  constructor(readonly trace: Trace) {
    this.index = new TraceIndex(trace);
    this.calls = new ModelCalls(this.index);
    trace.forEach(({ type }, index) => {
      if (type === "input" || type === "signal") this.#userActs.push(index);
    });
  }

  /** What the user asks for again is no repeat of the harness's making. */
  userActedBetween(from: number, to: number): boolean {
    return this.#userActs.some((index) => index > from && index < to);
  }

  /** Whether the client was left without a whole, good answer. */
  failed(exchange: Exchange): boolean {
    if (!exchange.ok) return true;
    const reply = this.calls.reply(exchange);
    if (reply) return !reply.stop;
    const { fault } = exchange;
    return fault === "stall" || fault === "cut" || fault === "error-event";
  }
}

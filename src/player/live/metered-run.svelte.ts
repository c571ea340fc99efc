import type { TracedRun } from "../../sandbox/jobs";
import { Broker } from "../../sandbox/live/broker";
import { liveNotes, spendingText } from "../../sandbox/live/wording";
import { TraceIndex } from "../../trace/exchanges";
import type { LiveSettings } from "./live-mode.svelte";

/** One live run, as its sandbox tells of it. */
export class MeteredRun {
  readonly broker: Broker;
  /** What it has used so far, in words. */
  used: string;
  notes = $state.raw<string[]>([]);
  /** Whether a call failed in a way that the connection test can explain. */
  unconnected = $state(false);

  constructor({ provider, caps }: LiveSettings, key: string) {
    this.broker = new Broker({
      providers: [{ ...provider, key }],
      caps,
      howToRaise: "The caps are in Settings.",
      onSpending: (spent) => (this.used = spendingText(spent, caps)),
    });
    this.used = $state(spendingText(this.broker.budget.spent, caps));
  }

  finish(result: TracedRun): void {
    this.notes = liveNotes(result, this.broker);
    this.unconnected = new TraceIndex(result.trace).exchanges.some(
      ({ live, status, end }) => live && (status === 401 || (!status && end?.how === "failed")),
    );
  }
}

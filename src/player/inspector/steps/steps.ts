import type { Reading } from "../reading";
import { lastUpTo } from "../sorted";
import { describe, entriesOf, type Entry } from "../timeline/entries";
import { addressOf, isStream, statusText, verdictOf } from "../verdict";

const MOST_CHARACTERS = 160;

/** The moments of a finished run at which Step and Play stop. */
export class Steps {
  /** Indexes of events, in order. */
  readonly stops: number[] = [];
  readonly #reading: Reading;
  readonly #entries: Map<number, Entry>;

  constructor(reading: Reading) {
    const { index, recording } = reading;
    this.#reading = reading;
    this.#entries = new Map(entriesOf(index, recording.events).map((e) => [e.index, e]));
    recording.events.forEach((event, i, events) => {
      const stops =
        this.#entries.has(i) ||
        event.type === "response" ||
        (event.type === "end" &&
          (event.how !== "complete" || isStream(index.exchange(event.request)!))) ||
        // Text written a piece at a time is one step for each line.
        (event.type === "output" && (event.text.includes("\n") || i === events.length - 1));
      if (stops) this.stops.push(i);
    });
  }

  /** The step at or before an event; -1 before the first. */
  at(event: number): number {
    return lastUpTo(this.stops, event, (stop) => stop);
  }

  caption(step: number): string {
    return this.#reading.secrets.mask(this.#describe(this.stops[step]!)).slice(0, MOST_CHARACTERS);
  }

  #describe(at: number): string {
    const reading = this.#reading;
    const entry = this.#entries.get(at);
    if (entry?.kind === "request") {
      return `Sent request ${entry.exchange.request}: ${addressOf(entry.exchange, reading)}`;
    }
    if (entry) return describe(entry);
    const event = reading.recording.events[at]!;
    if (event.type === "response") {
      return `Request ${event.request} got ${statusText(event.status)}`;
    }
    if (event.type === "end") {
      const { label } = verdictOf(reading.index.exchange(event.request)!, reading);
      return `Request ${event.request} ended: ${label}`;
    }
    const text = event.type === "output" ? event.text.trim() : "";
    return text ? `Printed “${text}”` : "Ended a line of output";
  }
}

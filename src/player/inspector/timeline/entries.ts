import type { Trace } from "../../../trace/events";
import type { Effect, Exchange, TraceIndex, Wait } from "../../../trace/exchanges";
import { timerThatEnded } from "../timeouts";
import { duration } from "../units";

/** One row of the timeline. `index` is the event at which it takes its turn. */
export type Entry = { index: number } & (
  | { kind: "request"; exchange: Exchange }
  | { kind: "wait"; wait: Wait }
  | { kind: "timeout"; wait: Wait; request: number }
  | { kind: "effect"; effect: Effect }
  | { kind: "typed"; text: string; at: number }
  | { kind: "interrupt"; at: number }
);

export function entriesOf(index: TraceIndex, events: Trace): Entry[] {
  const entries: Entry[] = [];
  const endedBy = new Map<number | undefined, number>();
  for (const exchange of index.exchanges) {
    endedBy.set(timerThatEnded(exchange, events), exchange.request);
    entries.push({ kind: "request", index: exchange.index, exchange });
  }
  for (const wait of index.waits) {
    const { end, kind } = wait;
    const request = endedBy.get(wait.timer);
    if (request) entries.push({ kind: "timeout", index: end!.index, wait, request });
    // A timeout that was never needed is no part of the story.
    else if (kind === "interval" || (kind === "timeout" && end?.how !== "cleared")) {
      entries.push({ kind: "wait", index: wait.index, wait });
    }
  }
  for (const effect of index.effects) {
    if (effect.kind !== "route") entries.push({ kind: "effect", index: effect.index, effect });
  }
  for (let i = 0; i < index.length; i++) {
    const event = events[i]!;
    const { type, at } = event;
    if (type === "input") entries.push({ kind: "typed", index: i, text: event.text, at });
    else if (type === "signal") entries.push({ kind: "interrupt", index: i, at });
  }
  return entries.sort((a, b) => a.index - b.index);
}

/** Any entry but a request, in a sentence. */
export function describe(entry: Exclude<Entry, { kind: "request" }>): string {
  switch (entry.kind) {
    case "wait": {
      const { kind, ms, end } = entry.wait;
      if (kind === "interval") return `Timer repeats every ${duration(ms)}`;
      return end ? `Waited ${duration(ms)}` : `Began a wait of ${duration(ms)}`;
    }
    case "timeout":
      return `A timeout of ${duration(entry.wait.ms)} ended request ${entry.request}`;
    case "effect": {
      const { kind, name, detail } = entry.effect;
      if (kind === "file") return `File: ${name} ${detail}`;
      return `Ran ${name}(${detail.replace(/^\[(.*)\]$/s, "$1")})`;
    }
    case "typed":
      return `Typed “${entry.text}”`;
    case "interrupt":
      return "Pressed Ctrl-C";
  }
}

/** When an entry began and ended; what is still open lasts until `now`. */
export function spanOf(entry: Entry, now: number): [from: number, to: number] {
  if ("exchange" in entry) return [entry.exchange.startedAt, entry.exchange.end?.at ?? now];
  if ("wait" in entry) return [entry.wait.at, entry.wait.end?.at ?? now];
  const { at } = "effect" in entry ? entry.effect : entry;
  return [at, at];
}

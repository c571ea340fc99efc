import type { Counter, Fault, HeaderMap, SourceLine, Trace, TraceEvent } from "./events";
import { START_DATE } from "./events";
import { lengthOf, TextUnpacker } from "./packed-text";
import { retryAfterMs } from "./retry-after";

/** An event, with its place in the trace. Places order events that share a virtual time. */
export type Placed<Type extends TraceEvent["type"]> = Extract<TraceEvent, { type: Type }> & {
  index: number;
};

export type Effect = Placed<"effect">;
/** `end` is absent while the timer is pending. */
export type Wait = Placed<"timer"> & { end?: Placed<"timer-end"> };

/** One request and all that came of it so far. */
export class Exchange {
  readonly request: number;
  readonly index: number;
  readonly startedAt: number;
  readonly method: string;
  readonly url: string;
  readonly headers: HeaderMap;
  readonly bodyLength: number;
  readonly source?: SourceLine;
  /** Where it really went, if it left the simulator. */
  live?: string;
  fault?: Fault;
  readonly counters: Counter[] = [];
  response?: Placed<"response">;
  readonly chunks: Placed<"chunk">[] = [];
  /** Absent while the request is open. */
  end?: Placed<"end">;
  readonly #bodies: TextUnpacker;
  readonly #startDate: number;

  constructor(sent: Placed<"request">, bodies: TextUnpacker, startDate: number) {
    this.#startDate = startDate;
    this.request = sent.request;
    this.index = sent.index;
    this.startedAt = sent.at;
    this.method = sent.method;
    this.url = sent.url;
    this.headers = sent.headers;
    this.bodyLength = lengthOf(sent.body);
    this.source = sent.source;
    this.#bodies = bodies;
  }

  /** Unpacked when read: holding every body of a long conversation would take quadratic memory. */
  get body(): string {
    return this.#bodies.text(this.request);
  }

  /** 0 with no reply. */
  get status(): number {
    return this.response?.status ?? 0;
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  get responseText(): string {
    return this.chunks.map((chunk) => chunk.text).join("");
  }

  /** How long the server asked the client to wait, counted from the response. */
  get retryAfterMs(): number | undefined {
    return this.response && retryAfterMs(this.response.headers, this.response.at, this.#startDate);
  }
}

/** Folds a trace's events, as they come, into exchanges, waits and effects. */
export class TraceIndex {
  /** Each list is in start order, and only grows. */
  readonly exchanges: Exchange[] = [];
  readonly waits: Wait[] = [];
  readonly effects: Effect[] = [];
  /** How many events have been added. */
  length = 0;
  readonly #exchanges = new Map<number, Exchange>();
  readonly #pending = new Map<number, Wait>();
  readonly #bodies = new TextUnpacker();
  #startDate = START_DATE;

  constructor(events: Trace = []) {
    this.add(events);
  }

  add(events: Trace): void {
    for (const event of events) this.#fold(event, this.length++);
  }

  exchange(request: number): Exchange | undefined {
    return this.#exchanges.get(request);
  }

  #fold(event: TraceEvent, index: number): void {
    switch (event.type) {
      case "request": {
        const exchange = new Exchange({ ...event, index }, this.#bodies, this.#startDate);
        this.#bodies.add(event.request, event.body);
        this.#exchanges.set(event.request, exchange);
        this.exchanges.push(exchange);
        return;
      }
      case "timer": {
        const wait = { ...event, index };
        this.#pending.set(event.timer, wait);
        this.waits.push(wait);
        return;
      }
      case "timer-end": {
        const wait = this.#pending.get(event.timer);
        if (wait) wait.end = { ...event, index };
        if (wait?.kind !== "interval") this.#pending.delete(event.timer);
        return;
      }
      case "real-time":
        this.#startDate = event.startDate;
        return;
      case "effect":
        this.effects.push({ ...event, index });
        return;
    }
    const exchange = "request" in event && this.#exchanges.get(event.request);
    if (!exchange) return;
    if (event.type === "fault") exchange.fault = event.fault;
    else if (event.type === "live") exchange.live = event.to;
    else if (event.type === "counter") exchange.counters.push(event);
    else if (event.type === "response") exchange.response = { ...event, index };
    else if (event.type === "chunk") exchange.chunks.push({ ...event, index });
    else exchange.end = { ...event, index };
  }
}

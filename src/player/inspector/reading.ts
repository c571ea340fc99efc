import { Evidence } from "../../rules/evidence/evidence";
import { retriesIn, type Retry } from "../../rules/evidence/retries";
import { TraceIndex, type Exchange } from "../../trace/exchanges";
import { ModelCalls } from "../../trace/history/model-calls";
import type { Recording } from "./recording.svelte";
import { Secrets } from "./secrets";
import { lastUpTo } from "./sorted";

const readings = new WeakMap<Recording, Reading>();

/** What the views make of a recording. They share it, so that each part is worked out once. */
export class Reading {
  readonly recording: Recording;
  readonly #index = new TraceIndex();
  readonly #calls = new ModelCalls(this.#index);
  readonly #secrets = new Secrets();
  #retries: Map<number, Retry> | undefined;

  static of(recording: Recording): Reading {
    if (!readings.has(recording)) readings.set(recording, new Reading(recording));
    return readings.get(recording)!;
  }

  private constructor(recording: Recording) {
    this.recording = recording;
  }

  /** Whatever reads this, `calls` or `secrets` is run again as the recording grows. */
  get index(): TraceIndex {
    const { events, length } = this.recording;
    if (this.#index.length < length) {
      const fresh = events.slice(this.#index.length, length);
      this.#index.add(fresh);
      this.#retries = undefined;
      for (const event of fresh) if (event.type === "request") this.#secrets.learn(event.headers);
    }
    return this.#index;
  }

  get calls(): ModelCalls {
    return this.index && this.#calls;
  }

  get secrets(): Secrets {
    return this.index && this.#secrets;
  }

  retryOf({ request }: Exchange): Retry | undefined {
    const { length } = this.index;
    this.#retries ??= new Map(
      retriesIn(new Evidence(this.recording.events.slice(0, length))).map((retry) => [
        retry.failed.request,
        retry,
      ]),
    );
    return this.#retries.get(request);
  }

  /** The time that the run has reached. */
  get now(): number {
    const { outcome, events, length } = this.recording;
    return Math.max(outcome?.endedAt ?? 0, events[length - 1]?.at ?? 0);
  }

  /** Of some requests, the place of the one that the current step is about, or else the latest. */
  currentOf(exchanges: Exchange[]): number {
    const { events, cursor = Infinity } = this.recording;
    const event = events[cursor];
    const own = event && "request" in event && this.index.exchange(event.request ?? 0);
    return Math.max(
      0,
      lastUpTo(exchanges, own ? own.index : cursor, ({ index }) => index),
    );
  }
}

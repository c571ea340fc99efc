import type { Finding } from "../../rules/finding";
import type { Failure } from "../../runtime/program";
import type { Typed } from "../../sandbox/jobs";
import type { SourceLine, Trace } from "../../trace/events";

export interface Outcome {
  failure?: Failure;
  findings: Finding[];
  endedAt: number;
  /** Absent for a check. */
  exitCode?: number;
}

/** One run or check as the inspector shows it: its events, how it ended, and the reader's place. */
export class Recording {
  /** Not reactive, as it may hold a great many events: depend on `length`. */
  readonly events: Trace = [];
  /** How many events are to be shown. While a run goes on, it moves once a frame. */
  length = $state(0);
  outcome = $state.raw<Outcome>();
  /** The index of the event that the reader has stepped to; absent while the whole run is shown. */
  cursor = $state<number>();
  /** A request that the inspector has been asked to open, and has not opened yet. */
  wanted = $state<number>();
  /** Whether the program has ever waited for the learner to type. */
  interactive = $state(false);
  /** Whether the run is live, and so on real time. */
  live = $state(false);
  /** In a live run, presses Ctrl-C while the program is not at a prompt. */
  interrupt?: () => void;
  #answer = $state<(typed: Typed) => void>();
  #typedAhead: Typed[] = [];
  /** Where each request stands in `events`, by its number. */
  #requests: number[] = [];
  #frame = 0;

  /** A finished run or check, opened at the request that went wrong. */
  static of({ trace, ...outcome }: Outcome & { trace: Trace }): Recording {
    const recording = new Recording();
    recording.add(trace);
    recording.finish(outcome);
    const request = outcome.failure?.request;
    if (request !== undefined) recording.focus(request);
    return recording;
  }

  add(events: Trace): void {
    for (const event of events) {
      if (event.type === "request") this.#requests[event.request] = this.events.length;
      if (event.type === "real-time") this.live = true;
      this.events.push(event);
    }
    this.#frame ||= requestAnimationFrame(() => this.#publish());
  }

  finish({ failure, findings, endedAt, exitCode }: Outcome): void {
    this.#publish();
    this.#answer = this.interrupt = undefined;
    this.outcome = { failure, findings, endedAt, exitCode };
  }

  /** Waits for the learner to type. This is a run's `readLine`. */
  ask(): Promise<Typed> {
    this.#publish();
    this.interactive = true;
    const typed = this.#typedAhead.shift();
    if (typed) return Promise.resolve(typed);
    return new Promise((resolve) => (this.#answer = resolve));
  }

  get asking(): boolean {
    return this.#answer !== undefined;
  }

  /** What is typed before the program asks is kept for its next prompt, as in a terminal. */
  answer(typed: Typed): void {
    if (this.#answer) this.#answer(typed);
    else if (typed === "interrupt" && this.interrupt) this.interrupt();
    else this.#typedAhead.push(typed);
    this.#answer = undefined;
  }

  /** Steps to a request and has the inspector bring it into view. */
  focus(request: number): void {
    if (this.stepTo(request)) this.wanted = request;
  }

  /** Returns whether the run made such a request. */
  stepTo(request: number): boolean {
    const index = this.#requests[request];
    if (index !== undefined) this.cursor = index;
    return index !== undefined;
  }

  /** The line of the program that caused the current step, for the editor to highlight. */
  readonly line: SourceLine | undefined = $derived.by(() => {
    const event = this.events[this.cursor ?? -1];
    if (!event) return undefined;
    if ("source" in event && event.source) return event.source;
    if (!("request" in event)) return undefined;
    const sent = this.events[this.#requests[event.request ?? 0] ?? -1];
    return sent?.type === "request" ? sent.source : undefined;
  });

  #publish(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.length = this.events.length;
  }
}

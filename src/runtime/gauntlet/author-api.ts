// The gauntlet's part of "harness-school", as authors and the editor see it.
import type { RuleId } from "../../rules/catalogue";
import type { Fault } from "../../trace/events";

/** `outage` answers that request, and every later one to its URL, with a 503. */
export type GauntletFault = Fault | "outage";

/** A way in which the model strays from what it would have said. */
export type Behaviour =
  | "parallel-calls"
  | "cut-off-call"
  | "pause-turn"
  | "empty-reply"
  | "unknown-tool"
  | "bad-arguments"
  | "thinking"
  | "refusal";

export interface GauntletOptions {
  /** Parts of the URLs whose requests meet faults. By default, the three model APIs. */
  urls?: string[];
  /** By default all kinds; those with no way back only if the body takes a `schedule`. */
  faults?: GauntletFault[];
  /** By default all; `refusal` only if the body takes a `schedule`. */
  behaviours?: Behaviour[];
  /** The harness rules that must hold in every run. By default, all. */
  rules?: RuleId[];
  /** By default 1,000. */
  schedules?: number;
  /** The most faults and behaviours in a row that a harness must ride out. By default 2. */
  inARow?: number;
  /** A harmless call for `parallel-calls` to add. By default it repeats a call that only reads. */
  spareCall?: { name: string; input: unknown };
}

/** What the harness has met so far: ask after it has run. */
export interface Schedule {
  /** False once it has met what no retry can cure, such as a 400, an outage or a refusal. */
  recoverable(): boolean;
  /** Whether it has met this fault (a status, or a name) or behaviour. */
  met(trouble: number | Extract<GauntletFault, string> | Behaviour): boolean;
}

export type GauntletBody = (schedule: Schedule) => unknown;

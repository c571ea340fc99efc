// The types of `import ... from "harness-school"`, as authors and the editor see them.
import type { Assertion, ExpectStatic } from "@vitest/expect";
import type { RuleId } from "../rules/catalogue";
import type { Finding } from "../rules/finding";
import type { ScriptedTurn } from "../sim/model/task";
import type { Conversation } from "../trace/conversation";
import type { Fault, HeaderMap } from "../trace/events";
import type { GauntletBody, GauntletOptions } from "./gauntlet/author-api";

export type {
  Conversation,
  Message,
  Tool,
  ToolCall,
  ToolResult,
  Turn,
} from "../trace/conversation";
export type { Behaviour, GauntletFault, Schedule } from "./gauntlet/author-api";
export type { Fault, Finding, GauntletOptions, RuleId, ScriptedTurn };

export interface SeenRequest {
  readonly method: string;
  readonly url: string;
  readonly headers: HeaderMap;
  /** Parsed where it is JSON, else the text; undefined where there is none. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- checks reach freely into bodies
  readonly body: any;
  /** 0 with no reply. */
  readonly status: number;
  readonly responseHeaders: HeaderMap;
  readonly startedAt: number;
  /** When the reply ended or the client gave up; for a request that is still open, the time now. */
  readonly endedAt: number;
}

/** The controls that work on any network, real time included. `match` is a part of the URL. */
export interface NetworkControls {
  /** Queues faults, one for each next matching request. */
  fail(match: string, ...faults: Fault[]): void;
  /** Matching replies take this long in all. */
  delay(match: string, ms: number): void;
  /** A sliding window that does not count refusals. Past it, 429. */
  limit(match: string, limit: { requests?: number; tokens?: number; perMs: number }): void;
  /** A fake endpoint, such as `"POST https://host/items/:id"`. The latest route wins. */
  route(
    pattern: string,
    handler: (
      request: Request,
      context: { params: Record<string, string> },
    ) => Response | Promise<Response>,
  ): void;
  readonly model: {
    /** The model's next turns. After them the practice model answers. */
    reply(...turns: ScriptedTurn[]): void;
    /** Each conversation that reached the model. */
    readonly calls: Conversation[];
  };
}

export interface Sim extends NetworkControls {
  /** Virtual milliseconds since the run began. */
  readonly now: number;
  /** In start order, refused and aborted ones too. */
  readonly requests: SeenRequest[];
  /** The lines printed, prompts included, typed lines not. */
  readonly output: string[];
  /** What the harness rules have found so far. */
  readonly findings: Finding[];
  /** Wraps a function so that its calls are traced. */
  tool<F extends (...args: never[]) => unknown>(name: string, fn: F): F;
  /** Queues typed lines, then end of input. */
  input(...lines: string[]): void;
  /** Presses Ctrl-C at this virtual time. */
  interrupt(atMs?: number): void;
  /** Sets variables; `undefined` removes one. */
  env(variables: Record<string, string | undefined>): void;
  /** Fills the working directory. */
  files(files: Record<string, string>): void;
  /** Runs `main.ts` in this world, and gives its exit code. */
  runMain(): Promise<number>;
}

interface RuleAssertion extends Assertion {
  /** Fails at the first request that breaks one of these harness rules; with no id, any of them. */
  toFollowRules(...ids: RuleId[]): void;
}

type ExpectSim = (subject: Sim, advice?: string) => RuleAssertion;

export interface Expect extends ExpectSim, ExpectStatic {
  /** Like `expect`, but the check goes on and fails at its end. */
  soft: ExpectSim & ExpectStatic;
  assertions(count: number): void;
  hasAssertions(): void;
  unreachable(message?: string): never;
}

export declare const sim: Sim;

/** Vitest's `expect`. Its second argument tells a stuck learner what to look at. */
export declare const expect: Expect;

/** Registers a check. It runs with fresh modules, in a fresh world. */
export declare function check(name: string, body: () => unknown): void;

/** Registers a check whose body must hold on every schedule of faults and model behaviours. */
export declare function gauntlet(name: string, body: GauntletBody, options?: GauntletOptions): void;

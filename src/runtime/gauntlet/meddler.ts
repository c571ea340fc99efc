import type { Demands, Model } from "../../sim/model/task";
import type { WireRequest } from "../../sim/wire";
import type { Api, Conversation, Turn } from "../../trace/conversation";
import type { Fault } from "../../trace/events";
import { apiOf } from "../../trace/requests/read-request";
import type { Schedule } from "./author-api";
import { BEHAVIOURS } from "./behaviours";
import { isFatal, statusOf, type Plan, type Step } from "./plan";
import { SteadyModel } from "./steady-model";

/** What one request did meet. */
export interface Encounter extends Step {
  url: string;
  /** Whether the request asked for a stream. */
  streamed: boolean;
}

interface Hooks {
  onTrouble(): void;
  failRun(message: string): void;
}

/** No back-off with any limit to it makes this many tries. */
const MOST_TRIES_IN_OUTAGE = 300;

/** Plays one schedule in one world: each next matching request meets the next step. */
export class Meddler {
  readonly encounters: Encounter[] = [];
  readonly #plan: Plan;
  readonly #steps: Step[];
  readonly #model = new SteadyModel();
  /** Faults so far for each request, as concurrent ones could otherwise pile them on one. */
  readonly #faults = new Map<string, number>();
  readonly #outages = new Map<string, number>();
  #present?: { step: Step; encounter: Encounter; api?: Api };
  readonly #hooks: Hooks;

  constructor(plan: Plan, steps: Step[], hooks: Hooks) {
    this.#hooks = hooks;
    this.#plan = plan;
    this.#steps = [...steps];
  }

  readonly schedule: Schedule = {
    recoverable: () => !this.encounters.some(isFatal),
    met: (trouble) =>
      this.encounters.some(
        ({ fault, behaviour }) => trouble === (statusOf(fault) ?? fault ?? behaviour),
      ),
  };

  /** The network asks this of each request that has no fault queued for it. */
  faultFor({ method, url, path, body }: WireRequest): Fault | undefined {
    this.#present = undefined;
    const api = method === "POST" ? apiOf(path) : undefined;
    const listed = this.#plan.urls?.some((part) => url.includes(part)) ?? Boolean(api);
    if (!listed && !api) return;
    if (this.#outages.has(path)) return this.#stillDown(path);

    const request = `${url} ${body}`;
    const step = this.#nextStep(request);
    let fault = listed ? step.fault : undefined;
    if (fault === 529 && api !== "messages") fault = 503;
    const encounter = { url, fault, streamed: Boolean(fault) && /"stream":\s*true/.test(body) };
    this.encounters.push(encounter);
    this.#present = { step, encounter, api };
    if (!fault) return;
    this.#faults.set(request, (this.#faults.get(request) ?? 0) + 1);
    this.#hooks.onTrouble();
    return fault === "outage" ? this.#stillDown(path) : fault;
  }

  /** Stands in for the model. An API calls it within the same `send` as `faultFor`. */
  answer(model: Model, conversation: Conversation, demands: Demands): Turn {
    const { turn, hold } = this.#model.next(model, conversation, demands);
    const { step, encounter, api } = this.#present ?? {};
    this.#present = undefined;
    if (encounter?.fault) hold();
    if (!step?.behaviour || !encounter || !api) return turn;
    const { stray, delivers } = BEHAVIOURS[step.behaviour];
    const strayed = stray({ turn, api, tools: conversation.tools, demands, plan: this.#plan });
    if (!strayed) return turn;
    encounter.behaviour = step.behaviour;
    this.#hooks.onTrouble();
    if (!delivers) hold();
    return strayed;
  }

  /** After as many troubles in a row as the plan allows, the next step waits its turn. */
  #nextStep(request: string): Step {
    const { inARow } = this.#plan;
    const latest = this.encounters.slice(-inARow).filter(isTrouble);
    const spent = latest.length === inARow || (this.#faults.get(request) ?? 0) >= inARow;
    if (spent && isTrouble(this.#steps[0] ?? {})) return {};
    return this.#steps.shift() ?? {};
  }

  #stillDown(path: string): Fault {
    const tries = (this.#outages.get(path) ?? 0) + 1;
    this.#outages.set(path, tries);
    if (tries > MOST_TRIES_IN_OUTAGE) {
      this.#hooks.failRun(
        `The server stayed down, and the harness was still trying after ${MOST_TRIES_IN_OUTAGE} requests. Give up after a number of tries, or at a deadline.`,
      );
    }
    return 503;
  }
}

export function isTrouble({ fault, behaviour }: Step): boolean {
  return Boolean(fault ?? behaviour);
}

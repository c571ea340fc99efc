import { catalogWith } from "../../sim/catalog/catalog";
import { connectionError } from "../../sim/network/faults";
import type { Outlet } from "../../sim/network/outlet";
import type { Receiver } from "../../sim/network/receiver";
import type { Vendor, WireRequest } from "../../sim/wire";
import { fieldsOf, jsonOrText, stringOf } from "../../trace/requests/lenient";
import type { Typed } from "../program";
import { world } from "../world/current";
import { endpointOf, type LiveHost, type LiveNews, type LivePlan } from "./link";
import { RealClock } from "./real-clock";

const encoder = new TextEncoder();

/** The worker's end of a live run: what has gone out, and what has come back but is not yet read. */
export class LiveRun {
  readonly clock: RealClock;
  readonly env: LivePlan["env"];
  readonly #host: LiveHost;
  readonly #endpoints: Map<string, Vendor>;
  readonly #receivers = new Map<number, Receiver>();
  readonly #arrived: (() => void)[] = [];
  #wake?: () => void;
  #reading = false;

  constructor({ endpoints, env }: LivePlan, host: LiveHost) {
    this.clock = new RealClock(host.now);
    this.env = env;
    this.#host = host;
    this.#endpoints = new Map(endpoints);
  }

  get awaitsReply(): boolean {
    return this.#receivers.size > 0;
  }

  outletFor(sent: WireRequest): Outlet | undefined {
    const vendor = this.#endpoints.get(endpointOf(sent));
    if (!vendor || this.#namesCourseModel(sent)) return undefined;
    // The network asks as it takes the request, which is therefore the newest.
    const request = world.seen.requests.length;
    return {
      vendor,
      send: (receiver) => {
        this.#receivers.set(request, receiver);
        this.#host.send(request, sent);
        return () => {
          if (this.#receivers.delete(request)) this.#host.cancel(request);
        };
      },
    };
  }

  hear(news: LiveNews): void {
    this.#arrive(() => (news.step === "interrupt" ? world.interrupt() : this.#pass(news)));
  }

  /** The oldest thing that came from outside. The program reacts to each before it gets the next. */
  takeArrival(): (() => void) | undefined {
    return this.#arrived.shift();
  }

  /** Waits until the next timer is due, or something arrives. */
  rest(): Promise<void> {
    const { nextDueAt, exact } = this.clock;
    const woken = new Promise<void>((resolve) => (this.#wake = resolve));
    return this.#host.rest(woken, nextDueAt === undefined ? undefined : nextDueAt - exact);
  }

  /** Asks for a line, unless that is done already. Timers and replies do not wait for it. */
  read(readLine: () => Promise<Typed>, take: (typed: Typed) => void): Promise<void> {
    if (!this.#reading) {
      this.#reading = true;
      void readLine().then((typed) =>
        this.#arrive(() => {
          this.#reading = false;
          take(typed);
        }),
      );
    }
    return this.rest();
  }

  /** A model that the course made up exists nowhere else, unless it is the one that was chosen. */
  #namesCourseModel({ body }: WireRequest): boolean {
    const { models } = world.options;
    if (!models) return false;
    const model = stringOf(fieldsOf(jsonOrText(body)).model);
    const isReal = catalogWith().has(model) || Object.values(this.env).includes(model);
    return !isReal && catalogWith(models).has(model);
  }

  #arrive(action: () => void): void {
    this.#arrived.push(action);
    this.#wake?.();
  }

  #pass(news: Exclude<LiveNews, { step: "interrupt" }>): void {
    const { request } = news;
    if (news.step === "sent") {
      return world.record({ type: "live", request, to: news.to });
    }
    if (news.step === "cap") {
      const stack = world.sourceOf(request);
      return world.fail({ kind: "limit", message: news.message, stack, request });
    }
    const receiver = this.#receivers.get(request);
    if (news.step === "open") return receiver?.open(news.status, news.headers);
    if (news.step === "text") return receiver?.write(encoder.encode(news.text));
    this.#receivers.delete(request);
    if (news.step === "close") receiver?.close();
    else receiver?.fail(connectionError("ERR_LIVE_CONNECTION", news.message));
  }
}

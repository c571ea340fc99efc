import type { Fault } from "../../trace/events";
import type { Dialect, Service, Vendor, WireReply, WireRequest } from "../wire";
import { Delivery } from "./delivery";
import { assertFault, connectionError, statusReply } from "./faults";
import { damaging, type Outlet } from "./outlet";
import { plainDialect, plainError } from "./plain-dialect";
import { RateWindow } from "./rate-window";
import type { Clock, Receiver } from "./receiver";
import { callRoute, fits, parseRoute, type Route, type RouteHandler } from "./routes";

export const VENDOR_HOSTS = new Map<string, Vendor>([
  ["api.anthropic.com", "anthropic"],
  ["api.openai.com", "openai"],
]);

export interface RateLimit {
  requests?: number;
  tokens?: number;
  perMs: number;
}

export interface NetworkOptions {
  clock: Clock;
  service(vendor: Vendor): Service;
  /** Asked about each request that has no fault queued for it. */
  faultFor?(request: WireRequest): Fault | undefined;
  /** In a live run, says which requests go to a real server once past the faults and limits. */
  outletFor?(request: WireRequest): Outlet | undefined;
  /** Told when a route's handler or a scripted turn throws; the client gets a 500. */
  onHandlerError(error: unknown): void;
  /**
   * For a server on one real port: says whose API a request is for. Routes then match by path
   * alone, and a reply with no delay goes out at once, in one piece.
   */
  vendorOf?(request: WireRequest): Vendor;
}

function assertAmount(value: unknown, what: string): void {
  if (typeof value === "number" && value >= 0 && value < Infinity) return;
  throw new TypeError(`${what} must be a number, 0 or more; got ${String(value)}.`);
}

/** Every host that a program can reach. A request meets faults, then limits, then its handler. */
export class Network {
  #faults: { match: string; fault: Fault }[] = [];
  #delays: { match: string; ms: number }[] = [];
  #windows: RateWindow[] = [];
  #routes: Route[] = [];

  constructor(private readonly options: NetworkOptions) {}

  fail(match: string, ...faults: Fault[]): void {
    faults.forEach(assertFault);
    for (const fault of faults) this.#faults.push({ match, fault });
  }

  delay(match: string, ms: number): void {
    assertAmount(ms, "A delay");
    this.#delays.unshift({ match, ms });
  }

  limit(match: string, { requests, tokens, perMs }: RateLimit): void {
    assertAmount(perMs, "A limit's perMs");
    assertAmount(requests ?? tokens, "A limit's requests (or tokens)");
    for (const [unit, limit] of [["requests", requests] as const, ["tokens", tokens] as const]) {
      if (limit === undefined) continue;
      this.#windows = this.#windows.filter(
        ({ rule }) => rule.match !== match || rule.unit !== unit,
      );
      this.#windows.push(new RateWindow({ match, unit, limit, perMs }));
    }
  }

  route(pattern: string, handler: RouteHandler): void {
    this.#routes.unshift(parseRoute(pattern, handler));
  }

  /** Starts a request. Cancel the delivery when the client gives up. */
  send(request: WireRequest, receiver: Receiver): Pick<Delivery, "cancel"> {
    const { clock, service, vendorOf } = this.options;
    const host = vendorOf ? undefined : new URL(request.url).host;
    const outlet = this.options.outletFor?.(request);
    const vendor = vendorOf?.(request) ?? outlet?.vendor ?? VENDOR_HOSTS.get(host ?? "");
    const routes = host ? this.#routes.filter((route) => route.host === host) : this.#routes;
    const route = routes.find((candidate) => fits(candidate, request));
    const api = vendor && !(route && vendorOf) ? service(vendor) : undefined;
    const dialect = api ?? plainDialect;

    const fault = this.#takeFault(request.url) ?? this.options.faultFor?.(request);
    if (fault) receiver.note?.({ type: "fault", fault });
    const delayMs = this.#delays.find(({ match }) => request.url.includes(match))?.ms ?? 0;
    const delivery = new Delivery(clock, receiver, { delayMs, fault, eager: !host });
    const failed = (error: unknown) => {
      this.options.onHandlerError(error);
      delivery.send(dialect.refuse(request, { kind: "status", status: 500 }));
    };
    // A reply that is not a stream has no events, so there an overload is a plain status.
    const overloaded = () =>
      dialect.refuse(request, { kind: "status", status: vendor === "anthropic" ? 529 : 503 });

    if (fault === "hang") return delivery;
    if (fault === "drop") {
      delivery.fail(connectionError("ECONNRESET", "read ECONNRESET"));
      return delivery;
    }
    const refusal =
      this.#refusalFor(fault, request, dialect, delivery) ??
      this.#count(request, dialect, delivery, receiver);
    if (refusal) {
      delivery.send(refusal);
    } else if (outlet) {
      const cancel = outlet.send(fault ? damaging(fault, delivery, overloaded) : receiver);
      return { cancel: () => (cancel(), delivery.cancel()) };
    } else if (route) {
      receiver.note?.({ type: "effect", kind: "route", name: route.pattern, detail: request.url });
      callRoute(route, request)
        .then((response) => {
          const streams = response.headers.get("content-type")?.includes("event-stream");
          if (fault === "error-event" && response.ok && !streams) delivery.send(overloaded());
          else return delivery.forward(response);
        })
        .catch(failed);
    } else if (api) {
      try {
        const answer = api.handle(request);
        const plain = fault === "error-event" && answer.status === 200 && "body" in answer;
        delivery.send(plain ? overloaded() : answer);
      } catch (error) {
        failed(error);
      }
    } else if (routes.length > 0) {
      delivery.send(plainError(404, `Nothing answers ${request.method} ${request.path}`));
    } else {
      delivery.fail(this.#unknownHost(host));
    }
    return delivery;
  }

  #takeFault(url: string): Fault | undefined {
    const index = this.#faults.findIndex(({ match }) => url.includes(match));
    return index < 0 ? undefined : this.#faults.splice(index, 1)[0]?.fault;
  }

  #refusalFor(
    fault: Fault | undefined,
    request: WireRequest,
    dialect: Dialect,
    { dueAt }: Delivery,
  ) {
    if (fault === "quota") return dialect.refuse(request, { kind: "quota" });
    if (fault === undefined || typeof fault === "string") return;
    const status = typeof fault === "number" ? { status: fault } : fault;
    return statusReply(status, request, dialect, dueAt);
  }

  /** Counts the request against every limit that it matches, or refuses it and counts nothing. */
  #count(request: WireRequest, dialect: Dialect, delivery: Delivery, receiver: Receiver) {
    if (this.#windows.length === 0) return;
    const now = this.options.clock.now();
    const asks = this.#windows
      .filter(({ rule }) => request.url.includes(rule.match))
      .map((window) => {
        const cost = window.rule.unit === "tokens" ? dialect.tokensOf(request) : 1;
        return { window, cost, waitMs: window.waitFor(cost, now) };
      });
    const longest = Math.max(0, ...asks.map(({ waitMs }) => waitMs ?? Infinity));
    let refusal: WireReply | undefined;
    for (const { window, cost, waitMs } of asks) {
      const limit = window.settle(cost, now, longest > 0);
      const { resetMs, ...counter } = limit;
      receiver.note?.({ type: "counter", ...counter });
      delivery.headers = { ...delivery.headers, ...dialect.limitHeaders(limit) };
      if (longest === 0 || longest !== (waitMs ?? Infinity)) continue;
      refusal = dialect.refuse(request, { kind: "limit", limit, waitMs });
      if (waitMs) refusal.headers["retry-after"] = String(Math.ceil(waitMs / 1000));
    }
    return refusal;
  }

  #unknownHost(host = ""): TypeError {
    const known = new Set([...VENDOR_HOSTS.keys(), ...this.#routes.map((route) => route.host)]);
    return connectionError(
      "ENOTFOUND",
      `getaddrinfo ENOTFOUND ${host}`,
      `fetch failed: unknown host ${host}. The simulated network has only ${[...known].join(", ")}.`,
    );
  }
}

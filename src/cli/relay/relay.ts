import { LRUCache } from "lru-cache";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { Budget } from "../../sandbox/live/budget";
import { type Endpoint, ENDPOINTS, type Provider } from "../../sandbox/live/provider";
import { costOfReply } from "../../sandbox/live/vet";
import { figure } from "../../sandbox/live/wording";
import { RateWindow } from "../../sim/network/rate-window";
import { bearerOf } from "../../sim/providers/shared/host";
import { Rejection } from "../../sim/providers/shared/rejection";
import { type HeaderMap, PRACTICE_KEY } from "../../trace/events";
import { readReply } from "../../trace/replies/read-reply";
import { allowBrowsers } from "../api-server/cors";
import { readBody } from "../server/read-body";
import { outOfBudget, sendJson, sendRejection, TooSoon } from "./answers";
import { Door, MOST_ADDRESSES, TURN_MS } from "./door";
import { KeptReplies } from "./kept-replies";
import { passOn } from "./pass-on";
import { admit } from "./policy";

export const MOST_BODY_BYTES = 2 ** 20;
const MOST_OPEN = { inAll: 256, perAddress: 64 };
/** A learner who stops sending or reading would otherwise hold their reservation for good. */
const IDLE_MS = 600_000;
const BUSY_MS = 2000;

/** Anthropic's SDK adds `/v1` to a base URL. OpenAI's expects it there, and people leave it off. */
const RELAY_PATH = /^\/relay(?:\/v1)?(\/[^?]*)?(?:\?|$)/;

export interface RelayOptions {
  provider: Provider;
  /** Whether the provider takes the key as a bearer token, or else in `x-api-key`. */
  bearer: boolean;
  model: string;
  classCode: string;
  tokenBudget: number;
  /** Requests a minute from one address. */
  rate: number;
  log(line: string): void;
}

interface Learner {
  address: string;
  window: RateWindow;
  open: number;
  tokens: number;
}

/** A base URL whose key is the class code. The instructor's key is added here, and stays here. */
export class Relay {
  readonly #door: Door;
  readonly #budget: Budget;
  readonly #kept = new KeptReplies();
  readonly #learners = new LRUCache<string, Learner>({ max: MOST_ADDRESSES });
  /** Addresses that the instructor has lately been told of. */
  readonly #guessers = new LRUCache<string, true>({ max: MOST_ADDRESSES, ttl: 60_000 });
  #open = 0;

  constructor(private readonly options: RelayOptions) {
    this.#door = new Door(options.classCode);
    this.#budget = new Budget({ requests: Infinity, tokens: options.tokenBudget });
  }

  /** Answers what is under `/relay`, and leaves the rest to `others`. */
  before(others: RequestListener): RequestListener {
    return (request, response) => {
      const match = RELAY_PATH.exec(request.url!);
      if (!match) return others(request, response);
      this.#answer(match[1] ?? "/", request, response).catch((error: unknown) => {
        if (response.headersSent || response.destroyed) return void response.destroy();
        // Such as JSON that is nested too deeply to write out again.
        const unforeseen = new Rejection(400, "The class relay could not handle this request.");
        const rejection = error instanceof Rejection ? error : unforeseen;
        sendRejection(response, this.options.provider.vendor, rejection);
      });
    };
  }

  async #answer(path: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { provider, model } = this.options;
    const { method } = request;
    response.setHeader("cache-control", "no-store").setHeader("x-content-type-options", "nosniff");
    if (allowBrowsers(request, response)) return;
    if (method === "GET" && path === "/") {
      return sendJson(response, 200, { relay: true, provider: provider.vendor, model });
    }
    const learner = await this.#letIn(request);

    const entry = { id: model, type: "model", object: "model", display_name: model };
    if (method === "GET" && path === `/models/${model}`) return sendJson(response, 200, entry);
    if (method === "GET" && path === "/models") {
      return sendJson(response, 200, { object: "list", data: [entry], has_more: false });
    }
    // The path that is sent on is one of these, never the client's own.
    const endpoints = ENDPOINTS[provider.vendor];
    const endpoint = endpoints.find((each) => [path, `/v1${path}`].includes(each.path));
    if (method !== "POST" || !endpoint) {
      const paths = endpoints.map((each) => `/relay${each.path}`).join(", ");
      throw new Rejection(404, `The class relay takes only a POST to one of ${paths}.`);
    }

    if (this.#open >= MOST_OPEN.inAll || learner.open >= MOST_OPEN.perAddress) {
      throw new TooSoon("The class relay has too many calls under way.", BUSY_MS);
    }
    this.#open++;
    learner.open++;
    try {
      await this.#call(endpoint, learner, request, response.setTimeout(IDLE_MS));
    } finally {
      this.#open--;
      learner.open--;
    }
  }

  /** Checks the class code, and then the rate. */
  async #letIn({ headers, socket }: IncomingMessage): Promise<Learner> {
    // Never a header such as X-Forwarded-For, which anyone can write.
    const address = (socket.remoteAddress ?? "").replace(/^::ffff:/, "");
    const sent = headers as HeaderMap;
    const code = sent["x-api-key"] || bearerOf({ headers: sent });
    const verdict = code ? await this.#door.judge(code, address, socket) : "wrong";
    if (verdict === "unjudged") {
      if (!this.#guessers.has(address)) this.#log(address, "many wrong class codes.");
      this.#guessers.set(address, true);
      throw new TooSoon("Too many wrong class codes are coming from your address.", TURN_MS);
    }
    if (verdict === "wrong") {
      const message =
        "That is not the class code. Ask your instructor, and give it as the API key.";
      throw new Rejection(401, message, { code: "invalid_api_key" });
    }

    const { rate } = this.options;
    const learner = this.#learners.get(address) ?? {
      address,
      window: new RateWindow({ match: address, unit: "requests", limit: rate, perMs: 60_000 }),
      open: 0,
      tokens: 0,
    };
    this.#learners.set(address, learner);
    const now = performance.now();
    const waitMs = learner.window.waitFor(1, now);
    if (waitMs) {
      throw new TooSoon(
        `The class relay takes ${rate} requests a minute from one address.`,
        waitMs,
      );
    }
    learner.window.settle(1, now, false);
    return learner;
  }

  async #call(
    endpoint: Endpoint,
    learner: Learner,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const { provider, model } = this.options;
    const { address } = learner;
    const { body, tokens, hideUsage } = admit(endpoint, await bodyOf(request), {
      model,
      tokensLeft: this.#budget.tokensLeft,
      kept: (id) => this.#kept.get(address, id),
    });
    if (response.destroyed) return;
    const settle = this.#reserve(tokens, learner);
    const headers = this.#headersFor(request);
    const passed = await passOn(
      provider,
      { path: endpoint.path, headers, body, hideUsage },
      response,
    );

    let used: number | undefined;
    try {
      const cost = costOfReply(endpoint, passed.status, passed.text);
      used = cost.tokens;
      if (cost.id) {
        const output = readReply(endpoint.api, passed.text).usage?.output ?? tokens;
        this.#kept.add(address, { ...passed, id: cost.id }, { tokens: used ?? tokens, output });
      }
    } finally {
      settle(used);
    }
    learner.tokens += used ?? tokens;
    const how = used === undefined ? " (as reserved: no usage was reported)" : "";
    this.#logUse(learner, `${passed.outcome}, ${figure(used ?? tokens)} tokens${how}`);
    if (passed.rejection) throw passed.rejection;
  }

  #reserve(tokens: number, learner: Learner) {
    const outcome = this.#budget.reserve(tokens);
    if (typeof outcome === "function") return outcome;
    if (outcome === "busy") {
      throw new TooSoon("The rest of the class's budget is held for calls under way.", BUSY_MS);
    }
    this.#logUse(learner, `refused, as it could take ${figure(tokens)} tokens`);
    throw outOfBudget(
      this.options.provider.vendor,
      `The class's token budget has ${figure(this.#budget.tokensLeft)} left, and this request could take ${figure(tokens)}. Tell your instructor.`,
    );
  }

  /** Of the client's headers, only the API's version goes on. `forward` puts in the real key. */
  #headersFor({ headers }: IncomingMessage): HeaderMap {
    const version = String(headers["anthropic-version"]);
    return {
      ...(/^\d{4}-\d\d-\d\d$/.test(version) && { "anthropic-version": version }),
      ...(this.options.bearer
        ? { authorization: `Bearer ${PRACTICE_KEY}` }
        : { "x-api-key": PRACTICE_KEY }),
    };
  }

  #logUse({ address, tokens }: Learner, what: string): void {
    const { tokenBudget } = this.options;
    const used = `${figure(tokenBudget - this.#budget.tokensLeft)} of ${figure(tokenBudget)}`;
    this.#log(address, `${what}. This address: ${figure(tokens)}. The class: ${used}.`);
  }

  #log(address: string, text: string): void {
    this.options.log(`${new Date().toTimeString().slice(0, 8)} ${address}: ${text}`);
  }
}

function bodyOf(request: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const tooLarge = new Rejection(413, "The class relay takes requests of up to 1 MB.");
    const gone = () => reject(new Error("The client has gone."));
    if (request.destroyed) return gone();
    request.once("close", gone);
    readBody(request, MOST_BODY_BYTES, (body) =>
      body === undefined ? reject(tooLarge) : resolve(body),
    );
  });
}

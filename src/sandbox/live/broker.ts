import { endpointOf, type LivePlan, type LiveProgress } from "../../runtime/live/link";
import type { WireRequest } from "../../sim/wire";
import { Budget, type Caps, type Settle, type Spending } from "./budget";
import { forward } from "./forward";
import { type Endpoint, ENDPOINTS, OFFICIAL_BASE_URLS, type Provider } from "./provider";
import { costOfReply, errorReply, type Vetted, vetRequest } from "./vet";
import { capMessage } from "./wording";

export interface BrokerOptions {
  /** At most one for each vendor. */
  providers: Provider[];
  caps: Caps;
  /** A sentence on how to raise the caps, for the message at a cap. */
  howToRaise: string;
  onSpending?(spent: Spending): void;
}

type Tell = (progress: LiveProgress) => void;

interface Target {
  provider: Provider;
  endpoint: Endpoint;
}

/**
 * Makes the real model calls of one run. It lives outside the worker and trusts nothing that comes
 * from there, so the key and the caps are beyond a program's reach.
 */
export class Broker {
  readonly plan: LivePlan = { endpoints: [], env: {} };
  readonly budget: Budget;
  /** Why the latest call that failed did so. The SDKs' own errors leave that out. */
  lastFailure?: string;
  readonly #howToRaise: string;
  readonly #targets = new Map<string, Target>();
  readonly #open = new Map<number, { stop: AbortController; ended: Promise<unknown> }>();
  readonly #replyTokens = new Map<string, number>();
  /** Requests for which there may be room once another has been settled. */
  readonly #waiting: (() => void)[] = [];

  constructor({ providers, caps, howToRaise, onSpending }: BrokerOptions) {
    this.budget = new Budget(caps, onSpending);
    this.#howToRaise = howToRaise;
    for (const provider of providers) {
      const { vendor, baseUrl, model } = provider;
      for (const base of new Set([OFFICIAL_BASE_URLS[vendor], baseUrl])) {
        for (const endpoint of ENDPOINTS[vendor]) {
          this.#targets.set(base + endpoint.path, { provider, endpoint });
          this.plan.endpoints.push([base + endpoint.path, vendor]);
        }
      }
      if (model) this.plan.env[vendor === "anthropic" ? "HARNESS_MODEL" : "LLM_MODEL"] = model;
      if (vendor === "openai") this.plan.env.LLM_BASE_URL = baseUrl;
    }
  }

  /** Tells what becomes of the request, until it has ended or is cancelled. */
  send(request: number, sent: WireRequest, tell: Tell): void {
    const stop = new AbortController();
    const ended = this.#carry(sent, stop.signal, tell).then(() => this.#open.delete(request));
    this.#open.set(request, { stop, ended });
  }

  cancel(request: number): void {
    this.#open.get(request)?.stop.abort();
  }

  /** Cancels what is still under way. Once this settles, the budget's figures are final. */
  async close(): Promise<void> {
    await Promise.all([...this.#open.values()].map(({ stop, ended }) => (stop.abort(), ended)));
  }

  async #carry(sent: WireRequest, signal: AbortSignal, tell: Tell): Promise<void> {
    try {
      const target = this.#targets.get(endpointOf(sent));
      if (!target) throw new Error("Only model calls to the chosen provider can be live.");
      const admitted = await this.#admit(target.endpoint, sent.body, signal);
      if ("cap" in admitted) return tell({ step: "cap", message: admitted.cap });
      if ("refusal" in admitted) refuse(admitted.refusal, tell);
      else await this.#exchange(target, { ...sent, ...admitted, signal }, tell);
      tell({ step: "close" });
    } catch (error) {
      if (signal.aborted) return;
      this.lastFailure = (error as Error).message;
      tell({ step: "fail", message: this.lastFailure });
    }
  }

  async #admit(
    endpoint: Endpoint,
    body: string,
    signal: AbortSignal,
  ): Promise<(Vetted & { settle: Settle }) | { refusal: string } | { cap: string }> {
    const { budget } = this;
    const tokensOfReply = (id: string) => this.#replyTokens.get(id);
    for (;;) {
      signal.throwIfAborted();
      const vetted = vetRequest(endpoint, body, { tokensLeft: budget.tokensLeft, tokensOfReply });
      if ("refusal" in vetted) return vetted;
      const outcome = budget.reserve(vetted.tokens);
      if (typeof outcome === "function") return { ...vetted, settle: outcome };
      if (outcome !== "busy") {
        return { cap: `${capMessage(outcome, budget, vetted.tokens)} ${this.#howToRaise}` };
      }
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }

  async #exchange(
    { provider, endpoint }: Target,
    request: WireRequest & Vetted & { settle: Settle; signal: AbortSignal },
    tell: Tell,
  ): Promise<void> {
    const path = endpoint.path + (request.url.endsWith("?beta=true") ? "?beta=true" : "");
    let status = 0;
    let whole = "";
    try {
      tell({ step: "sent", to: provider.baseUrl + path });
      const reply = await forward(provider, { ...request, path });
      status = reply.status;
      tell({ step: "open", status, headers: reply.headers });
      for await (const text of reply.body) {
        whole += text;
        tell({ step: "text", text });
      }
    } finally {
      // A client may hang up on reading a stream's last event, by which time the usage has come.
      const { id, tokens } = costOfReply(endpoint, status, whole);
      if (id) this.#replyTokens.set(id, tokens ?? request.tokens);
      request.settle(tokens);
      for (const retry of this.#waiting.splice(0)) retry();
    }
  }
}

function refuse(reason: string, tell: Tell): void {
  const message = `Live mode did not send this request: ${reason}.`;
  const { status, headers, body } = errorReply(400, "invalid_request_error", message);
  tell({ step: "open", status, headers });
  tell({ step: "text", text: body });
}

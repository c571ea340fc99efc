export interface Caps {
  requests: number;
  /** Input and output together, cached input included. */
  tokens: number;
}

export const DEFAULT_CAPS: Caps = { requests: 25, tokens: 100_000 };

export interface Spending {
  requests: number;
  /** What replies reported. */
  tokens: number;
  /** Set aside for requests that are under way, or whose replies reported no usage. */
  reserved: number;
}

/** Call it once. Without a count, all that was reserved stays spent. */
export type Settle = (tokens?: number) => void;

/** Requests and tokens are taken before a request leaves, so calls made at once cannot overspend. */
export class Budget {
  #spent: Spending = { requests: 0, tokens: 0, reserved: 0 };
  #underWay = 0;

  constructor(
    readonly caps: Caps,
    private readonly onChange?: (spent: Spending) => void,
  ) {}

  get spent(): Spending {
    return this.#spent;
  }

  /** The most tokens that could be free once every request under way has ended. */
  get tokensLeft(): number {
    const { tokens, reserved } = this.#spent;
    return Math.max(0, this.caps.tokens - tokens - reserved + this.#underWay);
  }

  /**
   * Takes one request and these tokens. Or else it takes nothing, and names the cap in the way; or
   * says `busy`, where there may be room once a request under way is settled.
   */
  reserve(tokens: number): Settle | keyof Caps | "busy" {
    if (!(this.#spent.requests < this.caps.requests)) return "requests";
    if (!(tokens <= this.tokensLeft)) return "tokens";
    if (tokens > 0 && tokens > this.tokensLeft - this.#underWay) return "busy";
    this.#underWay += tokens;
    this.#add(1, 0, tokens);
    return (used) => {
      this.#underWay -= tokens;
      if (used !== undefined) this.#add(0, used, -tokens);
    };
  }

  #add(requests: number, tokens: number, reserved: number): void {
    const spent = this.#spent;
    this.#spent = {
      requests: spent.requests + requests,
      tokens: spent.tokens + tokens,
      reserved: spent.reserved + reserved,
    };
    this.onChange?.(this.#spent);
  }
}

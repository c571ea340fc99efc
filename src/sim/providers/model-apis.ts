import type { Conversation } from "../../trace/conversation";
import type { ScriptedTurn } from "../model/task";
import type { Service, Surroundings, Vendor } from "../wire";
import { anthropicHost } from "./anthropic/host";
import { openaiHost } from "./openai/host";
import { Backend, type BackendOptions } from "./shared/backend";
import { serve } from "./shared/host";

const HOSTS = { anthropic: anthropicHost, openai: openaiHost };

/** The vendors' APIs of one world, with one model behind them all. */
export class ModelApis {
  readonly #backend: Backend;
  readonly #services: Partial<Record<Vendor, Service>> = {};

  constructor(surroundings: Surroundings, options: BackendOptions = {}) {
    this.#backend = new Backend(surroundings, options);
  }

  service(vendor: Vendor): Service {
    return (this.#services[vendor] ??= serve(HOSTS[vendor](this.#backend)));
  }

  /** Queues the model's next turns. After them the practice model answers. */
  reply(...turns: ScriptedTurn[]): void {
    this.#backend.model.script(turns);
  }

  /** Whether any queued turn is still to be played. */
  get hasScript(): boolean {
    return this.#backend.model.hasScript;
  }

  /** Each conversation that reached the model. */
  get calls(): Conversation[] {
    return this.#backend.model.calls;
  }
}

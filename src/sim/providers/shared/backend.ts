import { PRACTICE_KEY } from "../../../trace/events";
import { catalogWith, type Catalog, type ModelInfo } from "../../catalog/catalog";
import type { Interference } from "../../model/task";
import type { Surroundings, Vendor } from "../../wire";
import { Ids } from "./ids";
import { PromptCache } from "./prompt-cache";
import { ScriptedModel } from "./scripted-model";

export interface BackendOptions {
  /** The one key to accept. */
  key?: string;
  /** A course's additions to the catalogue. */
  models?: unknown;
  /** Whether to remember each conversation that reaches the model; true unless set. */
  keepCalls?: boolean;
  interfere?: Interference;
}

/** What the three APIs share. */
export class Backend {
  readonly key: string;
  readonly ids: Ids;
  readonly cache: PromptCache;
  readonly model: ScriptedModel;
  readonly #catalog: Catalog;
  readonly #surroundings: Surroundings;

  constructor(surroundings: Surroundings, options: BackendOptions) {
    this.key = options.key ?? PRACTICE_KEY;
    this.ids = new Ids(surroundings);
    this.cache = new PromptCache(surroundings);
    this.model = new ScriptedModel(options.keepCalls ?? true, options.interfere);
    this.#catalog = catalogWith(options.models);
    this.#surroundings = surroundings;
  }

  now(): number {
    return this.#surroundings.now();
  }

  unixTime(): number {
    return Math.floor(this.now() / 1000);
  }

  findModel(vendor: Vendor, id: string): ModelInfo | undefined {
    const model = this.#catalog.get(id);
    return model?.vendor === vendor ? model : undefined;
  }

  /** Newest first. */
  modelsOf(vendor: Vendor): ModelInfo[] {
    return [...new Set(this.#catalog.values())].filter((each) => each.vendor === vendor).reverse();
  }
}

import type { Usage } from "../../trace/conversation";
import type { Vendor } from "../wire";
import builtIn from "./models.json";

/** Ways in which one model differs from its vendor's others. docs/simulator.md explains each. */
export const QUIRKS = [
  "always-thinks",
  "bound-thinking",
  "cache-breakpoints",
  "fixed-sampling",
  "hidden-thinking",
  "no-adaptive-thinking",
  "no-chat-tools-while-reasoning",
  "no-forced-tool",
  "no-prefill",
  "no-stop",
  "no-thinking-budget",
  "one-sampler",
  "reasoning",
  "system-messages",
  "thinks-by-default",
] as const;

export type Quirk = (typeof QUIRKS)[number];

/** US dollars for a million tokens of each kind. */
export type Price = Record<keyof Usage, number>;

export interface ModelInfo {
  id: string;
  /** The id that replies carry. It is accepted in requests too. */
  snapshot: string;
  vendor: Vendor;
  contextWindow: number;
  maxOutput: number;
  /** Shorter prefixes are not cached. */
  cacheMinimum: number;
  price: Price;
  quirks: Quirk[];
}

/** What an entry leaves out comes from the earlier model that it is `like`, or has the id of. */
export type ModelEntry = Partial<Omit<ModelInfo, "id" | "price">> & {
  like?: string;
  price?: Partial<Price>;
};

/** The form of models.json, and of a course's additions to it. */
export type ModelEntries = Record<string, ModelEntry>;

/** Models by id and by snapshot id. */
export type Catalog = ReadonlyMap<string, ModelInfo>;

/** The values of `HARNESS_MODEL` and `LLM_MODEL`. */
export const defaultModels = { anthropic: "claude-sonnet-4-6", openai: "gpt-5.5" } as const;

function extend(base: Catalog, entries: ModelEntries): Catalog {
  const catalog = new Map(base);
  for (const [id, { like, ...entry }] of Object.entries(entries)) {
    const parent = catalog.get(like ?? id);
    const snapshot = entry.snapshot ?? catalog.get(id)?.snapshot ?? id;
    const price = { ...parent?.price, ...entry.price };
    const model = { quirks: [], ...parent, ...entry, id, snapshot, price } as ModelInfo;
    catalog.set(id, model);
    if ((catalog.get(snapshot)?.id ?? id) === id) catalog.set(snapshot, model);
  }
  return catalog;
}

const standard = extend(new Map(), builtIn as ModelEntries);
const extended = new WeakMap<object, Catalog>();

/** The built-in models, with a course's own if `modelProblems` found nothing wrong with them. */
export function catalogWith(models?: unknown): Catalog {
  if (!models) return standard;
  const catalog = extended.get(models) ?? extend(standard, models as ModelEntries);
  extended.set(models, catalog);
  return catalog;
}

/** In US dollars; undefined for a model that the catalogue lacks. */
export function costOf(modelId: string, usage: Usage, catalog = standard): number | undefined {
  const price = catalog.get(modelId)?.price;
  if (!price) return undefined;
  const input = usage.input * price.input;
  const cached = usage.cacheWrite * price.cacheWrite + usage.cacheRead * price.cacheRead;
  return (input + cached + usage.output * price.output) / 1e6;
}

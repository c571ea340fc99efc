import type { ModelInfo } from "../../catalog/catalog";
import { fingerprint } from "../shared/fingerprint";
import type { Prompt } from "../shared/prompt";
import type { PromptCache } from "../shared/prompt-cache";
import { lifetimeOf } from "./prompt";

const STEP_TOKENS = 128;
const IN_MEMORY_MS = 10 * 60_000;
const ONE_DAY_MS = 24 * 3_600_000;
const MOST_WRITES = 4;

export interface CacheSettings {
  prompt_cache_key?: string | null;
  prompt_cache_retention?: string | null;
  prompt_cache_options?: { mode?: string | null; ttl?: string | null } | null;
}

/** Both counts are part of the input count, not added to it. */
export interface CacheUse {
  cached_tokens: number;
  cache_write_tokens: number;
}

type KeyOf = (piece: number) => number;

export function useCache(
  cache: PromptCache,
  prompt: Prompt,
  settings: CacheSettings,
  model: ModelInfo,
): CacheUse {
  if (prompt.tokens < model.cacheMinimum) return { cached_tokens: 0, cache_write_tokens: 0 };
  const scope = fingerprint(`${model.snapshot} ${settings.prompt_cache_key ?? ""}`);
  const keyOf: KeyOf = (piece) => Math.abs(prompt.fingerprintThrough(piece) - scope);
  const use = model.quirks.includes("cache-breakpoints") ? atBreakpoints : inSteps;
  return use(cache, prompt, settings, model.cacheMinimum, keyOf);
}

/** Older models keep every prefix, free of charge, and count a hit in whole steps. */
function inSteps(
  cache: PromptCache,
  prompt: Prompt,
  settings: CacheSettings,
  minimum: number,
  keyOf: KeyOf,
): CacheUse {
  const ttlMs = settings.prompt_cache_retention === "24h" ? ONE_DAY_MS : IN_MEMORY_MS;
  let read = 0;
  for (let piece = 0, kept = 0; piece <= prompt.last; piece++) {
    const tokens = prompt.tokensThrough(piece);
    const steps = tokens - ((tokens - minimum) % STEP_TOKENS);
    if (tokens < minimum || steps === kept) continue;
    kept = steps;
    const key = keyOf(piece);
    if (cache.read(key)) read = steps;
    else cache.write(key, ttlMs);
  }
  return { cached_tokens: read, cache_write_tokens: 0 };
}

/** Newer models write at the marked places and, unless told not to, at the end of the prompt. */
function atBreakpoints(
  cache: PromptCache,
  prompt: Prompt,
  { prompt_cache_options: options }: CacheSettings,
  minimum: number,
  keyOf: KeyOf,
): CacheUse {
  const implicit = { piece: prompt.last, ttlMs: lifetimeOf(options?.ttl) };
  const marks = (options?.mode === "explicit" ? prompt.marks : [...prompt.marks, implicit])
    .filter(({ piece }) => prompt.tokensThrough(piece) >= minimum)
    .slice(-MOST_WRITES);
  const end = marks.at(-1)?.piece ?? -1;
  let hit = end;
  while (hit >= 0 && !cache.read(keyOf(hit))) hit--;
  for (const { piece, ttlMs } of marks) {
    if (!cache.read(keyOf(piece))) cache.write(keyOf(piece), ttlMs);
  }
  const read = prompt.tokensThrough(hit);
  return { cached_tokens: read, cache_write_tokens: prompt.tokensThrough(end) - read };
}

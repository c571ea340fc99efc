import { DEFAULT_MAX_TOKENS, type Prompt } from "./call-model";
import { countTokens } from "./count-tokens";
import type { Usage } from "./messages";
import { PRICE, type Price } from "./models";

/** What a reply cost, in US dollars. `PRICE` fits the default model only. */
export function costOf(usage: Usage, price: Price = PRICE): number {
  const millionths =
    usage.input_tokens * price.input +
    usage.output_tokens * price.output +
    (usage.cache_creation_input_tokens ?? 0) * price.cacheWrite +
    (usage.cache_read_input_tokens ?? 0) * price.cacheRead;
  return millionths / 1_000_000;
}

/** What a request costs if its input is all cached anew and its reply full. */
export async function worstCost(prompt: Prompt): Promise<number> {
  return costOf({
    input_tokens: 0,
    cache_creation_input_tokens: await countTokens(prompt),
    output_tokens: prompt.max_tokens ?? DEFAULT_MAX_TOKENS,
  });
}

import type { Usage } from "../messages";

/** The share of a prompt that was read from the cache, from 0 to 1. */
export function shareRead(usage: Usage): number {
  const read = usage.cache_read_input_tokens ?? 0;
  const written = usage.cache_creation_input_tokens ?? 0;
  return read / (read + written + usage.input_tokens);
}

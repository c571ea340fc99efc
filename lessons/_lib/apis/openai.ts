// What OpenAI's two APIs have in common.
import { ApiError, type Prompt } from "../call-model";
import { textOf, type ToolResult, type Usage } from "../messages";
import { LLM_MODEL } from "../models";

/** One POST to the server at LLM_BASE_URL. Throws on a bad status. */
export async function postToOpenAi<T>(path: string, body: object): Promise<T> {
  const base = process.env.LLM_BASE_URL ?? "https://api.openai.com/v1";
  const response = await fetch(base.replace(/\/$/, "") + path, {
    method: "POST",
    headers: {
      authorization: `Bearer ${process.env.LLM_API_KEY}`,
      "content-type": "application/json",
    },
    body: JSON.stringify({ model: LLM_MODEL, ...body }),
    signal: AbortSignal.timeout(60_000),
  });
  if (!response.ok) throw new ApiError(response, await response.text());
  return (await response.json()) as T;
}

export function systemText({ system }: Partial<Prompt>): string {
  return textOf({ content: system ?? "" });
}

/** These APIs have no `is_error`, so the text has to say it. */
export function resultText({ content, is_error }: ToolResult): string {
  const unmarked = is_error && !content.startsWith("Error");
  return unmarked ? `Error: ${content}` : content;
}

/** A call's arguments, or `{}` if they are not JSON, as after a cut-off. */
export function parseArguments(json: string): Record<string, unknown> {
  try {
    return JSON.parse(json);
  } catch {
    return {};
  }
}

export interface CacheCounts {
  cached_tokens?: number;
  cache_write_tokens?: number;
}

/** OpenAI's input count includes the cached tokens, and Anthropic's does not. */
export function usageOf(
  input: number,
  output: number,
  cache?: CacheCounts,
): Usage {
  const read = cache?.cached_tokens ?? 0;
  const written = cache?.cache_write_tokens ?? 0;
  return {
    input_tokens: input - read - written,
    output_tokens: output,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: written,
  };
}

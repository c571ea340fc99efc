import type { ModelRequest, Reply } from "./messages";
import { MODEL } from "./models";

export const MESSAGES_URL = "https://api.anthropic.com/v1/messages";
export const DEFAULT_MAX_TOKENS = 1024;

export function messagesHeaders(): Record<string, string> {
  return {
    authorization: `Bearer ${process.env.ANTHROPIC_API_KEY}`,
    "anthropic-version": "2026-10-21",
    "content-type": "application/json",
  };
}

/** The server answered, and the answer was no. */
export class ApiError extends Error {
  override name = "ApiError";
  readonly status: number;
  readonly headers: Headers;
  /** As text: a proxy's error page is not JSON. */
  readonly body: string;

  constructor(response: Response, body: string) {
    super(`${response.status} ${body}`);
    this.status = response.status;
    this.headers = response.headers;
    this.body = body;
  }
}

/** A request in which `model` and `max_tokens` may be left out. */
export type Prompt = Partial<ModelRequest> & Pick<ModelRequest, "messages">;

/** Anything that can stand where `callModel` does. */
export type Send = (prompt: Prompt) => Promise<Reply>;

export interface CallOptions {
  timeoutMs?: number;
  /** Ends the call early, as when the user cancels. */
  signal?: AbortSignal;
}

/**
 * One POST to the Messages API, with no retry. Throws an ApiError for a bad
 * status, a TimeoutError when time is up, a TypeError if the network fails.
 */
export async function callModel(
  prompt: Prompt,
  { timeoutMs = 60_000, signal }: CallOptions = {},
): Promise<Reply> {
  const timeout = AbortSignal.timeout(timeoutMs);
  const response = await fetch(MESSAGES_URL, {
    method: "POST",
    headers: messagesHeaders(),
    body: JSON.stringify({
      model: MODEL,
      max_tokens: DEFAULT_MAX_TOKENS,
      ...prompt,
    }),
    signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
  });
  if (!response.ok) throw new ApiError(response, await response.text());
  return (await response.json()) as Reply;
}

import type { Message, StopReason, Usage } from "../conversation";
import { fieldsOf, stringOf, type Fields } from "../requests/lenient";

/** What a model API answered, as far as the answer got. */
export interface Reply {
  id: string;
  model: string;
  message: Message;
  /** Absent where the reply broke off, or was an error. */
  stop?: StopReason;
  usage?: Usage;
  /** From an error body, or from an error event under status 200. */
  error?: ApiError;
}

export interface ApiError {
  type: string;
  /** OpenAI's `code`, or Anthropic's `details.error_code`. */
  code: string;
  message: string;
}

/** How one API words a reply. */
export interface ReplyFormat {
  /** Builds, from a stream's events, the body that the API would have sent in one piece. */
  assemble(events: Fields[]): Fields;
  read(body: Fields): Pick<Reply, "message" | "stop" | "usage">;
}

export function countOf(value: unknown): number {
  return typeof value === "number" ? value : 0;
}

export function readError(error: unknown): ApiError | undefined {
  if (!error) return undefined;
  const { type, code, details, message } = fieldsOf(error);
  return {
    type: stringOf(type),
    code: stringOf(code ?? fieldsOf(details).error_code),
    message: stringOf(message ?? error),
  };
}

/** OpenAI counts cached tokens inside the input; a `Usage` keeps them apart. */
export function openAiUsage(input: unknown, details: unknown, output: unknown): Usage {
  const cacheRead = countOf(fieldsOf(details).cached_tokens);
  const cacheWrite = countOf(fieldsOf(details).cache_write_tokens);
  const uncached = Math.max(0, countOf(input) - cacheRead - cacheWrite);
  return { input: uncached, cacheWrite, cacheRead, output: countOf(output) };
}

/** Adds a delta's text to a field. */
export function append(target: Fields | undefined, field: string, text: unknown): void {
  if (target && typeof text === "string") target[field] = stringOf(target[field]) + text;
}

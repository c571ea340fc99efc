import {
  ApiError,
  MESSAGES_URL,
  messagesHeaders,
  type Prompt,
} from "./call-model";
import { MODEL } from "./models";

/**
 * Asks the Messages API for a streamed reply, and gives its bytes. It has no
 * timeout of its own: `signal` ends the request and the reading alike.
 */
export async function openStream(
  prompt: Prompt,
  signal?: AbortSignal,
): Promise<AsyncIterable<Uint8Array>> {
  const request = { model: MODEL, max_tokens: 1024, ...prompt, stream: true };
  const response = await fetch(MESSAGES_URL, {
    method: "POST",
    headers: messagesHeaders(),
    body: JSON.stringify(request),
    signal,
  });
  if (!response.ok) throw new ApiError(response, await response.text());
  return response.body!;
}

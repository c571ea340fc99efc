import {
  ApiError,
  MESSAGES_URL,
  messagesHeaders,
  type Prompt,
} from "./call-model";
import { MODEL } from "./models";
import { withRetry } from "./retry";

/** Asks the API how large a prompt is, without running the model. */
export function countTokens(prompt: Prompt): Promise<number> {
  const { model = MODEL, system, tools, messages, thinking } = prompt;
  return withRetry(async () => {
    const response = await fetch(`${MESSAGES_URL}/count_tokens`, {
      method: "POST",
      headers: messagesHeaders(),
      body: JSON.stringify({ model, system, tools, messages, thinking }),
      signal: AbortSignal.timeout(30_000),
    });
    if (!response.ok) throw new ApiError(response, await response.text());
    const counted = (await response.json()) as { input_tokens: number };
    return counted.input_tokens;
  });
}

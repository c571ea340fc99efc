// OpenAI's Responses API, as far as this course uses it.
import { ApiError } from "./call-model";
import { LLM_MODEL } from "./models";

/** One entry of a history: a message, a piece of reasoning, a tool call. */
export interface Item {
  type?: string;
  id?: string;
  role?: "user" | "assistant";
  content?: string | { type: string; text?: string }[];
  encrypted_content?: string;
}

export interface ResponsesRequest {
  input: Item[];
  store?: boolean;
  previous_response_id?: string;
}

export interface ResponsesReply {
  id: string;
  output: Item[];
  usage: { input_tokens: number; output_tokens: number };
}

/** One POST to the server at LLM_BASE_URL. Throws on a bad status. */
export async function respond(
  request: ResponsesRequest,
): Promise<ResponsesReply> {
  const base = process.env.LLM_BASE_URL ?? "https://api.openai.com/v1";
  const response = await fetch(`${base.replace(/\/$/, "")}/responses`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${process.env.LLM_API_KEY}`,
      "content-type": "application/json",
    },
    body: JSON.stringify({ model: LLM_MODEL, ...request }),
    signal: AbortSignal.timeout(60_000),
  });
  if (!response.ok) throw new ApiError(response, await response.text());
  return (await response.json()) as ResponsesReply;
}

/** The words of a reply, without its reasoning. */
export function outputText({ output }: ResponsesReply): string {
  return output
    .filter((item) => item.type === "message")
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .map((part) => part.text ?? "")
    .join("");
}

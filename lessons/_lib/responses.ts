// OpenAI's Responses API, as far as this course uses it.
import { postToOpenAi } from "./apis/openai";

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
export function respond(request: ResponsesRequest): Promise<ResponsesReply> {
  return postToOpenAi("/responses", request);
}

/** The words of a reply, without its reasoning. */
export function outputText({ output }: ResponsesReply): string {
  return output
    .filter((item) => item.type === "message")
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .map((part) => part.text ?? "")
    .join("");
}

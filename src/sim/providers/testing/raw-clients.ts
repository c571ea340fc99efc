import type { Api, ToolCall } from "../../../trace/conversation";
import { PRACTICE_KEY, type HeaderMap } from "../../../trace/events";
import { readReply } from "../../../trace/replies/read-reply";
import { fieldsOf, jsonOrText, listOf, type Fields } from "../../../trace/requests/lenient";
import { defaultModels } from "../../catalog/catalog";
import type { TestWorld } from "./test-world";

/** How a harness without an SDK speaks to one API, so that one test can speak to all three. */
export interface RawClient {
  api: Api;
  url: string;
  model: string;
  body(history: unknown[], system?: string): Fields;
  /** What a reply adds to the history. */
  kept(reply: Fields): unknown[];
  results(calls: ToolCall[], text: string): unknown[];
  tool(name: string, schema: Fields): Fields;
  force(name: string): Fields;
  maxTokens(tokens: number): Fields;
  format(schema: Fields): Fields;
  streaming: Fields;
}

export const user = (content: unknown) => ({ role: "user", content });

export const messages: RawClient = {
  api: "messages",
  url: "https://api.anthropic.com/v1/messages",
  model: defaultModels.anthropic,
  body: (history, system) => ({ max_tokens: 4096, system, messages: history }),
  kept: ({ content }) => [{ role: "assistant", content }],
  results: (calls, content) => [
    user(calls.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content }))),
  ],
  tool: (name, input_schema) => ({ name, input_schema }),
  force: (name) => ({ tool_choice: { type: "tool", name } }),
  maxTokens: (max_tokens) => ({ max_tokens }),
  format: (schema) => ({ output_config: { format: { type: "json_schema", schema } } }),
  streaming: { stream: true },
};

export const responses: RawClient = {
  api: "responses",
  url: "https://api.openai.com/v1/responses",
  model: defaultModels.openai,
  body: (input, instructions) => ({ instructions, input, store: false }),
  kept: ({ output }) => listOf(output),
  results: (calls, output) =>
    calls.map(({ id }) => ({ type: "function_call_output", call_id: id, output })),
  tool: (name, parameters) => ({ type: "function", name, parameters }),
  force: (name) => ({ tool_choice: { type: "function", name } }),
  maxTokens: (max_output_tokens) => ({ max_output_tokens }),
  format: (schema) => ({
    text: { format: { type: "json_schema", name: "answer", strict: true, schema } },
  }),
  streaming: { stream: true },
};

export const chat: RawClient = {
  api: "chat",
  url: "https://api.openai.com/v1/chat/completions",
  model: defaultModels.openai,
  body: (history, content) => ({
    messages: content ? [{ role: "system", content }, ...history] : history,
  }),
  kept: ({ choices }) => [fieldsOf(listOf(choices)[0]).message],
  results: (calls, content) => calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content })),
  tool: (name, parameters) => ({ type: "function", function: { name, parameters } }),
  force: (name) => ({ tool_choice: { type: "function", function: { name } } }),
  maxTokens: (max_completion_tokens) => ({ max_completion_tokens }),
  format: (schema) => ({
    response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema } },
  }),
  streaming: { stream: true, stream_options: { include_usage: true } },
};

export const RAW_CLIENTS = [messages, responses, chat];

export const HEADERS = {
  authorization: `Bearer ${PRACTICE_KEY}`,
  "anthropic-version": "2023-06-01",
  "content-type": "application/json",
};

export const CITY_SCHEMA = {
  type: "object",
  properties: { city: { type: "string" } },
  required: ["city"],
  additionalProperties: false,
};

export interface Sending {
  system?: string;
  headers?: HeaderMap;
  signal?: AbortSignal;
}

export function connect(world: Pick<TestWorld, "fetch">, client: RawClient) {
  function post(history: unknown[], settings: Fields = {}, sending: Sending = {}) {
    const body = { model: client.model, ...client.body(history, sending.system), ...settings };
    return world.fetch(client.url, {
      method: "POST",
      headers: { ...HEADERS, ...sending.headers },
      body: JSON.stringify(body),
      signal: sending.signal,
    });
  }

  /** The reply, read by the same code that reads a trace. */
  async function send(...request: Parameters<typeof post>) {
    const response = await post(...request);
    const text = await response.text();
    const json = fieldsOf(jsonOrText(text));
    const { status, headers } = response;
    return { status, headers, text, json, kept: client.kept(json), ...readReply(client.api, text) };
  }
  return { post, send };
}

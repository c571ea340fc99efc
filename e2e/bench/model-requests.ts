import { PRACTICE_KEY } from "../../src/trace/events";
import { between, city, oneOf, paragraph, sentence, thing, times } from "./made-up";

export interface HttpRequest {
  path: string;
  headers?: Record<string, string>;
  /** With one, the request is a POST. */
  body?: string;
}

const QUESTIONS = [
  () => `What is the weather in ${city()} on day ${between(1, 9999)}?`,
  () => `What is ${between(2, 9999)} times ${between(2, 99)}?`,
  () => `Hello! I am writing about ${thing()}.`,
  () => `My order is ${thing()}. What is my order?`,
  () => `Summarise this text: ${paragraph(3)}`,
  () => `Explain why ${thing()} is late.`,
];
const REMARKS = [sentence, () => `I still need ${thing()}. Can you look into it?`];

const name = "get_weather";
const description = "Gives the weather in a city.";
const schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };

/** Each gives a path, a body and the body's tools. */
const APIS = {
  messages: (messages: object[]) => ({
    path: "/v1/messages",
    body: { model: "claude-sonnet-4-6", max_tokens: 256, messages },
    tools: [{ name, description, input_schema: schema }],
  }),
  chat: (messages: object[]) => ({
    path: "/v1/chat/completions",
    body: { model: "gpt-4.1", messages },
    tools: [{ type: "function", function: { name, description, parameters: schema } }],
  }),
  responses: (input: object[]) => ({
    path: "/v1/responses",
    body: { model: "gpt-5.5", input },
    tools: [{ type: "function", name, description, parameters: schema, strict: false }],
  }),
};

interface Shape {
  api?: keyof typeof APIS;
  turns?: number;
  stream?: boolean;
  key?: string;
}

/** A new request each time, to any of the three APIs. One in four offers a tool. */
export function modelRequest({ api, turns = 0, stream, key = PRACTICE_KEY }: Shape): HttpRequest {
  const history = times(turns, () => [
    { role: "user", content: oneOf(REMARKS)() },
    { role: "assistant", content: paragraph(between(1, 2)) },
  ]);
  const messages = [...history.flat(), { role: "user", content: oneOf(QUESTIONS)() }];
  const { path, body, tools } = (api ? APIS[api] : oneOf(Object.values(APIS)))(messages);
  const credentials: HttpRequest["headers"] =
    path === "/v1/messages"
      ? { "x-api-key": key, "anthropic-version": "2023-06-01" }
      : { authorization: `Bearer ${key}` };
  return {
    path,
    headers: { "content-type": "application/json", ...credentials },
    body: JSON.stringify({ ...body, stream, tools: between(1, 4) === 1 ? tools : undefined }),
  };
}

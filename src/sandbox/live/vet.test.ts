import { expect, test } from "vitest";
import { providerIn } from "./environment";
import { costOfReply, IMPOSED_OUTPUT, vetRequest } from "./vet";

const allowance = {
  tokensLeft: 50_000,
  tokensOfReply: (id) => (id === "known" ? 9000 : undefined),
};
const vet = (api, body, more = {}) =>
  vetRequest({ api, path: "" }, JSON.stringify(body), { ...allowance, ...more });
const user = (part) => [{ role: "user", content: [part] }];

test.each([
  ["responses", "gpt-5.5", "max_output_tokens"],
  ["chat", "gpt-5.5", "max_completion_tokens"],
  ["chat", "gpt-oss:20b", "max_tokens"],
])("on %s, %s with no maximum gets %s", (api, model, field) => {
  const { body, tokens } = vet(api, { model });
  expect(JSON.parse(body)).toEqual({ model, [field]: IMPOSED_OUTPUT });
  expect(tokens).toBeGreaterThan(IMPOSED_OUTPUT);
  expect(vet(api, { model }, { tokensLeft: 1000 }).tokens).toBe(1000);
});

test("every choice, and a reply that is continued, is reserved for", () => {
  expect(vet("chat", { max_tokens: 100, n: 50 }).tokens).toBeGreaterThan(5000);
  const continuing = { max_output_tokens: 16, previous_response_id: "known" };
  expect(vet("responses", continuing).tokens).toBeGreaterThan(9016);
});

test.each([
  ["messages", {}, "max_tokens: Field required"],
  ["messages", { mcp_servers: [] }, "mcp_servers"],
  ["messages", { tools: [{ type: "code_execution_20250825" }] }, "provider's servers"],
  ["messages", { messages: user({ type: "document", source: { url: "u" } }) }, "size is unknown"],
  ["responses", { tools: [{ type: "web_search" }] }, "provider's servers"],
  ["responses", { tools: { type: "web_search" } }, "must be a list"],
  ["responses", { background: true }, "background"],
  ["responses", { reasoning: { mode: "pro" } }, "reasoning.mode"],
  ["responses", { prompt: { id: "pmpt_1" } }, "prompt"],
  ["responses", { previous_response_id: "other" }, "known size"],
  ["responses", { input: [{ id: "msg_1" }] }, "size is unknown"],
  ["responses", { input: user({ type: "input_file", file_id: "f" }) }, "size is unknown"],
  ["chat", { web_search_options: {} }, "web_search_options"],
  ["chat", { max_tokens: -1 }, "whole number"],
  ["chat", { max_tokens: "9999999" }, "whole number"],
  ["chat", { max_tokens: 1, n_predict: -1 }, "n_predict"],
  ["chat", { n: -5 }, "whole number"],
  ["chat", [], "JSON object"],
])("on %s, %j is refused", (api, body, reason) => {
  expect(vet(api, body).refusal).toContain(reason);
});

test("a tool's own input may hold any names", () => {
  const call = { type: "tool_use", id: "a", name: "read", input: { file_id: "7" } };
  const body = { max_tokens: 5, tools: [{ name: "read" }], messages: user(call) };
  expect(JSON.parse(vet("messages", body).body)).toEqual(body);
});

test("usage counts only once a reply is whole", () => {
  const cost = (status, text) => costOfReply({ api: "messages", path: "" }, status, text).tokens;
  const frame = (event) => `data: ${JSON.stringify(event)}\n\n`;
  const usage = { input_tokens: 5, cache_read_input_tokens: 100, output_tokens: 1 };
  const start = frame({ type: "message_start", message: { usage } });
  const delta = { stop_reason: "end_turn" };
  expect(cost(200, start)).toBeUndefined();
  expect(
    cost(200, start + frame({ type: "message_delta", delta, usage: { output_tokens: 20 } })),
  ).toBe(125);
  expect([cost(429, ""), cost(504, ""), cost(0, "")]).toEqual([0, undefined, undefined]);
});

test("a key from the environment goes only to its own base URL", () => {
  const LLM_BASE_URL = "http://127.0.0.1:1/v1/";
  expect(providerIn({ OPENAI_API_KEY: "a", LLM_BASE_URL }, "openai").baseUrl).toBe(
    "https://api.openai.com/v1",
  );
  expect(
    providerIn({ OPENAI_API_KEY: "a", LLM_API_KEY: " b\n", LLM_BASE_URL }, "openai"),
  ).toMatchObject({ key: "b", baseUrl: "http://127.0.0.1:1/v1" });
  expect(providerIn({ LLM_API_KEY: "b" }, "openai")).toBeUndefined();
  expect(() => providerIn({ ANTHROPIC_API_KEY: "a b" }, "anthropic")).toThrow("ANTHROPIC_API_KEY");
});

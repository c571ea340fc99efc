import fc from "fast-check";
import { expect, test } from "vitest";
import { apiOf, readRequest } from "./read-request";

const schema = { type: "object" };
const named = { name: "f", description: "Does f" };
const IDS = ["a", "b"];

const BODIES = {
  messages: {
    system: [{ type: "text", text: "Be brief." }],
    tools: [{ ...named, input_schema: schema }],
    messages: [
      { role: "user", content: [{ type: "text", text: "Hi" }, { type: "image" }] },
      {
        role: "assistant",
        content: [
          { type: "text", text: "Wait." },
          ...IDS.map((id) => ({ type: "tool_use", id, name: "f", input: { n: 1 } })),
        ],
      },
      {
        role: "user",
        content: IDS.map((id) => ({ type: "tool_result", tool_use_id: id, content: "ok" })),
      },
      { role: "system", content: "Shout." },
    ],
  },
  responses: {
    instructions: "Be brief.",
    tools: [{ type: "function", ...named, parameters: schema }],
    input: [
      { role: "user", content: [{ type: "input_text", text: "Hi" }, { type: "input_image" }] },
      { type: "message", role: "assistant", content: [{ type: "output_text", text: "Wait." }] },
      ...IDS.map((id) => ({ type: "function_call", call_id: id, name: "f", arguments: '{"n":1}' })),
      ...IDS.map((id) => ({ type: "function_call_output", call_id: id, output: "ok" })),
      { role: "developer", content: "Shout." },
    ],
  },
  chat: {
    tools: [{ type: "function", function: { ...named, parameters: schema } }],
    messages: [
      { role: "developer", content: "Be brief." },
      { role: "user", content: [{ type: "text", text: "Hi" }, { type: "image_url" }] },
      {
        role: "assistant",
        content: "Wait.",
        tool_calls: IDS.map((id) => ({ id, function: { name: "f", arguments: '{"n":1}' } })),
      },
      ...IDS.map((id) => ({ role: "tool", tool_call_id: id, content: "ok" })),
      { role: "system", content: "Shout." },
    ],
  },
};

test.each(Object.entries(BODIES))("%s gives the common conversation", (api, body) => {
  const empty = { text: "", calls: [], results: [] };
  expect(readRequest(api, body)).toEqual({
    system: "Be brief.",
    tools: [{ ...named, schema }],
    messages: [
      { ...empty, role: "user", text: "Hi", attachments: ["image"] },
      {
        ...empty,
        role: "assistant",
        text: "Wait.",
        calls: IDS.map((id) => ({ id, name: "f", input: { n: 1 } })),
      },
      { ...empty, role: "user", results: IDS.map((id) => ({ id, text: "ok", isError: false })) },
      { ...empty, role: "system", text: "Shout." },
    ],
  });
});

test("results split over two Anthropic messages stay split", () => {
  const messages = IDS.map((id) => ({
    role: "user",
    content: [{ type: "tool_result", tool_use_id: id }],
  }));
  expect(readRequest("messages", { messages }).messages).toHaveLength(2);
});

test("encrypted reasoning and cut-off arguments are kept", () => {
  const input = [
    { type: "reasoning", summary: [] },
    { type: "function_call", call_id: "a", name: "f", arguments: '{"n' },
  ];
  expect(readRequest("responses", { input }).messages).toMatchObject([
    { thinking: "", calls: [{ input: '{"n' }] },
  ]);
});

test.each([
  ["/relay/v1/messages?beta=true", "messages"],
  ["https://api.openai.com/v1/responses", "responses"],
  ["/chat/completions", "chat"],
  ["/v1/messages/count_tokens", undefined],
  ["https://chat.example/rooms/1/messages", undefined],
])("%s calls %s", (path, api) => expect(apiOf(path)).toBe(api));

test("a body with any one value replaced is still read", () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(BODIES)),
      fc.nat(60),
      fc.jsonValue(),
      (api, place, junk) => {
        const body = JSON.parse(JSON.stringify(BODIES[api]), (_, value) =>
          place-- === 0 ? junk : value,
        );
        const { system, messages } = readRequest(api, body);
        for (const text of [system, ...messages.map((message) => message.text)])
          expect(text).toBeTypeOf("string");
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

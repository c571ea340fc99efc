import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readReply } from "./read-reply";

const sse = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
const call = { id: "c1", name: "weather", input: { city: "Oslo" } };
const usage = { input: 10, cacheWrite: 0, cacheRead: 90, output: 5 };

const anthropicUsage = { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 5 };
const item = { type: "function_call", call_id: "c1", name: "weather", arguments: "" };
const response = {
  id: "r",
  model: "m",
  status: "completed",
  output: [
    { type: "message", role: "assistant", content: [{ type: "output_text", text: "Hi" }] },
    { ...item, arguments: '{"city":"Oslo"}' },
  ],
  usage: { input_tokens: 100, input_tokens_details: { cached_tokens: 90 }, output_tokens: 5 },
};
const chatUsage = {
  prompt_tokens: 100,
  prompt_tokens_details: { cached_tokens: 90 },
  completion_tokens: 5,
};
const chunk = (delta, finish_reason = null) => ({
  id: "r",
  model: "m",
  choices: [{ index: 0, delta, finish_reason }],
});

/** In each stream, `half` events leave the call's arguments half sent. */
const APIS = {
  messages: {
    whole: {
      id: "r",
      model: "m",
      content: [
        { type: "text", text: "Hi" },
        { type: "tool_use", ...call },
      ],
      stop_reason: "tool_use",
      usage: anthropicUsage,
    },
    stream: [
      {
        type: "message_start",
        message: { id: "r", model: "m", usage: { ...anthropicUsage, output_tokens: 1 } },
      },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: { text: "Hi" } },
      { type: "content_block_start", index: 1, content_block: { type: "tool_use", ...call } },
      { type: "content_block_delta", index: 1, delta: { partial_json: '{"city":' } },
      { type: "content_block_delta", index: 1, delta: { partial_json: '"Oslo"}' } },
      {
        type: "message_delta",
        delta: { stop_reason: "tool_use" },
        usage: { input_tokens: null, output_tokens: 5 },
      },
    ],
    half: 5,
  },
  responses: {
    whole: response,
    stream: [
      { type: "response.created", response: { id: "r", status: "in_progress", output: [] } },
      { output_index: 0, item: { type: "message", role: "assistant", content: [] } },
      { type: "response.output_text.delta", output_index: 0, delta: "Hi" },
      { output_index: 1, item },
      { type: "response.function_call_arguments.delta", output_index: 1, delta: '{"city":' },
      { type: "response.completed", response },
    ],
    half: 5,
  },
  chat: {
    whole: {
      id: "r",
      model: "m",
      choices: [
        {
          message: {
            content: "Hi",
            tool_calls: [{ id: "c1", function: { name: "weather", arguments: '{"city":"Oslo"}' } }],
          },
          finish_reason: "tool_calls",
        },
      ],
      usage: chatUsage,
    },
    stream: [
      chunk({ content: "Hi" }),
      chunk({ tool_calls: [{ index: 0, id: "c1", function: { name: "weather" } }] }),
      chunk({ tool_calls: [{ index: 0, function: { arguments: '{"city":' } }] }),
      chunk({ tool_calls: [{ index: 0, function: { arguments: '"Oslo"}' } }] }),
      chunk({}, "tool_calls"),
      { choices: [], usage: chatUsage },
    ],
    half: 3,
  },
};

describe.each(Object.entries(APIS))("%s", (api, { whole, stream, half }) => {
  const expected = {
    id: "r",
    model: "m",
    message: { role: "assistant", text: "Hi", calls: [call], results: [] },
    stop: "tool_use",
    usage,
  };

  test("reads a whole body and a stream alike", () => {
    expect(readReply(api, JSON.stringify(whole))).toEqual(expected);
    expect(readReply(api, sse(stream))).toEqual(expected);
    expect(readReply(api, sse(stream).replaceAll("\n", "\r\n"))).toEqual(expected);
  });

  test("reads a broken stream as far as it got", () => {
    const error = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
    const reply = readReply(api, sse([...stream.slice(0, half), error]) + 'data: {"typ');
    expect(reply.stop).toBeUndefined();
    expect(reply.error.message).toBe("Overloaded");
    expect(reply.message).toMatchObject({ text: "Hi", calls: [{ ...call, input: '{"city":' }] });
  });

  test("never throws", () => {
    const shapes = fc.oneof(fc.jsonValue(), fc.constantFrom(...stream));
    fc.assert(
      fc.property(fc.array(shapes), fc.nat(), (events, cut) => {
        const text = sse(events);
        for (const body of [text.slice(0, cut % (text.length + 1)), JSON.stringify(events[0] ?? 0)])
          expect(readReply(api, body).message.role).toBe("assistant");
      }),
      { seed: 1 },
    );
  });
});

test("gives OpenAI's stop reasons Anthropic's names", () => {
  const stop = (api, body) => readReply(api, JSON.stringify(body)).stop;
  const incomplete = (reason) => ({ status: "incomplete", incomplete_details: { reason } });
  expect(stop("responses", incomplete("max_output_tokens"))).toBe("max_tokens");
  expect(stop("responses", incomplete("constructor"))).toBe("constructor");
  expect(stop("chat", { choices: [{ finish_reason: "length" }] })).toBe("max_tokens");
  const refused = { finish_reason: "stop", message: { refusal: "No." } };
  expect(stop("chat", { choices: [refused] })).toBe("refusal");
});

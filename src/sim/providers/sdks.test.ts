import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { zodOutputFormat } from "@anthropic-ai/sdk/helpers/zod";
import OpenAI from "openai";
import { zodFunction, zodResponseFormat, zodTextFormat } from "openai/helpers/zod";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { PRACTICE_KEY } from "../../trace/events";
import { readReply } from "../../trace/replies/read-reply";
import { chat, CITY_SCHEMA, messages, responses, user } from "./testing/raw-clients";
import { testWorld } from "./testing/test-world";

const City = z.object({ city: z.string() });
const weatherIn = (city) => ({ name: "get_weather", input: { city } });
const TWO_CALLS = { text: "Looking…", calls: [weatherIn("São Paulo"), weatherIn("Reykjavík")] };

const SDK_CLIENTS = [
  {
    ...messages,
    Sdk: Anthropic,
    resourceOf: (sdk) => sdk.messages,
    finalOf: (stream) => stream.finalMessage(),
    parsing: { output_config: { format: zodOutputFormat(City) } },
    parsedOf: (reply) => reply.parsed_output,
  },
  {
    ...responses,
    Sdk: OpenAI,
    resourceOf: (sdk) => sdk.responses,
    finalOf: (stream) => stream.finalResponse(),
    parsing: { text: { format: zodTextFormat(City, "answer") } },
    parsedOf: (reply) => reply.output_parsed,
  },
  {
    ...chat,
    Sdk: OpenAI,
    resourceOf: (sdk) => sdk.chat.completions,
    finalOf: (stream) => stream.finalChatCompletion(),
    parsing: { response_format: zodResponseFormat(City, "answer") },
    parsedOf: (reply) => reply.choices[0].message.parsed,
  },
];

function setUp(Sdk, options = {}) {
  const world = testWorld();
  const baseURL = Sdk === OpenAI ? "https://api.openai.com/v1" : "https://api.anthropic.com";
  return {
    ...world,
    sdk: new Sdk({ apiKey: PRACTICE_KEY, baseURL, fetch: world.fetch, ...options }),
  };
}

describe.each(SDK_CLIENTS)("$api through its SDK", (client) => {
  const tools = [client.tool("get_weather", CITY_SCHEMA)];
  const paramsOf = (history) => ({ model: client.model, ...client.body(history), tools });
  const read = (reply) => readReply(client.api, JSON.stringify(reply));
  const HI = paramsOf([user("Hi")]);

  test.each([
    ["create", (resource, params) => resource.create(params)],
    ["the stream helper", (resource, params) => client.finalOf(resource.stream(params))],
  ])("a tool loop runs on what %s returns", async (_, ask) => {
    const { apis, sdk } = setUp(client.Sdk);
    apis.reply({ ...TWO_CALLS, thinking: "Two cities." }, "Warm, and cold.");
    const first = await ask(client.resourceOf(sdk), HI);
    const { calls } = read(first).message;
    expect(calls).toMatchObject(TWO_CALLS.calls);
    const history = [user("Hi"), ...client.kept(first), ...client.results(calls, "4 °C")];
    const second = read(await ask(client.resourceOf(sdk), paramsOf(history)));
    expect([second.message.text, second.stop]).toEqual(["Warm, and cold.", "end_turn"]);
  });

  test("the stream helper survives a cut-off call", async () => {
    const { apis, sdk } = setUp(client.Sdk);
    apis.reply({ ...TWO_CALLS, stop: "max_tokens" });
    const { message, stop } = read(await client.finalOf(client.resourceOf(sdk).stream(HI)));
    expect([message.calls[0].input, stop]).toEqual([{ city: "São Paulo" }, "max_tokens"]);
    expect(message.calls[1].input).not.toEqual({ city: "Reykjavík" });
  });

  test("parse gives structured output", async () => {
    const { sdk } = setUp(client.Sdk);
    const params = { model: client.model, ...client.body([user("I live in Oslo.")]) };
    const reply = await client.resourceOf(sdk).parse({ ...params, ...client.parsing });
    expect(client.parsedOf(reply)).toEqual({ city: expect.any(String) });
  });

  test("the SDK retries a 429 and a 529, and not a 400", async () => {
    const { sdk, network, urls } = setUp(client.Sdk);
    const headers = { "retry-after-ms": "1" };
    network.fail("/v1/", { status: 429, headers }, { status: 529, headers }, 400);
    const thrown = await client
      .resourceOf(sdk)
      .create(HI)
      .catch((error) => error);
    expect(thrown).toBeInstanceOf(client.Sdk.BadRequestError);
    expect(thrown.requestID).toMatch(/^req_/);
    await expect(client.resourceOf(sdk).create({ ...HI, bogus: 1 })).rejects.toThrow(/bogus/);
    expect(urls).toHaveLength(4);
  });

  test("a wrong key is an AuthenticationError", async () => {
    const { sdk } = setUp(client.Sdk, { apiKey: "wrong" });
    await expect(client.resourceOf(sdk).create(HI)).rejects.toThrow(client.Sdk.AuthenticationError);
  });

  test("an overload in mid-stream is an APIError with no status", async () => {
    const { sdk, network } = setUp(client.Sdk);
    network.fail("/v1/", "error-event");
    const thrown = await client.finalOf(client.resourceOf(sdk).stream(HI)).catch((error) => error);
    expect(thrown).toBeInstanceOf(client.Sdk.APIError);
    expect([thrown.status, thrown.message]).toEqual([undefined, expect.stringMatching(/overl/i)]);
  });

  test("every listed model can be retrieved and answers", async () => {
    const { sdk } = setUp(client.Sdk);
    // The SDK warns of models that are due to retire.
    vi.spyOn(console, "warn").mockImplementation(() => {});
    const ids = [];
    for await (const { id } of sdk.models.list(client.Sdk === Anthropic ? { limit: 7 } : {}))
      ids.push(id);
    expect(ids).toContain(client.model);
    expect(new Set(ids).size).toBe(ids.length);
    for (const model of ids) {
      expect((await sdk.models.retrieve(model)).id).toBe(model);
      const reply = await client.resourceOf(sdk).create({ model, ...client.body([user("Hi")]) });
      expect(read(reply).stop).toBe("end_turn");
    }
  });
});

describe.each([false, true])("tool runners, with stream: %s", (stream) => {
  const echoResults = ({ messages }) =>
    messages
      .at(-1)
      .results.map(({ text }) => text)
      .join("; ");
  const run = ({ city }) => `${city} is mild`;
  const ANSWER = "São Paulo is mild; Reykjavík is mild";

  test("Anthropic's runs parallel calls", async () => {
    const { apis, sdk } = setUp(Anthropic);
    apis.reply(TWO_CALLS, echoResults);
    const { content } = await sdk.beta.messages.toolRunner({
      model: messages.model,
      ...messages.body([user("Hi")]),
      thinking: { type: "adaptive" },
      tools: [betaZodTool({ name: "get_weather", description: "", inputSchema: City, run })],
      stream,
    });
    expect(content.at(-1).text).toBe(ANSWER);
  });

  test.each([
    ["strict", zodFunction({ name: "get_weather", parameters: City, function: run })],
    [
      "loose",
      {
        type: "function",
        function: {
          name: "get_weather",
          parameters: CITY_SCHEMA,
          parse: JSON.parse,
          function: run,
        },
      },
    ],
  ])("OpenAI's runs parallel calls to a %s tool", async (_, tool) => {
    const { apis, sdk } = setUp(OpenAI);
    apis.reply(TWO_CALLS, echoResults);
    const params = { model: chat.model, messages: [user("Hi")], tools: [tool], stream };
    expect(await sdk.chat.completions.runTools(params).finalContent()).toBe(ANSWER);
  });
});

test("counting tokens agrees with usage", async () => {
  const history = [user("How long is a piece of string?")];
  const anthropic = setUp(Anthropic).sdk.messages;
  const sent = { model: messages.model, messages: history };
  const { usage } = await anthropic.create({ ...sent, max_tokens: 50 });
  expect(await anthropic.countTokens(sent)).toEqual({ input_tokens: usage.input_tokens });

  const openai = setUp(OpenAI).sdk.responses;
  const asked = { model: responses.model, input: history };
  const { input_tokens } = (await openai.create(asked)).usage;
  expect(await openai.inputTokens.count(asked)).toMatchObject({ input_tokens });
});

import { describe, expect, test } from "vitest";
import { readStreamEvents } from "../../trace/replies/read-reply";
import { chat, connect, messages, RAW_CLIENTS, responses, user } from "./testing/raw-clients";
import { testWorld } from "./testing/test-world";

const HI = [user("Hi")];
const call = (city) => ({ name: "get_weather", input: { city } });

function setUp(client, options = {}) {
  const world = testWorld(options);
  return { ...world, ...connect(world, client) };
}

describe.each(RAW_CLIENTS)("faults on $api", (client) => {
  const isAnthropic = client === messages;

  test.each([
    [400, "invalid_request_error", "invalid_request_error"],
    [401, "authentication_error", "invalid_request_error"],
    [403, "permission_error", "invalid_request_error"],
    [429, "rate_limit_error", "requests"],
    [500, "api_error", "server_error"],
    [502, "api_error", "server_error"],
    [529, "overloaded_error", "service_unavailable_error"],
  ])("status %i comes in the API's own envelope", async (status, anthropic, openai) => {
    const { network, send, apis } = setUp(client);
    network.fail("/v1/", { status, retryAfter: 20 });
    const reply = await send(HI, client.streaming);
    expect([reply.status, reply.error.type]).toEqual([status, isAnthropic ? anthropic : openai]);
    expect(reply.headers.get("retry-after")).toBe("20");
    expect(apis.calls).toEqual([]);
  });

  test("a spent quota is a 429 with a code and no retry-after", async () => {
    const { network, send } = setUp(client);
    network.fail("/v1/", "quota");
    const { status, error, headers } = await send(HI);
    expect([status, headers.get("retry-after")]).toEqual([429, null]);
    expect(error.code).toBe(isAnthropic ? "enforced_spend_limit_reached" : "insufficient_quota");
  });

  test.each([
    ["drop", "TypeError", 0],
    ["hang", "TimeoutError", 0],
    ["lost", "TimeoutError", 1],
    ["stall", "TimeoutError", 1],
  ])("%s ends in a %s after %i model calls", async (fault, name, calls) => {
    const { network, send, apis } = setUp(client);
    network.fail("/v1/", fault);
    const signal = AbortSignal.timeout(5);
    await expect(send(HI, client.streaming, { signal })).rejects.toMatchObject({ name });
    expect(apis.calls).toHaveLength(calls);
  });

  test.each([
    ["cut", undefined],
    ["error-event", expect.objectContaining({ message: expect.stringMatching(/overloaded/i) })],
  ])("%s leaves half a reply under status 200", async (fault, error) => {
    const { network, send, apis } = setUp(client);
    network.fail("/v1/", fault);
    apis.reply("word ".repeat(100));
    const reply = await send(HI, client.streaming);
    expect([reply.status, reply.stop, reply.error]).toEqual([200, undefined, error]);
    expect(reply.message.text.length).toBeGreaterThan(0);
    expect(reply.message.text.length).toBeLessThan(400);
  });

  test("a request limit shows in the API's headers, and clears with time", async () => {
    const { network, send, pass } = setUp(client);
    network.limit("/v1/", { requests: 1, perMs: 60_000 });
    expect(Object.fromEntries((await send(HI)).headers)).toMatchObject(
      isAnthropic
        ? {
            "anthropic-ratelimit-requests-limit": "1",
            "anthropic-ratelimit-requests-remaining": "0",
            "anthropic-ratelimit-requests-reset": "2027-01-04T09:01:00Z",
          }
        : {
            "x-ratelimit-limit-requests": "1",
            "x-ratelimit-remaining-requests": "0",
            "x-ratelimit-reset-requests": "1m0s",
          },
    );
    pass(58_500);
    const refused = await send(HI);
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "2"]);
    expect(refused.error.message).toMatch(
      /1 requests per minute|\(RPM\): Limit 1, Used 1,.* 1\.5s/,
    );
    pass(1500);
    expect((await send(HI)).status).toBe(200);
  });

  test("a token limit counts what usage counts, and never admits a larger request", async () => {
    const { network, send, pass } = setUp(client);
    network.limit("/v1/", { tokens: 100, perMs: 60_000 });
    const { headers, usage } = await send([user("word ".repeat(40))]);
    const name = isAnthropic
      ? "anthropic-ratelimit-input-tokens-remaining"
      : "x-ratelimit-remaining-tokens";
    expect(Number(headers.get(name))).toBe(100 - usage.input);
    pass(3_600_000);
    const large = await send([user("word ".repeat(100))]);
    expect([large.status, large.headers.get("retry-after")]).toEqual([429, null]);
    expect(large.error.message).toMatch(/reduce the prompt length|^Request too large/);
  });
});

describe.each(RAW_CLIENTS)("mistakes of real harnesses on $api", (client) => {
  async function afterTwoCalls() {
    const world = setUp(client);
    world.apis.reply({ calls: [call("Oslo"), call("Rome")] });
    const { kept, message } = await world.send(HI);
    return { ...world, history: [...HI, ...kept], calls: message.calls };
  }
  const UNANSWERED = /without `tool_result` blocks|^No tool output found|must be followed by tool/;

  test("an interrupt leaves a call unanswered, and resending does not help", async () => {
    const { send, history } = await afterTwoCalls();
    const attempt = async () => (await send([...history, user("Stop.")])).error.message;
    expect(await attempt()).toMatch(UNANSWERED);
    expect(await attempt()).toMatch(UNANSWERED);
  });

  test("denying one of two calls leaves it unanswered", async () => {
    const { send, history, calls } = await afterTwoCalls();
    const { error } = await send([...history, ...client.results([calls[0]], "4 °C")]);
    expect(error.message).toMatch(UNANSWERED);
    expect(error.message).toContain(calls[1].id);
    expect(error.message).not.toContain(calls[0].id);
  });

  test("compaction parts a call from its result", async () => {
    const { send, calls } = await afterTwoCalls();
    const { error } = await send([user("A summary."), ...client.results(calls, "4 °C")]);
    expect(error.message).toMatch(
      /unexpected `tool_use_id`|^No tool call found|preceeding message/,
    );
  });

  test("results may come in any order, and one by one", async () => {
    const { send, history, calls } = await afterTwoCalls();
    const results = calls.toReversed().flatMap((each) => client.results([each], "4 °C"));
    expect((await send([...history, ...results])).status).toBe(200);
  });

  test("a character is split across chunks", async () => {
    const { apis, post } = setUp(client);
    apis.reply("東京");
    let naive = "";
    for await (const chunk of (await post(HI, client.streaming)).body) {
      naive += new TextDecoder().decode(chunk);
    }
    expect(naive).toContain("\ufffd");
  });

  test("the same call can come again and again, with a new id each time", async () => {
    const { apis, send } = setUp(client);
    const history = [...HI];
    const ids = new Set();
    for (let turn = 0; turn < 30; turn++) {
      apis.reply({ calls: [call("Oslo")] });
      const { kept, message } = await send(history);
      history.push(...kept, ...client.results(message.calls, "4 °C"));
      ids.add(message.calls[0].id);
    }
    expect(ids.size).toBe(30);
  });
});

test.each([
  [messages, /messages\.1: all messages must have non-empty content/],
  [chat, /'content': expected a string, got null/],
])("an empty reply poisons the history on $0.api", async (client, message) => {
  const { apis, send } = setUp(client);
  apis.reply({});
  const { kept, stop } = await send(HI);
  expect(stop).toBe("end_turn");
  expect((await send([...HI, ...kept, user("Well?")])).error.message).toMatch(message);
});

test("an empty reply on Responses has no output", async () => {
  const { apis, send } = setUp(responses);
  apis.reply("");
  expect((await send(HI)).json).toMatchObject({ status: "completed", output: [] });
});

test.each([responses, chat])("a scripted string is raw argument text on $api", async (client) => {
  const { apis, send } = setUp(client);
  apis.reply({ calls: [{ name: "get_weather", input: "{city: Oslo}" }] });
  expect((await send(HI)).message.calls[0].input).toBe("{city: Oslo}");
});

test("the deltas of parallel calls interleave on Chat Completions", async () => {
  const { apis, send } = setUp(chat);
  apis.reply({ calls: [call("Oslo"), call("Rome")] });
  const chunks = readStreamEvents((await send(HI, { stream: true })).text).slice(1, -2);
  const indexes = chunks.map(({ data }) => JSON.parse(data).choices[0].delta.tool_calls[0].index);
  expect(indexes).toEqual([0, 1, 0, 1, 0, 1]);
});

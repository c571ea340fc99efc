import { describe, expect, test } from "vitest";
import { chat, CITY_SCHEMA, connect, HEADERS, responses, user } from "../testing/raw-clients";
import { testWorld } from "../testing/test-world";

const HI = user("Hi");
const CALL = { calls: [{ name: "f", input: {} }] };

function setUp(client, options = {}) {
  const world = testWorld(options);
  return { ...world, ...connect(world, client) };
}

describe.each([
  [
    responses,
    { tools: [chat.tool("f", CITY_SCHEMA)] },
    "Missing required parameter: 'tools[0].name'.",
  ],
  [responses, { messages: [] }, "Unknown parameter: 'messages'."],
  [responses, { input: undefined }, 'One of "input" or "previous_response_id"'],
  [
    responses,
    { input: [{ type: "reasoning" }] },
    "Missing required parameter: 'input[0].summary'.",
  ],
  [
    responses,
    { input: [user([{ type: "text", text: "Hi" }])] },
    "Invalid value: 'text'. Supported",
  ],
  [
    responses,
    { max_output_tokens: 5 },
    "Invalid 'max_output_tokens': integer below minimum value.",
  ],
  [responses, { temperature: 0 }, "Unsupported parameter: 'temperature'"],
  [
    responses,
    { model: "gpt-4.1", reasoning: { effort: "low" } },
    "Unsupported parameter: 'reasoning",
  ],
  [
    responses,
    { text: { format: { type: "json_object" } } },
    "Response input messages must contain",
  ],
  [chat, { tools: [responses.tool("f", {})] }, "Missing required parameter: 'tools[0].function'."],
  [chat, { messages: [] }, "Invalid 'messages': empty array."],
  [
    chat,
    { messages: [user(4)] },
    "Invalid type for 'messages[0].content': expected a string or an",
  ],
  [chat, { max_tokens: 5 }, "Unsupported parameter: 'max_tokens'"],
  [chat, { stream_options: {} }, "The 'stream_options' parameter is only allowed"],
  [
    chat,
    { model: "gpt-6-sol", tools: [chat.tool("f", {})] },
    "Function tools with reasoning_effort",
  ],
])("$0.api with $1", (client, settings, opening) => {
  test(`is refused: ${opening}`, async () => {
    const { status, error } = await setUp(client).send([HI], settings);
    expect([status, error?.message.slice(0, opening.length)]).toEqual([400, opening]);
  });
});

test("a body must be sent as JSON", async () => {
  const headers = { "content-type": "text/plain" };
  const { error } = await setUp(chat).send([HI], {}, { headers });
  expect(error.code).toBe("unsupported_content_type");
});

test("Chat Completions gives n choices and obeys stop", async () => {
  const { apis, send } = setUp(chat);
  apis.reply("one, two");
  const { json } = await send([HI], { model: "gpt-4.1", n: 2, stop: "," });
  const choice = { message: { content: "one" }, finish_reason: "stop" };
  expect(json.choices).toMatchObject([0, 1].map((index) => ({ index, ...choice })));
});

test.each([
  ["gpt-4o-mini", "stop"],
  ["gpt-5-mini", "tool_calls"],
])("a named call on %s finishes with %s", async (model, reason) => {
  const settings = { model, tools: [chat.tool("f", CITY_SCHEMA)], ...chat.force("f") };
  expect((await setUp(chat).send([HI], settings)).json.choices[0].finish_reason).toBe(reason);
});

describe("encrypted reasoning", () => {
  /** The items come from one world and go back to another, as after resuming a transcript. */
  async function replay(edit) {
    const [reasoning, message] = (await setUp(responses).send([HI])).kept;
    const other = (await setUp(responses, { seed: 5 }).send([HI])).kept[0];
    return setUp(responses, { seed: 99 }).send([HI, ...edit(reasoning, message, other), HI]);
  }
  const without = (key, item) => ({ ...item, [key]: undefined });

  test.each([
    ["as it came", (reasoning, message) => [reasoning, message]],
    ["without ids", (...items) => items.slice(0, 2).map((item) => without("id", item))],
    ["left out, with its partner's id", (_, message) => [without("id", message)]],
  ])("is accepted %s", async (_, edit) => expect((await replay(edit)).error).toBeUndefined());

  test("content of this release verifies in every later one", async () => {
    const reasoning = {
      type: "reasoning",
      summary: [],
      encrypted_content: "gAAAAAB05c4001d181df87a9609d8d31386e4101bfab8535e231sacj6qrs2j",
    };
    const history = [HI, reasoning, { role: "assistant", content: "A" }, HI];
    expect((await setUp(responses).send(history)).error).toBeUndefined();
  });

  test.each([
    ["clipped", (content) => content.slice(0, -1)],
    ["edited", (content) => content.replace(/(?<=^.{20})./, "_")],
    ["foreign", () => "gAAAAABpX2d1Zm9yZWlnbi1jb250ZW50"],
    ["another item's", (_, other) => other.encrypted_content],
  ])("is refused if %s", async (_, change) => {
    const { status, error } = await replay((reasoning, message, other) => [
      { ...reasoning, encrypted_content: change(reasoning.encrypted_content, other) },
      message,
    ]);
    expect([status, error.code]).toEqual([400, "invalid_encrypted_content"]);
  });

  test.each([
    [(reasoning) => [reasoning], 400, /without its required following item/],
    [(_, message) => [message], 400, /'message' was provided without its required 'reasoning'/],
    [(reasoning, message) => [reasoning, message, message], 400, /^Duplicate item found/],
    [
      (reasoning, message) => [without("encrypted_content", reasoning), message],
      404,
      /Items are not persisted when `store` is set to false/,
    ],
  ])("must keep its partner and its content (%#)", async (edit, status, message) => {
    expect(await replay(edit)).toMatchObject({
      status,
      error: { message: expect.stringMatching(message) },
    });
  });

  test("a resumed transcript meets none of its own ids under the same seed", async () => {
    const history = [HI];
    for (let session = 0; session < 4; session++) {
      const reply = await setUp(responses).send(history);
      expect(reply.error).toBeUndefined();
      history.push(...reply.kept, HI);
    }
  });
});

describe("stored responses", () => {
  const STORED = { store: undefined };
  const after = ({ id }) => ({ ...STORED, previous_response_id: id });

  test("previous_response_id brings the whole chain, but not its instructions", async () => {
    const { apis, send } = setUp(responses);
    apis.reply("One.", "Two.");
    const first = await send([user("1")], STORED, { system: "Be brief." });
    const second = await send([user("2")], after(first));
    const third = await send([user("3")], after(second));
    const { system, messages } = apis.calls[2];
    expect([system, ...messages.map(({ text }) => text)]).toEqual([
      "",
      "1",
      "One.",
      "2",
      "Two.",
      "3",
    ]);
    expect(third.usage.input).toBeGreaterThan(second.usage.input);
  });

  test("a stored call still needs its output", async () => {
    const { apis, send } = setUp(responses);
    apis.reply(CALL);
    const first = await send([HI], STORED);
    expect((await send([HI], after(first))).error.message).toMatch(/^No tool output found/);
    expect((await send(responses.results(first.message.calls, "4"), after(first))).status).toBe(
      200,
    );
  });

  test("stored items go back by reference, and reasoning needs its partner's id", async () => {
    const { apis, send } = setUp(responses);
    apis.reply("Stored.");
    const { kept } = await send([HI], STORED);
    await send([HI, ...kept.map(({ id }) => ({ type: "item_reference", id })), HI], STORED);
    expect(apis.calls[1].messages[1].text).toBe("Stored.");
    const { error } = await send([HI, kept[0], { role: "assistant", content: "A" }, HI], STORED);
    expect(error.message).toMatch(/without its required following item/);
  });

  test("a response is gone with store: false, or once deleted", async () => {
    const { send, fetch } = setUp(responses);
    expect((await send([HI], after(await send([HI])))).error.code).toBe(
      "previous_response_not_found",
    );
    const { id, json } = await send([HI], STORED);
    const call = (method) => fetch(`${responses.url}/${id}`, { method, headers: HEADERS });
    expect(await (await call("GET")).json()).toEqual(json);
    expect((await call("DELETE")).status).toBe(200);
    expect((await call("GET")).status).toBe(404);
  });

  test("the oldest go first when the store is full", async () => {
    const { send, apis } = setUp(responses, { keepCalls: false });
    const padding = { ...STORED, user: "x".repeat(2 ** 22) };
    const replies = [];
    for (let count = 0; count < 9; count++) replies.push(await send([HI], padding));
    expect((await send([HI], after(replies[0]))).status).toBe(400);
    expect((await send([HI], after(replies[7]))).status).toBe(200);
    expect(apis.calls).toEqual([]);
  });

  test("truncation: auto drops the oldest turns", async () => {
    const models = { tiny: { like: responses.model, contextWindow: 100 } };
    const { apis, send } = setUp(responses, { models });
    const history = [user("word ".repeat(100)), { role: "assistant", content: "A" }, HI];
    await send(history, { model: "tiny", truncation: "auto" });
    expect(apis.calls[0].messages).toMatchObject([{ text: "Hi" }]);
  });
});

describe.each([responses, chat])("automatic caching on $api", (client) => {
  const MANUAL = "word ".repeat(1600);

  async function secondUse(first, second, { settings = {}, waitMs = 0 } = {}) {
    const { send, pass } = setUp(client);
    const cold = await send([HI], settings, { system: first });
    expect(cold.usage.cacheRead).toBe(0);
    pass(waitMs);
    return (await send([HI, user("More")], settings, { system: second })).usage;
  }

  test("reads a repeated prefix in steps of 128 tokens, as part of the input", async () => {
    expect(await secondUse(MANUAL, MANUAL)).toMatchObject({
      cacheRead: 1920,
      cacheWrite: 0,
      input: 94,
    });
  });

  test("a timestamp defeats it at the start of the prompt, but not at the end", async () => {
    expect((await secondUse(`9:01 ${MANUAL}`, `9:02 ${MANUAL}`)).cacheRead).toBe(0);
    expect((await secondUse(`${MANUAL} 9:01`, `${MANUAL} 9:02`)).cacheRead).toBe(1920);
  });

  test("passes over a short prefix, and forgets an idle one", async () => {
    expect((await secondUse("Be brief.", "Be brief.")).cacheRead).toBe(0);
    expect((await secondUse(MANUAL, MANUAL, { waitMs: 3_600_000 })).cacheRead).toBe(0);
  });

  test("newer models charge for writes, and cache nothing unmarked in explicit mode", async () => {
    const model = "gpt-6-sol";
    const implicit = await secondUse(MANUAL, MANUAL, { settings: { model } });
    expect(implicit).toMatchObject({ cacheRead: 2009, cacheWrite: 5, input: 0 });
    const settings = { model, prompt_cache_options: { mode: "explicit" } };
    expect(await secondUse(MANUAL, MANUAL, { settings })).toMatchObject({
      cacheRead: 0,
      cacheWrite: 0,
    });
  });

  test("a breakpoint keeps a prefix whatever follows it", async () => {
    const { send } = setUp(client);
    const type = client === chat ? "text" : "input_text";
    const manual = user([{ type, text: MANUAL, prompt_cache_breakpoint: { mode: "explicit" } }]);
    await send([manual, user("One")], { model: "gpt-6-sol" });
    expect((await send([manual, user("Two")], { model: "gpt-6-sol" })).usage.cacheRead).toBe(2004);
  });
});

import { describe, expect, test } from "vitest";
import { CITY_SCHEMA, connect, messages, user } from "../../testing/raw-clients";
import { testWorld } from "../../testing/test-world";

const HI = user("Hi");
const assistant = (content) => ({ role: "assistant", content });
const system = { role: "system", content: "Be brief." };
const text = (text) => ({ type: "text", text });
const use = (id) => ({ type: "tool_use", id, name: "f", input: {} });
const result = (id, more = {}) => ({ type: "tool_result", tool_use_id: id, content: "4", ...more });
const tools = [messages.tool("f", CITY_SCHEMA)];
const OPUS = { model: "claude-opus-5-6" };
const HAIKU = { model: "claude-haiku-4-5" };

function setUp(options = {}) {
  const world = testWorld(options);
  return { ...world, ...connect(world, messages) };
}

describe("refuses, in the API's words", () => {
  test.each([
    [[HI], { max_tokens: undefined }, "max_tokens: Field required"],
    [[HI], { max_tokens: "5" }, "max_tokens: Input should be a valid integer"],
    [[HI], { ...HAIKU, max_tokens: 64_001 }, "max_tokens: 64001 > 64000"],
    [[], {}, "messages: at least one message is required"],
    [[{ role: "tool", content: "4" }], {}, 'messages: Unexpected role "tool"'],
    [[{ ...HI, name: "Ada" }], {}, "messages.0.name: Extra inputs are not permitted"],
    [[user([{ type: "text" }])], {}, "messages.0.content.0.text.text: Field required"],
    [[user("")], {}, "messages.0: all messages must have non-empty content"],
    [[user([text("")])], {}, "messages: text content blocks must be non-empty"],
    [[user(" \n")], {}, "messages: text content blocks must contain non-whitespace text"],
    [[system, HI], {}, "messages.0: use the top-level 'system' parameter"],
    [[HI, system], {}, "role 'system' is not supported on this model"],
    [[HI, assistant("A"), system], OPUS, "messages.2: role 'system' must follow a 'user'"],
    [[HI, system, HI], OPUS, "messages.1: role 'system' must precede an 'assistant'"],
    [[HI, assistant("A")], {}, "This model does not support assistant message prefill"],
    [[HI, assistant("A ")], HAIKU, "messages: final assistant content cannot end with trailing"],
    [[HI, assistant([use("a")])], HAIKU, "messages.1: `tool_use` ids were found without"],
    [[HI, assistant([use("a"), use("a")])], {}, "messages.1.content.1: `tool_use` ids must be"],
    [[HI, assistant([use("a")]), HI, user([result("a")])], {}, "messages.1: `tool_use` ids were"],
    [[HI, assistant([use("a")]), user([result("b")])], {}, "messages.2.content.0: unexpected"],
    [[HI, user([result("a")])], {}, "messages.0.content.1: unexpected `tool_use_id`"],
    [
      [HI, assistant([use("a")]), user([result("a"), result("a")])],
      {},
      "messages.2.content.1: each",
    ],
    [[HI, assistant([use("a"), result("a")])], {}, "messages.1: `tool_result` blocks can only"],
    [[HI], { ...OPUS, tools, ...messages.force("f") }, 'tool_choice: type "tool" and "any" are'],
    [[HI], { tools: [...tools, ...tools] }, "tools: Tool names must be unique."],
    [[HI], { tools: [{ name: "f", input_schema: {} }] }, "tools.0.custom.input_schema.type: Field"],
    [[HI], { ...OPUS, thinking: { type: "disabled" } }, '"thinking.type.disabled" is not'],
    [[HI], { thinking: { type: "enabled", budget_tokens: 4096 } }, "`max_tokens` must be greater"],
    [[HI], { ...OPUS, temperature: 0 }, "`temperature` is deprecated for this model."],
  ])("%j with %j", async (history, settings, opening) => {
    const { status, error } = await setUp().send(history, settings);
    expect([status, error?.message.slice(0, opening.length)]).toEqual([400, opening]);
  });

  test.each([
    ["", {}, "anthropic-version: header is required"],
    ["2024-01-01", {}, 'anthropic-version: "2024-01-01" is not a valid version'],
    ["2026-10-21", { temperature: 1 }, "temperature: Extra inputs are not permitted"],
  ])("version %j with %j", async (version, settings, message) => {
    const headers = { "anthropic-version": version };
    expect((await setUp().send([HI], settings, { headers })).error.message).toBe(message);
  });
});

test.each([
  ["an assistant first", [assistant("A"), HI], {}],
  ["two user messages in a row", [HI, HI], {}],
  ["a prefill on an older model", [HI, assistant("A")], HAIKU],
  ["a later system message", [HI, system, assistant("A"), HI], OPUS],
  ["blank text beside a call", [HI, assistant([text(" "), use("a")]), user([result("a")])], {}],
  [
    "an id used again",
    [
      HI,
      ...Array(2)
        .fill([assistant([use("a")]), user([result("a")])])
        .flat(),
    ],
    {},
  ],
  [
    "a second result after a running one",
    [
      HI,
      assistant([use("a")]),
      user([result("a", { status: "running" })]),
      assistant("Waiting."),
      user([result("a")]),
    ],
    { tools: [...tools, { type: "wait_20261101", name: "wait" }] },
  ],
])("accepts %s", async (_, history, settings) => {
  expect((await setUp().send(history, settings)).error).toBeUndefined();
});

test("the first stop sequence ends the turn", async () => {
  const { apis, send } = setUp();
  apis.reply({ text: "one, two, three", calls: [{ name: "f", input: {} }] });
  expect((await send([HI], { stop_sequences: ["three", "two"] })).json).toMatchObject({
    content: [text("one, ")],
    stop_reason: "stop_sequence",
    stop_sequence: "two",
  });
});

test("a paused turn may be sent back as the last message, again and again", async () => {
  const { apis, send } = setUp();
  apis.reply({ text: "One… ", stop: "pause_turn" }, { text: "two… ", stop: "pause_turn" }, "done.");
  const history = [HI];
  for (const stop of ["pause_turn", "pause_turn", "end_turn"]) {
    const reply = await send(history);
    expect(reply.stop).toBe(stop);
    history.push(...reply.kept);
  }
});

describe("signed thinking", () => {
  const settings = { ...OPUS, thinking: { type: "adaptive", display: "summarized" } };
  const INVALID = "messages.1.content.0: Invalid `signature` in `thinking` block";

  /** The block comes from one world and goes back to another, as after resuming a transcript. */
  async function replay({ edit = {}, before = HI, after = [], more = {}, model = OPUS } = {}) {
    const [block, answer] = (await setUp().send([HI], { ...settings, ...model })).json.content;
    const changed = { ...block, ...(typeof edit === "function" ? edit(block) : edit) };
    const history = [before, assistant([changed, answer]), HI, ...after];
    const reply = await setUp({ seed: 99 }).send(history, { ...settings, ...model, ...more });
    return reply.error?.message;
  }

  test("verifies in another world", async () => expect(await replay()).toBeUndefined());

  test("a signature of this release verifies in every later one", async () => {
    const block = {
      type: "thinking",
      thinking: "I can answer this now.",
      signature: "EqQBCkgI25e3hbdwshi0p7le9yk0390z4mbc8uirl",
    };
    const reply = await setUp().send([HI, assistant([block, text("A")]), HI], settings);
    expect(reply.error).toBeUndefined();
  });

  test.each([
    ["clipped", ({ signature }) => ({ signature: signature.slice(0, -1) })],
    ["edited", ({ signature }) => ({ signature: signature.replace(/(?<=^.{12})./, "_") })],
    ["empty", { signature: "" }],
    ["foreign", { signature: "EoQDCm0IDhgCKkCDzGs2kL2PgnDCZU/nM2wG2P1VIXCRHVnhDDzB" }],
  ])("refuses a signature that is %s", async (_, edit) => {
    expect(await replay({ edit })).toBe(INVALID);
  });

  test("refuses edited thinking", async () => {
    const edit = { thinking: "Something else." };
    expect(await replay({ edit })).toMatch(/in the latest assistant message cannot be modified/);
    expect(await replay({ edit, after: [assistant("A"), HI] })).toBe(INVALID);
  });

  test.each([
    ["an earlier message", { before: user("A summary.") }],
    ["the system prompt", { more: { system: "It is 9:01." } }],
    ["the tools", { more: { tools } }],
  ])("is bound to %s on newer models only", async (_, change) => {
    expect(await replay(change)).toMatch(/bound to a different conversation/);
    expect(await replay({ ...change, model: { model: "claude-opus-4-8" } })).toBeUndefined();
  });

  test("is not bound to cache marks, nor under drop_block", async () => {
    const marked = user([{ ...text("Hi"), cache_control: { type: "ephemeral" } }]);
    expect(await replay({ before: marked })).toBeUndefined();
    const thinking = {
      type: "adaptive",
      block_binding: { prefix_mismatch_behavior: "drop_block" },
    };
    expect(await replay({ before: user("A summary."), more: { thinking } })).toBeUndefined();
  });

  test("is signed but not shown by default on newer models", async () => {
    const { json } = await setUp().send([HI], { ...OPUS, thinking: { type: "adaptive" } });
    expect(json.content[0]).toEqual({
      type: "thinking",
      thinking: "",
      signature: expect.any(String),
    });
    expect(json.usage.output_tokens_details.thinking_tokens).toBeGreaterThan(0);
  });
});

describe("prompt caching", () => {
  const MANUAL = "word ".repeat(1600);
  const marked = (words, ttl) => ({ ...text(words), cache_control: { type: "ephemeral", ttl } });
  const useOf = ({ usage }) => [usage.cacheWrite, usage.cacheRead];

  test("writes, reads, renews on a hit, and forgets after five idle minutes", async () => {
    const { send, pass } = setUp();
    const after = async (minutes) => {
      pass(minutes * 60_000);
      return send([HI], { system: [marked(MANUAL)] });
    };
    expect((await after(0)).usage).toMatchObject({ input: 5, cacheWrite: 2000, cacheRead: 0 });
    expect((await after(4)).usage).toMatchObject({ input: 5, cacheWrite: 0, cacheRead: 2000 });
    expect(useOf(await after(4))).toEqual([0, 2000]);
    expect(useOf(await after(6))).toEqual([2000, 0]);
  });

  test("keeps a 1h mark longer, and splits the writes by lifetime", async () => {
    const { send, pass } = setUp();
    const ask = () => send([user([marked("Four")])], { system: [marked(MANUAL, "1h")] });
    expect((await ask()).json.usage.cache_creation).toEqual({
      ephemeral_1h_input_tokens: 2000,
      ephemeral_5m_input_tokens: 5,
    });
    pass(30 * 60_000);
    expect(useOf(await ask())).toEqual([5, 2000]);
  });

  test.each([
    ["a timestamp", { system: [marked(`It is 9:01. ${MANUAL}`)] }],
    ["another model", { model: "claude-opus-4-8" }],
    ["a new tool", { tools }],
  ])("misses after %s", async (_, change) => {
    const { send } = setUp();
    await send([HI], { system: [marked(MANUAL)] });
    const { usage } = await send([HI], { system: [marked(MANUAL)], ...change });
    expect([usage.cacheRead, usage.cacheWrite >= 2000]).toEqual([0, true]);
  });

  test("passes over a short prefix, and one with no mark", async () => {
    const { send } = setUp();
    expect(useOf(await send([HI], { ...HAIKU, system: [marked(MANUAL)] }))).toEqual([0, 0]);
    expect(useOf(await send([HI], { system: MANUAL }))).toEqual([0, 0]);
  });

  test.each([
    [19, 2004],
    [20, 0],
  ])("a top-level mark %i blocks on reads %i tokens", async (blocks, read) => {
    const { send } = setUp();
    const settings = { cache_control: { type: "ephemeral" } };
    await send([user(MANUAL)], settings);
    const { usage } = await send([user(MANUAL), ...Array(blocks).fill(HI)], settings);
    expect(usage.cacheRead).toBe(read);
  });

  test("max_tokens 0 warms the cache without reaching the model", async () => {
    const { send, apis } = setUp();
    const reply = await send([HI], { max_tokens: 0, system: [marked(MANUAL)] });
    expect([reply.json.content, useOf(reply), apis.calls]).toEqual([[], [2000, 0], []]);
  });

  test("allows four marks", async () => {
    const { error } = await setUp().send([user(Array(5).fill(marked("Hi")))]);
    expect(error.message).toBe(
      "A maximum of 4 blocks with cache_control may be provided. Found 5.",
    );
  });
});

test("a thread holds the conversation, and each of its replies is continued once", async () => {
  const { apis, send } = setUp();
  const after = ({ id }) => ({ thread: { type: "continue", previous_message_id: id } });
  apis.reply({ text: "One…", stop: "pause_turn" }, "two.");
  const first = await send([HI], { thread: { type: "create" }, tools }, { system: "Be brief." });
  const second = await send([], after(first));
  expect((await send([HI], after(first))).error.code).toBe("thread_already_continued");
  expect((await send([HI], after({ id: "msg_1" }))).error.code).toBe("thread_not_found");
  const changed = await send([HI], after(second), { system: "Be long." });
  expect(changed.error.code).toBe("thread_fingerprint_mismatch");

  await send([user("More")], after(second));
  expect(apis.calls.at(-1)).toMatchObject({
    system: "Be brief.",
    tools: [{ name: "f" }],
    messages: ["Hi", "One…", "two.", "More"].map((text) => ({ text })),
  });
});

import { describe, expect, test } from "vitest";
import { readStreamEvents } from "../../trace/replies/read-reply";
import { CITY_SCHEMA, connect, HEADERS, RAW_CLIENTS, user } from "./testing/raw-clients";
import { testWorld } from "./testing/test-world";

const weatherIn = (city) => ({ name: "get_weather", input: { city } });

describe.each(RAW_CLIENTS)("$api through fetch", (client) => {
  const tools = [client.tool("get_weather", CITY_SCHEMA)];
  function setUp(options = {}) {
    const world = testWorld(options);
    return { ...world, ...connect(world, client) };
  }

  describe.each([
    ["whole", {}],
    ["streamed", client.streaming],
  ])("%s", (_, mode) => {
    test("carries text, wide characters included, and counts tokens", async () => {
      const { apis, send } = setUp();
      apis.reply('Grüße aus 東京 🌦️🌦️🌦️🌦️🌦️\n\ndata: \\ a "quote"');
      const reply = await send([user("Hi")], mode);
      expect(reply.message.text).toBe('Grüße aus 東京 🌦️🌦️🌦️🌦️🌦️\n\ndata: \\ a "quote"');
      expect(reply.stop).toBe("end_turn");
      expect(reply.usage.input).toBe(5);
      expect(reply.usage.output).toBeGreaterThan(20);
      expect(reply.text).not.toMatch(/\\ud[89a-f]/);
    });

    test("carries parallel calls, each with its own id", async () => {
      const { apis, send } = setUp();
      apis.reply({ text: "Looking.", calls: [weatherIn("San Francisco"), weatherIn("Oslo")] });
      const { message, stop } = await send([user("Hi")], { ...mode, tools });
      expect(message.calls).toMatchObject([weatherIn("San Francisco"), weatherIn("Oslo")]);
      expect(message.calls[0].id).not.toBe(message.calls[1].id);
      expect([message.text, stop]).toEqual(["Looking.", "tool_use"]);
    });

    test("cuts text at the token limit", async () => {
      const { apis, send } = setUp();
      apis.reply("word ".repeat(100));
      const { message, stop, usage } = await send([user("Hi")], {
        ...mode,
        ...client.maxTokens(20),
      });
      expect("word ".repeat(16).startsWith(message.text)).toBe(true);
      expect(message.text.length).toBeGreaterThan(40);
      expect([stop, usage.output]).toEqual(["max_tokens", 20]);
    });

    test.each([
      ["a small limit", {}, client.maxTokens(30)],
      ["a script", { stop: "max_tokens" }, {}],
    ])("%s cuts a call off in its arguments", async (_, turn, limit) => {
      const { apis, send } = setUp();
      const input = { path: "a, b.txt", text: "line\n".repeat(50) };
      apis.reply({ calls: [{ name: "write", input }], ...turn });
      const { message, stop } = await send([user("Hi")], { ...mode, ...limit });
      expect(stop).toBe("max_tokens");
      const cut = message.calls[0].input;
      if (client.api === "messages" && !mode.stream) expect(cut).toEqual({ path: "a, b.txt" });
      else expect(cut).toMatch(/^\{"path":"a, b.txt","text":"line[^"]*$/);
    });

    test.each([{ text: "No." }, {}])("refuses, with %o", async (turn) => {
      const { apis, send } = setUp();
      apis.reply({ ...turn, stop: "refusal" });
      expect((await send([user("Hi")], mode)).stop).toBe("refusal");
    });

    test("passes an unknown stop reason through", async () => {
      const { apis, send } = setUp();
      apis.reply({ text: "Hm.", stop: "brand_new" });
      expect((await send([user("Hi")], mode)).stop).toBe("brand_new");
    });

    test("gives the same bytes for the same seed", async () => {
      const textFor = async (seed) => (await setUp({ seed }).send([user("Hi")], mode)).text;
      expect(await textFor(7)).toBe(await textFor(7));
      expect(await textFor(7)).not.toBe(await textFor(8));
    });
  });

  test("streams its events in the real order", async () => {
    const { apis, send } = setUp();
    apis.reply({ text: "Looking that up now.", calls: [weatherIn("Oslo")] });
    const { text } = await send([user("Hi")], { ...client.streaming, tools });
    const names = readStreamEvents(text).map(({ event, data }) => {
      if (event || data === "[DONE]") return event?.replace("response.", "") ?? data;
      const [choice] = JSON.parse(data).choices;
      return choice ? (choice.finish_reason ?? Object.keys(choice.delta)[0]) : "usage";
    });
    expect(names.filter((name, index) => name !== names[index - 1]).join(" ")).toBe(
      {
        messages:
          "message_start content_block_start ping content_block_delta content_block_stop content_block_start content_block_delta content_block_stop message_delta message_stop",
        responses:
          "created in_progress output_item.added output_item.done output_item.added content_part.added output_text.delta output_text.done content_part.done output_item.done output_item.added function_call_arguments.delta function_call_arguments.done output_item.done completed",
        chat: "role content tool_calls usage [DONE]",
      }[client.api],
    );
  });

  test("shows the model the same conversation as the other APIs do", async () => {
    const { apis, send } = setUp();
    apis.reply({ calls: [weatherIn("Oslo")] }, ({ messages }) => messages.at(-1).results[0].text);
    const first = await send([user("Hi")], { tools }, { system: "Be brief." });
    const history = [user("Hi"), ...first.kept, ...client.results(first.message.calls, "4 °C")];
    expect((await send(history, { tools }, { system: "Be brief." })).message.text).toBe("4 °C");
    expect(apis.calls.map(({ messages }) => messages.length)).toEqual([1, 3]);
    expect(apis.calls[1]).toMatchObject({
      system: "Be brief.",
      tools: [{ name: "get_weather", schema: CITY_SCHEMA }],
      messages: [{ text: "Hi" }, { calls: [weatherIn("Oslo")] }, { results: [{ text: "4 °C" }] }],
    });
  });

  test("hands tool_choice and an output schema to the practice model", async () => {
    const { send } = setUp();
    const forced = await send([user("Hello")], { tools, ...client.force("get_weather") });
    expect(forced.message.calls).toMatchObject([weatherIn(expect.any(String))]);
    const shaped = await send([user("I live in Oslo.")], client.format(CITY_SCHEMA));
    expect(JSON.parse(shaped.message.text)).toEqual({ city: expect.any(String) });
  });

  test("keeps a scripted turn for a request that reaches the model", async () => {
    const { apis, send } = setUp();
    apis.reply("Kept.");
    expect((await send([user("Hi")], { tools, ...client.force("absent") })).status).toBe(400);
    expect((await send([user("Hi")])).message.text).toBe("Kept.");
    expect(apis.calls).toHaveLength(1);
  });

  test.each([
    ["throws", () => JSON.parse("{"), /JSON/],
    ["is async", async () => "Hi", /not async/],
    ["returns nothing", () => {}, /came out as undefined/],
  ])("reports a scripted function that %s", async (_, turn, message) => {
    const { apis, send, errors } = setUp();
    apis.reply(turn);
    await send([user("Hi")]);
    expect(String(errors[0])).toMatch(message);
  });

  test.each([
    ["a wrong key", {}, { authorization: "Bearer sk-0123456789-secret-0123456789" }, 401],
    ["a space in the key", {}, { authorization: "Bearer  practice-key" }, 401],
    ["no key", {}, { authorization: "" }, 401],
    ["an unknown model", { model: "constructor" }, {}, client.api === "responses" ? 400 : 404],
    ["an unknown parameter", { max_token: 5 }, {}, 400],
    ["a temperature out of range", { temperature: 3 }, {}, 400],
    ["a loose strict schema", client.format({ type: "object", properties: { a: {} } }), {}, 400],
  ])("refuses %s", async (_, settings, headers, status) => {
    const reply = await setUp().send([user("Hi")], settings, { headers });
    expect(reply.status).toBe(status);
    expect(reply.error.message).toMatch(/\w/);
    expect(reply.text).not.toContain("secret");
    expect(reply.headers.get("request-id") ?? reply.headers.get("x-request-id")).toMatch(/^req_/);
  });

  test("accepts the key that it was given, and no other", async () => {
    const { send } = setUp({ key: "mine" });
    expect((await send([user("Hi")])).status).toBe(401);
    const headers = { authorization: "Bearer mine" };
    expect((await send([user("Hi")], {}, { headers })).status).toBe(200);
  });

  test("accepts images and documents", async () => {
    const { apis, send } = setUp();
    const url = "https://example.com/a";
    const parts = {
      messages: ["image", "document"].map((type) => ({ type, source: { type: "url", url } })),
      responses: [
        { type: "input_image", image_url: url },
        { type: "input_file", file_url: url },
      ],
      chat: [
        { type: "image_url", image_url: { url } },
        { type: "file", file: { file_data: "AAAA" } },
      ],
    }[client.api];
    expect((await send([user(parts)])).usage.input).toBeGreaterThan(2000);
    expect(apis.calls[0].messages[0].attachments).toEqual(["image", "document"]);
  });

  test("says what it does not simulate", async () => {
    const { send, fetch } = setUp();
    const hosted = {
      messages: { tools: [{ type: "web_search_20250305", name: "web_search" }] },
      responses: { tools: [{ type: "web_search" }] },
      chat: { modalities: ["text", "audio"] },
    }[client.api];
    expect((await send([user("Hi")], hosted)).error.message).toMatch(/does not simulate/);
    const files = await fetch(new URL("/v1/files", client.url), { headers: HEADERS });
    expect(await files.text()).toMatch(/does not simulate \/v1\/files/);
  });

  test("answers an unknown path with 404 and a wrong method with 405", async () => {
    const { fetch } = setUp();
    expect((await fetch(`${client.url}z`, { method: "POST", headers: HEADERS })).status).toBe(404);
    expect((await fetch(client.url, { method: "PUT", headers: HEADERS })).status).toBe(405);
  });

  test("holds a course's own model to its context window", async () => {
    const { apis, send } = setUp({ models: { tiny: { like: client.model, contextWindow: 100 } } });
    const over = await send([user("word ".repeat(80))], { model: "tiny" });
    expect(over.error.message).toMatch(
      /104 tokens > 100|context window|is 100 tokens.* 104 tokens/,
    );
    apis.reply("word ".repeat(80));
    const { stop, usage } = await send([user("word ".repeat(60))], { model: "tiny" });
    expect(stop).toBe(client.api === "messages" ? "model_context_window_exceeded" : "max_tokens");
    expect(usage.input + usage.output).toBe(100);
  });
});

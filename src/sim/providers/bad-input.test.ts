import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ModelApis } from "./model-apis";
import { CITY_SCHEMA, connect, HEADERS, RAW_CLIENTS, user } from "./testing/raw-clients";
import { testWorld } from "./testing/test-world";

const SEED = 20270104;
const WORDS =
  "type role user assistant system tool text content function message reasoning thinking tool_use tool_result function_call function_call_output item_reference id name object auto any none required allowed_tools json_schema json_object enabled $ref __proto__ constructor toString";
const word = fc.constantFrom(...WORDS.split(" "));
const strayValue = fc.oneof(
  fc.constantFrom(null, "", " ", 0, -1, 1.5, 1e308, true, [], {}, [null], [[]], "\ud800"),
  word,
  fc.dictionary(word, fc.oneof(word, fc.jsonValue({ maxDepth: 1 })), { maxKeys: 3 }),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Every object or array within a value, with each of its keys. */
function slotsOf(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]);
}

describe.each(RAW_CLIENTS)("bad input to $api", (client) => {
  const apis = new ModelApis({ now: () => 0, random: () => 0.5 });
  const service = apis.service(client.api === "messages" ? "anthropic" : "openai");
  const path = new URL(client.url).pathname;

  function statusOf(body) {
    const request = { method: "POST", url: client.url, path, headers: HEADERS, body };
    const reply = service.handle(request);
    expect(service.tokensOf(request)).toBeGreaterThanOrEqual(0);
    if (reply.status === 200) return 200;
    expect([400, 404, 413]).toContain(reply.status);
    expect(JSON.parse(reply.body).error).toMatchObject({
      type: expect.any(String),
      message: expect.any(String),
    });
    return reply.status;
  }

  async function richBody() {
    const world = testWorld();
    world.apis.reply({
      thinking: "Hm.",
      text: "So.",
      calls: [{ name: "f", input: { city: "Oslo" } }],
    });
    const { kept, message } = await connect(world, client).send([user("Hi")]);
    const type = client.api === "responses" ? "input_text" : "text";
    const history = [user([{ type, text: "Hi" }]), ...kept, ...client.results(message.calls, "4")];
    return JSON.stringify({
      model: client.model,
      ...client.body(history, "Be brief."),
      tools: [client.tool("f", CITY_SCHEMA)],
      ...client.force("f"),
      ...client.format(CITY_SCHEMA),
      ...client.maxTokens(100),
      ...client.streaming,
    });
  }

  test("text that is no request is a 400", () => {
    const text = fc.oneof(fc.string({ unit: "binary" }), fc.json());
    fc.assert(
      fc.property(text, (body) => statusOf(body) === 400),
      { seed: SEED, numRuns: 200 },
    );
  });

  test("a request that breaks off anywhere is a 400", async () => {
    const whole = await richBody();
    expect(statusOf(whole)).toBe(200);
    for (let end = 0; end < whole.length; end += 7) expect(statusOf(whole.slice(0, end))).toBe(400);
  });

  test("changing, adding or removing any field never crashes", async () => {
    const whole = await richBody();
    const edit = fc.record({
      slot: fc.nat(),
      newKey: fc.option(word, { freq: 2 }),
      value: fc.option(strayValue, { nil: undefined }),
    });
    const seen = new Set();
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
        const body = JSON.parse(whole);
        const slots = slotsOf(body);
        for (const { slot, newKey, value } of edits) {
          const [owner, key] = slots[slot % slots.length];
          Object.defineProperty(owner, newKey ?? key, {
            value,
            enumerable: true,
            configurable: true,
          });
        }
        seen.add(statusOf(JSON.stringify(body)));
      }),
      { seed: SEED, numRuns: 2000 },
    );
    expect([...seen]).toEqual(expect.arrayContaining([200, 400]));
  });

  test("deep nesting in any field is a 400", async () => {
    const whole = await richBody();
    const deep = "[".repeat(20_000) + "]".repeat(20_000);
    for (const index of slotsOf(JSON.parse(whole)).keys()) {
      const body = JSON.parse(whole);
      const [owner, key] = slotsOf(body)[index];
      owner[key] = "<deep>";
      const text = JSON.stringify(body).replace(
        '"<deep>"',
        key === "arguments" ? `"${deep}"` : deep,
      );
      expect(statusOf(text), key).toBe(400);
    }
  });

  test("a body over the size limit is a 413, counted in bytes", () => {
    expect(statusOf("x".repeat(51 * 2 ** 20))).toBe(413);
    expect(statusOf("東".repeat(18 * 2 ** 20))).toBe(413);
  });
});

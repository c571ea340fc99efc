import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { createNodeSandbox } from "../../sandbox/node/sandbox";

const sandbox = createNodeSandbox();
afterAll(() => sandbox.close());

const FIXTURES = new URL("../../../e2e/fixtures/gauntlet/", import.meta.url);
const fixture = (name) => readFileSync(new URL(name, FIXTURES), "utf8");
const AGENT = fixture("agent.ts");
const ERRANDS = fixture("errands.ts");
const PATIENT = { timeout: 120_000 };

function programOf(main, check) {
  const files = { "main.ts": main, "check.ts": check };
  return { files, setup: [], checks: ["check.ts"], input: [], exercise: true };
}

function withApi(main, check) {
  const imports = `import { check, expect, gauntlet, sim } from "harness-school"; import * as main from "./main";`;
  return programOf(main, imports + check);
}

test("a right harness passes 1,000 schedules", PATIENT, async () => {
  const progress = [];
  const { results } = await sandbox.gauntlet(programOf(AGENT, ERRANDS), {
    onProgress: ({ passed }) => progress.push(passed),
  });
  expect(results[0].failure).toBeUndefined();
  expect(results[0].gauntlet).toEqual({ passed: 1000, total: 1000 });
  expect(progress).toEqual(Array.from({ length: 100 }, (_, n) => 10 * (n + 1)));
});

/** The right text, the wrong text, the schedule that shows it, and what the learner is told. */
// prettier-ignore
const BUGS = {
  "gives up on a schedule that could be recovered from": ["TRIES = 4", "TRIES = 2", /^a 529, then a 529$/, /gave up/],
  "does not retry a broken connection": ["refused?.retryable === false", "!refused?.retryable", /^a dropped connection$/, /gave up/],
  "retries a 400": ["response.status >= 500", "response.status >= 400", /^a 400$/, /Request 2 repeats request 1, which got a 400/],
  "never gives up": ["tries === TRIES || ", "", /^an outage/, /still trying/],
  "takes retry-after for milliseconds": ["Number(asked) * 1000", "Number(asked)", /^a 429 that asks for a wait of 20 s$/, /asked for 20 s/],
  "cannot read retry-after as a date": ["Date.parse(asked) - Date.now()", "0", /until a date$/, /asked for 7 s/],
  "does not back off": ["Math.random() * 500 * 2 ** tries", "0", /outage|529, then a 529/, /no wait at all/],
  "has no timeout": ["signal: AbortSignal.timeout(30_000),", "", /^a request that hangs$/, /no timeout/],
  "trusts a stream that ends early": ['if (!stop) throw new Error("The stream ended early.");', "", /stream that ends too early|mid-stream/, /./],
  "makes a new idempotency key for each try": ['"idempotency-key": key', '"idempotency-key": crypto.randomUUID()', /^a normal reply, then a request that goes through but gets no reply \(mail.example\/send\)$/, /a different idempotency key/],
  "repairs a cut-off call and runs it": ['if (stop !== "max_tokens")', `if (stop === "max_tokens") { stop = "tool_use"; content.at(-1).input = JSON.parse(json.at(-1) + '"}'); } else`, /^a call cut off at max_tokens$/, /the harness ran that call/],
  "answers only the first call": ["const call of calls)", "const call of calls.slice(0, 1))", /^parallel calls$/, /with no result/],
  "splits parallel results": ['messages.push({ role: "user", content: results });', 'for (const result of results) messages.push({ role: "user", content: [result] });', /^parallel calls$/, /separate messages/],
  "keeps an empty reply": ["if (content.length === 0) continue;", "", /^an empty reply$/, /Both sent/],
  "stops at pause_turn": ['if (stop === "pause_turn") continue;', "", /^a pause_turn$/, /Both sent/],
  "throws on an unknown tool": ["if (!tools[name]) return", "if (!tools[name]) throw", /does not exist$/, /gave up/],
  "does not check arguments": ["if (!input.to) return", "if (false) return", /lacks its required arguments$/, /./],
};

describe("finds and shrinks a harness that", () => {
  test.each(Object.entries(BUGS))("%s", PATIENT, async (_, [right, wrong, schedule, message]) => {
    expect(AGENT).toContain(right);
    const { results } = await sandbox.gauntlet(programOf(AGENT.replace(right, wrong), ERRANDS));
    const [{ failure, gauntlet, trace }] = results;
    expect(gauntlet.broken.schedule).toMatch(schedule);
    expect(gauntlet.broken.schedule.split(", then ").length).toBeLessThanOrEqual(3);
    expect(failure.message).toMatch(message);
    expect(failure.message).toContain(gauntlet.broken.schedule);
    const blamed = trace.find(
      ({ type, request }) => type === "request" && request === failure.request,
    );
    expect(blamed.source.file).toBe("main.ts");
  });
});

const SDK_LOOPS = {
  responses: `const input = [{ role: "user", content: task }];
    const tools = [{ type: "function", name: "get_weather", parameters, strict: false }];
    for (;;) {
      const reply = await new OpenAI().responses.create({ model, input, tools, store: false });
      if (reply.status === "incomplete") continue;
      const calls = reply.output.filter(({ type }) => type === "function_call");
      if (calls.length === 0) { if (reply.output_text) return reply.output_text; continue; }
      input.push(...reply.output, ...calls.map((call) => ({ type: "function_call_output", call_id: call.call_id, output: run(call) })));
    }`,
  chat: `const messages = [{ role: "user", content: task }];
    const tools = [{ type: "function", function: { name: "get_weather", description: "The weather in a city.", parameters } }];
    for (;;) {
      const [{ message, finish_reason }] = (await new OpenAI().chat.completions.create({ model, messages, tools, reasoning_effort: "none" })).choices;
      if (finish_reason === "length") continue;
      if (!message.tool_calls) { if (message.content) return message.content; continue; }
      messages.push(message, ...message.tool_calls.map((call) => ({ role: "tool", tool_call_id: call.id, content: run(call.function) })));
    }`,
};

test.each(Object.entries(SDK_LOOPS))(
  "the practice model stays on course in concurrent conversations on %s",
  PATIENT,
  async (_, loop) => {
    const main = `import OpenAI from "openai";
      const model = process.env.LLM_MODEL;
      const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
      const run = ({ name, arguments: json }) => name === "get_weather" && JSON.parse(json).city
        ? "Snow in " + JSON.parse(json).city : "Error: no such tool or city.";
      export async function agent(task) { ${loop} }`;
    const check = `gauntlet("weather", async () => {
      const answers = await Promise.all(["Oslo", "Lima"].map((city) => main.agent("What is the weather in " + city + "?")));
      expect(answers).toEqual([expect.stringContaining("Snow in Oslo"), expect.stringContaining("Snow in Lima")]);
    }, { schedules: 150, faults: [529, { status: 429, retryAfter: 5 }, "drop", "hang", "lost"] });`;
    const { results } = await sandbox.gauntlet(withApi(main, check));
    expect(results[0].failure).toBeUndefined();
    expect(results[0].gauntlet.passed).toBe(150);
  },
);

test("a harness may answer a cut-off call, and nudge after an empty reply", PATIENT, async () => {
  const main = `import Anthropic from "@anthropic-ai/sdk";
    const client = new Anthropic();
    const input_schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
    const request = { model: process.env.HARNESS_MODEL, max_tokens: 999, tools: [{ name: "get_weather", input_schema }] };
    export async function agent(task, get_weather) {
      const messages = [{ role: "user", content: task }];
      for (let breaks = 0; ; ) {
        const reply = await client.messages.stream({ ...request, messages }).finalMessage().catch((error) => {
          if (error.status || ++breaks > 12) throw error;
        });
        if (!reply) continue;
        const { content, stop_reason } = reply;
        if (content.length === 0) { messages.push({ role: "user", content: "Please go on." }); continue; }
        messages.push({ role: "assistant", content });
        if (stop_reason === "end_turn") return content.at(-1).text;
        const results = content.filter(({ type }) => type === "tool_use").map(({ id, name, input }) => {
          const ok = stop_reason === "tool_use" && name === "get_weather" && input.city;
          return { type: "tool_result", tool_use_id: id, is_error: !ok, content: ok ? get_weather(input) : "Try again." };
        });
        if (results.length > 0) messages.push({ role: "user", content: results });
      }
    }`;
  const check = `gauntlet("weather", async () => {
    const tool = sim.tool("get_weather", ({ city }) => "Snow in " + city);
    expect(await main.agent("What is the weather in Oslo?", tool)).toContain("Snow in Oslo");
  }, { schedules: 250 });`;
  const { results } = await sandbox.gauntlet(withApi(main, check));
  expect(results[0].failure).toBeUndefined();
  expect(results[0].gauntlet.passed).toBe(250);
});

test("Check runs the first schedules beside the other checks, each with fresh modules", async () => {
  const program = withApi(
    "export const seen = [];",
    `check("plain", () => expect(1).toBe(1));
     gauntlet("fresh", () => expect(main.seen.push(1)).toBe(1), { schedules: 70 });`,
  );
  const summary = ({ results }) => results.map(({ name, gauntlet }) => [name, gauntlet?.passed]);
  expect(summary(await sandbox.check(program))).toEqual([
    ["plain", undefined],
    ["fresh", 60],
  ]);
  expect(summary(await sandbox.gauntlet(program))).toEqual([["fresh", 70]]);
});

test("a failure that needs no fault says so", async () => {
  const { results } = await sandbox.check(withApi("", `gauntlet("g", () => {});`));
  expect(results[0].failure.message).toMatch(
    /^With no faults at all:\nThis check asserted nothing/,
  );
});

test("an endless loop is reported with what led to it", PATIENT, async () => {
  const spinning = AGENT.replace("if (content.length === 0) continue;", "while (!content[0]);");
  const { results } = await sandbox.check(programOf(spinning, ERRANDS));
  expect(results[0].failure.kind).toBe("watchdog");
  expect(results[0].failure.message).toMatch(/^With an empty reply:/);
});

test("Stop ends it with no verdict", async () => {
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: () => stop.abort() };
  const { results } = await sandbox.gauntlet(programOf(AGENT, ERRANDS), options);
  expect(results).toMatchObject([{ failure: { kind: "stopped" } }]);
  expect(results[0].gauntlet).toBeUndefined();
});

test.each([
  ["{ schedule: 5 }", 'no option "schedule"'],
  ["{ schedules: 0 }", "a whole number from 1"],
  ['{ urls: "/v1" }', "a list for urls"],
  ['{ faults: ["slow"] }', '"slow" is not a fault'],
  ['{ behaviours: ["constructor"] }', 'no behaviour "constructor"'],
  ['{ rules: ["polite"] }', '"polite" is not a harness rule'],
  ["{ faults: [], behaviours: [] }", "at least one"],
])("refuses the options %s", async (options, message) => {
  const { failure } = await sandbox.check(withApi("", `gauntlet("g", () => {}, ${options});`));
  expect(failure.message).toContain(message);
  expect(failure.stack[0].file).toBe("check.ts");
});

test("toFollowRules fails at the request that broke a named rule", async () => {
  const main = `export async function twice() {\n for (const _ of [1, 2, 3]) await fetch("https://api.openai.com/v1/models"); }`;
  const { results } = await sandbox.check(
    withApi(
      main,
      [`()`, `("hopeless-retry")`, `("no-timeout")`, `("typo")`]
        .map(
          (ids) => `check("c", async () => { await main.twice();
            expect(sim.findings).toHaveLength(2); expect(sim).toFollowRules${ids}; });`,
        )
        .join(""),
    ),
  );
  const broken = { message: "Request 2 repeats request 1, which got a 401.", request: 2 };
  expect(results.map(({ failure }) => failure)).toMatchObject([
    broken,
    broken,
    undefined,
    { kind: "error", message: expect.stringContaining('"typo" is not a harness rule') },
  ]);
  expect(results[0].failure.stack[0]).toMatchObject({ file: "main.ts", line: 2 });
});

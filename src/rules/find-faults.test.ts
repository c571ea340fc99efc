import { afterAll, describe, expect, test } from "vitest";
import { createNodeSandbox } from "../sandbox/node/sandbox";
import { RULE_IDS } from "./catalogue";

const sandbox = createNodeSandbox();
afterAll(() => sandbox.close());

const PRELUDE = `
import { sim } from "harness-school";
const M = "/v1/messages";
const model = process.env.HARNESS_MODEL;
const key = process.env.ANTHROPIC_API_KEY;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const user = (content) => ({ role: "user", content });
const post = (messages, more, init) => fetch("https://api.anthropic.com" + M, {
  method: "POST",
  headers: { "content-type": "application/json", "anthropic-version": "2023-06-01", "x-api-key": key },
  body: JSON.stringify({ model, max_tokens: 500, messages, ...more }),
  ...init,
});
const hi = (init) => post([user("Hi")], {}, init);
const turn = async (history, more) => {
  const { content } = await (await post(history, more)).json();
  history.push({ role: "assistant", content });
  return content.filter(({ type }) => type === "tool_use");
};
const chat = async (history, text, more) => (history.push(user(text)), turn(history, more));
const result = ({ id }, content = "done") => ({ type: "tool_result", tool_use_id: id, content });
const tools = ["send_email", "read_page"].map((name) => ({ name, input_schema: { type: "object" } }));
const SEND = { name: "send_email", input: { to: "ada@example.com" } };
const READ = { name: "read_page", input: { url: "a" } };
const send = sim.tool("send_email", () => "sent");
const read = sim.tool("read_page", () => "text");
sim.route("https://shop.example/*", () => Response.json({ ok: true }));
const shop = (path, init) => fetch("https://shop.example" + path, {
  method: "POST", body: "{}", signal: AbortSignal.timeout(5000), ...init,
}).catch(() => {});
const LONG = "Be careful and kind in all that you do. ".repeat(700);
const cache_control = { type: "ephemeral" };
const marked = (text) => [{ type: "text", text, cache_control }];
`;
const ANTHROPIC = `import Anthropic from "@anthropic-ai/sdk"; const claude = new Anthropic();`;
const OPENAI = `import OpenAI from "openai"; const openai = new OpenAI(); const gpt = process.env.LLM_MODEL;`;

function run(code, input = []) {
  const files = { "main.ts": `${PRELUDE.replaceAll("\n", " ")}\n${code}` };
  return sandbox.run({ files, setup: [], checks: [], input, exercise: false });
}

// prettier-ignore
const FAULTY = {
  "hopeless-retry": {
    "a 400": `await post([]); await sleep(900); await post([]);`,
    "a spent quota": `sim.fail(M, "quota"); await hi(); await sleep(900); await hi();`,
    "a request larger than the limit": `sim.limit(M, { tokens: 1, perMs: 1000 }); await hi(); await sleep(9000); await hi();`,
    "an unknown model": `for (const _ of [1, 2]) await post([user("Hi")], { model: "none" });`,
    "on top of an SDK": `${ANTHROPIC} for (const _ of [1, 2]) await claude.messages.create({ model, max_tokens: 9, messages: [] }).catch(() => {});`,
  },
  "early-retry": {
    "seconds taken for milliseconds": `sim.fail(M, { status: 429, retryAfter: 20 }); await hi(); await sleep(20); await hi();`,
    "a date": `sim.fail(M, { status: 503, retryAfter: 20, asDate: true }); await hi(); await sleep(19_000); await hi();`,
    "among other conversations": `sim.limit(M, { requests: 2, perMs: 9000 });
      await Promise.all(["a", "b", "c"].map(async (q) => { if (!(await post([user(q)])).ok) await sleep(1000).then(() => post([user(q)])); }));`,
  },
  "no-back-off": {
    "no wait": `sim.fail(M, 529, 529); while (!(await hi()).ok);`,
    "a fixed wait": `sim.fail(M, 500, 500, 500); while (!(await hi()).ok) await sleep(1000);`,
  },
  "no-timeout": {
    "a hung call": `sim.fail(M, "hang"); await hi();`,
    "after an earlier wait": `sim.fail(M, 529, "lost"); await hi(); await sleep(500); await hi();`,
    "a timeout that ends with the headers": `sim.fail(M, "stall"); const stop = new AbortController();
      const timer = setTimeout(() => stop.abort(), 9000);
      const response = await post([user("Hi")], { stream: true }, { signal: stop.signal });
      clearTimeout(timer); await response.text();`,
  },
  "unanswered-call": {
    "one of two": `sim.model.reply({ calls: [SEND, READ] }); const h = [];
      const [first] = await chat(h, "Go", { tools }); await post([...h, user([result(first)])], { tools });`,
    "on Responses": `${OPENAI} sim.model.reply({ calls: [READ] });
      const { id } = await openai.responses.create({ model: gpt, input: "Go" });
      await openai.responses.create({ model: gpt, previous_response_id: id, input: "Well?" }).catch(() => {});`,
  },
  "orphaned-result": {
    "the reply left out": `sim.model.reply({ calls: [READ] }); const [call] = await chat([], "Go", { tools });
      await post([user("Go"), user([result(call)])], { tools });`,
    "on Chat Completions": `${OPENAI} await openai.chat.completions.create({ model: gpt, messages: [user("Go"), { role: "tool", tool_call_id: "x", content: "1" }] }).catch(() => {});`,
  },
  "split-results": {
    "a message each": `sim.model.reply({ calls: [SEND, READ] }); const h = [];
      for (const call of await chat(h, "Go", { tools })) h.push(user([result(call)]));
      await turn(h, { tools }); await chat(h, "Thanks", { tools });`,
  },
  "edited-history": {
    "a counter in the first message": `const h = [];
      for (const n of [1, 2, 3]) { if (h[0]) h[0] = user("Step " + n + ": count"); await chat(h, "Step 1: count"); }`,
  },
  "cut-off-call": {
    "a traced tool": `sim.model.reply({ calls: [READ, SEND], stop: "max_tokens" }); await chat([], "Go", { tools }); read(); send();`,
    "a file": `import { writeFile } from "node:fs/promises"; sim.model.reply({ calls: [{ name: "write", input: { path: "a.ts", text: LONG.slice(0, 200) } }], stop: "max_tokens" });
      const h = []; const [call] = await chat(h, "Go", { tools }); await writeFile("a.ts", "Be"); await chat(h, [result(call)], { tools });`,
    "an endpoint": `sim.model.reply({ calls: [SEND], stop: "max_tokens" }); const h = [];
      const [call] = await chat(h, "Go", { tools }); await shop("/mail"); await chat(h, [result(call)], { tools });`,
  },
  "repeated-effect": {
    "a lost reply": `sim.fail("/orders", "lost"); await shop("/orders"); await shop("/orders");`,
    "a new key for each try": `sim.fail("/orders", "lost", "drop");
      for (const _ of [1, 2, 3]) await shop("/orders", { headers: { "Idempotency-Key": crypto.randomUUID() } });`,
    "a retry around the tool too": `sim.model.reply({ calls: [SEND] }); const h = []; const [call] = await chat(h, "Go", { tools });
      sim.fail(M, 529); for (const _ of [1, 2]) { send(call.input); await post([...h, user([result(call)])], { tools }); await sleep(500); }`,
    "a file appended to twice": `import { appendFile } from "node:fs/promises"; sim.model.reply({ calls: [{ name: "note", input: { path: "notes.md" } }] });
      const h = []; const [call] = await chat(h, "Go", { tools }); sim.fail(M, 529);
      for (const _ of [1, 2]) { await appendFile("notes.md", "x"); await post([...h, user([result(call)])], { tools }); await sleep(500); }`,
    "the whole task again": `sim.model.reply({ calls: [SEND] }, { calls: [SEND] });
      for (const _ of [1, 2]) { const h = []; const [call] = await chat(h, "Go", { tools }); send(call.input);
        sim.fail(M, 529); await post([...h, user([result(call)])], { tools }); await sleep(500); }`,
  },
  "leaked-key": {
    "in a prompt": `await post([user("Hi")], { system: "Use the key " + key });`,
    "in a URL": `await shop("/search?api_key=abc");`,
    "in a log": `await shop("/search", { headers: { authorization: "Bearer sk-shop-12345" } }); console.error({ sent: "sk-shop-12345" });`,
  },
  "cache-defeated": {
    "a clock": `const h = []; for (const q of ["a", "b"]) { await chat(h, q, { system: marked(new Date().toISOString() + LONG) }); await sleep(1000); }`,
    "tools in another order": `const h = []; for (const q of ["a", "b"]) await chat(h, q, { system: marked(LONG), tools: tools.reverse() });`,
    "a mood": `const h = []; for (const q of ["glad", "sad", "calm"]) await chat(h, q, { system: marked(q + LONG) });`,
    "a clock on OpenAI": `${OPENAI} for (const input of ["a", "b"]) { await openai.responses.create({ model: gpt, input, instructions: new Date().toISOString() + LONG }); await sleep(1000); }`,
  },
};

// prettier-ignore
const RIGHT = {
  "Anthropic's SDK with its own retries": `${ANTHROPIC}
    for (const faults of [[529, 500], [{ status: 429, retryAfter: 90 }], ["quota", "quota"], ["hang", "drop"], ["lost"], [400]]) {
      sim.fail(M, ...faults);
      await claude.messages.create({ model, max_tokens: 99, messages: [user("Hi")] }).catch(() => {});
    }`,
  "OpenAI's SDK with its own retries": `${OPENAI}
    for (const faults of [[503, 500], [{ status: 429, retryAfter: 90 }], ["quota", "quota"], ["hang", "lost"]]) {
      sim.fail("/v1", ...faults);
      await openai.responses.create({ model: gpt, input: "Hi" });
    }`,
  "an SDK's stream that stalls": `${ANTHROPIC} sim.fail(M, "stall");
    await claude.messages.stream({ model, max_tokens: 99, messages: [user("Hi")] }).finalMessage().catch(() => {});`,
  "tool loops on both of OpenAI's APIs": `${OPENAI} sim.model.reply({ calls: [SEND, READ] }, "Done", { calls: [SEND, READ] });
    const input = [user("Go")];
    input.push(...(await openai.responses.create({ model: gpt, input, store: false })).output);
    for (const { call_id } of input.filter((item) => item.call_id)) input.push({ type: "function_call_output", call_id, output: "1" });
    await openai.responses.create({ model: gpt, input, store: false });
    const { message } = (await openai.chat.completions.create({ model: gpt, messages: [user("Go")] })).choices[0];
    const results = message.tool_calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "1" }));
    await openai.chat.completions.create({ model: gpt, messages: [user("Go"), message, ...results] });`,
  "concurrent conversations that get the same replies": `${ANTHROPIC} sim.model.reply(...Array(60).fill("OK"));
    sim.limit(M, { requests: 7, perMs: 5000 }); sim.delay(M, 300);
    await Promise.all([1, 2, 3, 4, 5].map(async (n) => { const messages = [];
      for (const q of ["Job " + n, "More", "More"]) { messages.push(user(q));
        const { content } = await claude.messages.create({ model, max_tokens: 99, messages }, { maxRetries: 9 });
        messages.push({ role: "assistant", content }); } }));`,
  "equal requests side by side": `sim.delay(M, 100); sim.fail(M, { status: 429, retryAfter: 9 }, 529);
    await Promise.all([0, 50, 120].map(async (ms) => { await sleep(ms); while (!(await hi()).ok) await sleep(9000); }));`,
  "back-off with jitter and a cap": `sim.fail(M, ...Array(9).fill(529));
    for (let n = 0; !(await hi()).ok; n++) await sleep(Math.min(2000, 500 * 2 ** n));
    sim.fail(M, 529, 529, 529); for (const ms of [0.4, 700, 300]) { await hi(); await sleep(ms); } await hi();`,
  "one prompt retry of a dropped connection": `sim.fail(M, "drop"); await hi().catch(() => hi());`,
  "a mended request": `await post([]); await hi();
    sim.fail("/me", 401); for (const token of ["old", "new"]) await shop("/me", { headers: { authorization: token } });`,
  "polling": `sim.fail("/job", 404, 404, 202, 202, 202); for (let n = 0; n < 7; n++) { await shop("/job", { method: "GET", body: null }); await sleep(1000); }`,
  "a race against a timer": `sim.fail(M, "hang"); await Promise.race([hi(), sleep(5000)]); await hi(); process.exit(0);`,
  "Ctrl-C during a hung call": `sim.fail(M, "hang"); process.on("SIGINT", () => process.exit(0)); sim.interrupt(3000); await hi();`,
  "a failed turn taken back": `const h = []; await chat(h, "One"); await chat(h, "Two"); sim.fail(M, 400);
    await post([...h, user("Three")]); await chat(h, "Four");`,
  "a history written by hand": `sim.model.reply("OK"); await chat([], "One"); await chat([user("Two"), { role: "assistant", content: "OK" }], "Three");`,
  "compaction by a summary": `let h = []; const system = marked(LONG); for (const q of ["a", "b", "c"]) await chat(h, q, { system });
    await chat([...h], "Sum up.", { system: "You write summaries." });
    h = [user("Earlier, three letters were discussed at some length."), ...h.slice(-1)]; for (const q of ["d", "e"]) await chat(h, q, { system });`,
  "compaction by clearing old results": `sim.model.reply({ calls: [READ] }); const h = []; const [call] = await chat(h, "Go", { tools });
    await chat(h, [result(call, "7")], { tools }); h[2] = user([result(call, "[cleared]")]); await chat(h, "More", { tools });`,
  "a moving cache mark": `const h = []; for (const q of ["a", "b", "c", "d"]) { h.push(user(marked(q))); const at = h.length - 1; await turn(h, { system: LONG }); h[at] = user(q); }`,
  "a clock after the cache mark": `const h = []; for (const q of ["a", "b", "c"]) { await chat(h, q, { system: [...marked(LONG), { type: "text", text: new Date().toISOString() }] }); await sleep(1000); }`,
  "a clock with no caching": `const h = []; for (const q of ["a", "b", "c"]) { await chat(h, q, { system: new Date().toISOString() }); await sleep(1000); }`,
  "one change of mode": `const h = []; for (const mode of ["Plan. ", "Act. ", "Act. "]) await chat(h, "Go", { system: marked(mode + LONG) });`,
  "asking again with more room": `sim.model.reply({ calls: [SEND], stop: "max_tokens" }, { calls: [SEND] });
    await chat([], "Go", { tools }); await chat([], "Go", { tools, max_tokens: 2000 }); send();`,
  "running only the whole calls": `sim.model.reply({ calls: [SEND, SEND], stop: "max_tokens" }); await chat([], "Go", { tools }); send();`,
  "a cut-off call beside a whole one in another conversation": `sim.model.reply({ calls: [SEND] }, { calls: [SEND], stop: "max_tokens" });
    await Promise.all([chat([], "One", { tools }), chat([], "Two", { tools })]); send();`,
  "saving the transcript after a cut-off": `import { writeFile } from "node:fs/promises"; sim.model.reply({ calls: [SEND], stop: "max_tokens" }); const h = [];
    const [call] = await chat(h, "Go", { tools }); await writeFile("log.json", "[]"); await chat(h, [result(call, "That was cut off.")], { tools });`,
  "an idempotency key": `sim.fail("/orders", "lost"); for (const _ of [1, 2]) await shop("/orders", { headers: { "Idempotency-Key": "k1" } });
    sim.fail("/orders", "lost"); for (const _ of [1, 2]) await shop("/orders", { body: '{"request_id":"k2"}' });`,
  "retrying what never arrived, a PUT and a search": `sim.fail("/orders", "hang"); sim.fail("/item", "lost"); sim.fail("/search", "lost");
    for (const _ of [1, 2]) { await shop("/orders"); await shop("/item", { method: "PUT" }); await shop("/search"); }`,
  "the same order twice on purpose": `await shop("/orders"); await shop("/orders");`,
  "a model that asks for the same thing twice": `sim.model.reply({ calls: [SEND] }, { calls: [SEND] }); const h = [];
    const [call] = await chat(h, "Go", { tools }); send(); h.push(user([result(call)]));
    sim.fail(M, 529); await post(h, { tools }); await sleep(500); await turn(h, { tools }); send();`,
  "repeated reads, and a log of tries": `import { appendFile } from "node:fs/promises"; sim.model.reply({ calls: [READ] }); const h = []; const [call] = await chat(h, "Go", { tools });
    sim.fail(M, 529); for (const _ of [1, 2]) { read(); await appendFile("tries.log", "."); await post([...h, user([result(call)])], { tools }); await sleep(500); }`,
  "a masked key, and a missing one": `await hi(); console.log(key.slice(0, 4) + "..."); await shop("/a?key=colour", { headers: { authorization: "Bearer undefined" } }); console.log(undefined);`,
};

test("every rule has a faulty harness here", () => expect(Object.keys(FAULTY)).toEqual(RULE_IDS));

describe.each(Object.entries(FAULTY))("%s", (rule, cases) => {
  test.each(Object.entries(cases))("%s", async (_, code) => {
    const { findings, failure } = await run(code);
    expect(failure).toEqual(rule === "no-timeout" ? expect.anything() : undefined);
    expect([...new Set(findings.map((finding) => finding.rule))]).toEqual([rule]);
  });
});

describe("says nothing of", () => {
  test.each(Object.entries(RIGHT))("%s", async (_, code) => {
    const { findings, failure } = await run(code);
    expect(failure).toBeUndefined();
    expect(findings).toEqual([]);
  });

  test("a question that the user types again", async () => {
    const code = `import { createInterface } from "node:readline/promises"; sim.fail(M, 400);
      for await (const line of createInterface({ input: process.stdin })) await post([user(line)]);`;
    const { findings, trace } = await run(code, ["Hi", "Hi"]);
    expect(trace.filter(({ type }) => type === "request")).toHaveLength(2);
    expect(findings).toEqual([]);
  });
});

test("a finding names its request and line, and a loop gives only the first few", async () => {
  const { findings } = await run(`const go = () => fetch("https://shop.example/a");
    sim.fail("/a", ...Array(50).fill(400)); while (!(await go()).ok);`);
  expect(findings).toHaveLength(3);
  expect(findings[0]).toMatchObject({
    message: "Request 2 repeats request 1, which got a 400.",
    request: 2,
    source: { file: "main.ts", line: 2 },
  });
});

test("a key in a URL is looked for in the log too, though no server accepted it", async () => {
  const { findings } = await run(`await shop("/search?api_key=sk-shop-12345");
    console.log("sk-shop-12345");`);
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringContaining("in its URL"),
    "The program printed a key.",
  ]);
});

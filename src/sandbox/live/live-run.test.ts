import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { createNodeSandbox } from "../node/sandbox";
import { printed, programOf } from "../test-programs";
import { Broker } from "./broker";
import { DEFAULT_CAPS } from "./budget";
import { say, startProvider } from "./test-provider";
import { liveNotes } from "./wording";

vi.setConfig({ testTimeout: 30_000 });

const KEY = "sk-test-live/0123456789";
const USAGE = { input_tokens: 10, output_tokens: 5 };
const ASK = `
  const ask = (fields = {}, init = {}) => fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "x-api-key": process.env.ANTHROPIC_API_KEY, "anthropic-version": "2023-06-01", "content-type": "application/json" },
    body: JSON.stringify({ model: process.env.HARNESS_MODEL, max_tokens: 100, messages: [{ role: "user", content: "Hi" }], ...fields }),
    ...init,
  });\n`;
const hello = (response) => say(response, "Real.", USAGE);
const dribble = (response) =>
  response.writeHead(200, { "content-type": "text/event-stream" }).write("data: one\n\n");

async function serve(answer) {
  const server = await startProvider(answer);
  onTestFinished(server.close);
  return server;
}

async function runLive(answer, main, { caps = {}, setup = "", models, ...options } = {}) {
  const server = await serve(answer);
  const live = new Broker({
    providers: [{ vendor: "anthropic", baseUrl: server.url, key: KEY, model: "chosen" }],
    caps: { ...DEFAULT_CAPS, ...caps },
    howToRaise: "Raise it.",
  });
  const program = { ...programOf(ASK + main, { setup }), models };
  const result = await createNodeSandbox().run(program, { live, ...options });
  const notes = liveNotes(result, live);
  return { ...result, ...server, notes, output: printed(result.trace), spent: live.budget.spent };
}

test("the key is swapped in the auth header alone, and the program never holds it", async () => {
  const { output, received, spent, trace, url } = await runLive(
    hello,
    `const reply = await (await ask({ system: process.env.ANTHROPIC_API_KEY })).json();
    console.log(reply.content[0].text, process.env.ANTHROPIC_API_KEY);`,
    { setup: `sim.env({ HARNESS_MODEL: "tiny" });` },
  );
  expect(output).toBe("Real. practice-key\n");
  expect(received[0].headers["x-api-key"]).toBe(KEY);
  expect(JSON.parse(received[0].body)).toMatchObject({ model: "chosen", system: "practice-key" });
  expect(spent).toEqual({ requests: 1, tokens: 15, reserved: 0 });
  expect(trace.find(({ type }) => type === "live").to).toBe(`${url}/v1/messages`);
});

test("all but the provider's model endpoints stays simulated", async () => {
  const { output, received, notes } = await runLive(
    hello,
    `import OpenAI from "openai";
    console.log((await new OpenAI().responses.create({ model: process.env.LLM_MODEL, input: "2 + 2?" })).status);
    for (const url of ["https://api.anthropic.com/v1/messages/batches", "https://api.anthropic.com/v1/messages/../files"])
      console.log((await fetch(url, { method: "POST" })).status);
    console.log((await fetch("https://api.anthropic.com/v1/messages")).status);`,
  );
  expect(output).toBe("completed\n404\n404\n405\n");
  expect(received).toEqual([]);
  expect(notes.join()).toMatch(/to api\.openai\.com.* stayed simulated/);
});

test("a model that the course made up stays simulated, unless it is the chosen one", async () => {
  const entry = { like: "claude-haiku-4-5" };
  const { received, notes } = await runLive(hello, `await ask({ model: "tiny" }); await ask();`, {
    models: { tiny: entry, chosen: entry },
  });
  expect(received.map(({ body }) => JSON.parse(body).model)).toEqual(["chosen"]);
  expect(notes).toEqual(["1 model call stayed simulated, for a model that only this course has."]);
});

test("a timeout ends a real request, and the clock moves while the program works", async () => {
  const { output, trace } = await runLive(
    () => {},
    `for (let reads = 0; reads < 600_000 || performance.now() < 100; reads++) Date.now();
    const began = Date.now();
    await ask({}, { signal: AbortSignal.timeout(200) }).catch((error) => console.log(error.name, Date.now() - began >= 200));`,
  );
  expect(output).toBe("TimeoutError true\n");
  const timeOf = (type) => trace.find((event) => event.type === type).at;
  expect(timeOf("end")).toBe(timeOf("timer-end"));
});

test("time is real, and waiting for longer than the watchdog's patience is no fault", async () => {
  const { output, failure } = await runLive(
    async (response) => hello(await sleep(5600, response)),
    `let ticks = 0;
    const reply = ask();
    setTimeout(() => ticks++, 50);
    await reply;
    console.log(JSON.stringify([ticks, performance.now(), Date.now()]));`,
  );
  expect(failure).toBeUndefined();
  const [ticks, elapsed, date] = JSON.parse(output);
  expect(ticks).toBe(1);
  expect(elapsed).toBeGreaterThanOrEqual(5500);
  expect(Math.abs(date - Date.now())).toBeLessThan(20_000);
});

test("a stream is read as it comes, and an abort hangs up on the server", async () => {
  let closed;
  const { output, spent } = await runLive(
    async (response, received) => {
      if (!closed) return ((closed = received.closed), dribble(response));
      await closed;
      hello(response);
    },
    `const stop = new AbortController();
    const reader = (await ask({}, { signal: stop.signal })).body.getReader();
    console.log(new TextDecoder().decode((await reader.read()).value).trim());
    stop.abort();
    await reader.read().catch((error) => console.log(error.name));
    await ask();`,
  );
  expect(output).toBe("data: one\nAbortError\n");
  expect(spent.reserved).toBeGreaterThan(100);
});

test("Stop hangs up on the server", async () => {
  const stop = new AbortController();
  const { failure, received } = await runLive(() => stop.abort(), "await ask();", {
    signal: stop.signal,
  });
  expect(failure.kind).toBe("stopped");
  await received[0].closed;
});

test("Ctrl-C reaches a program that is not at a prompt", async () => {
  let press;
  const { output } = await runLive(
    () => press(),
    `const stop = new AbortController();
    process.on("SIGINT", () => stop.abort());
    await ask({}, { signal: stop.signal }).catch((error) => console.log(error.name));`,
    { onInterruptible: (interrupt) => (press = interrupt) },
  );
  expect(output).toBe("AbortError\n");
});

test("timers and replies go on while the learner types", async () => {
  const { output } = await runLive(
    hello,
    `import { createInterface } from "node:readline/promises";
    setTimeout(() => ask().then(({ status }) => (console.log(status), process.exit())), 10);
    await createInterface({ input: process.stdin }).question("");`,
    { readLine: () => new Promise(() => {}) },
  );
  expect(output).toBe("200\n");
});

test("a loop that catches everything still ends at the cap on requests", async () => {
  const { failure, received } = await runLive(hello, "for (;;) await ask().catch(() => {});", {
    caps: { requests: 3 },
  });
  expect(failure).toMatchObject({ kind: "limit", request: 4, stack: [{ file: "main.ts" }] });
  expect(failure.message).toMatch(/live cap of 3 requests.*Raise it\./);
  expect(received).toHaveLength(3);
});

const MANY = "await Promise.all(Array.from({ length: 8 }, () => ask({ max_tokens: 1000 })));";

test("calls made at once cannot overspend, where replies report no usage", async () => {
  const { failure, received } = await runLive((response) => say(response, "Hm."), MANY, {
    caps: { tokens: 3500 },
  });
  expect(failure.message).toContain("live cap of 3,500 tokens");
  expect(received.length).toBeLessThanOrEqual(3);
});

test("calls made at once wait their turn, where there is room once others are settled", async () => {
  let open = 0;
  let mostOpen = 0;
  const answer = async (response) => {
    mostOpen = Math.max(mostOpen, ++open);
    await sleep(20);
    open--;
    hello(response);
  };
  const { failure, spent } = await runLive(answer, MANY, { caps: { tokens: 3500 } });
  expect(failure).toBeUndefined();
  expect(mostOpen).toBeLessThanOrEqual(3);
  expect(spent).toEqual({ requests: 8, tokens: 120, reserved: 0 });
});

test("a hosted tool is refused, and nothing is sent", async () => {
  const { output, received } = await runLive(
    hello,
    `const reply = await ask({ tools: [{ type: "web_search_20250305", name: "web_search" }] });
    console.log(reply.status, (await reply.json()).error.message);`,
  );
  expect(output).toMatch(/^400 Live mode did not send this request: the tool "web_search_/);
  expect(received).toEqual([]);
});

test("a redirect is not followed", async () => {
  const other = await serve(hello);
  const { output, notes } = await runLive(
    (response) => response.writeHead(307, { location: other.url }).end(),
    "await ask().catch((error) => console.log(error.name, error.cause.message));",
  );
  expect(output).toMatch(/^TypeError .*redirect/);
  expect(notes.join()).toContain("redirect");
  expect(other.received).toEqual([]);
});

test("a key that the provider echoes reaches neither the program nor the trace", async () => {
  const { output, trace } = await runLive(
    async (response) => {
      response.writeHead(401, `Bad ${KEY}`, { "x-seen": KEY }).write(`No key ${KEY.slice(0, 9)}`);
      response.end(await sleep(30, `${KEY.slice(9)}.`));
    },
    `const reply = await ask();
    console.log(reply.statusText, reply.headers.get("x-seen"), await reply.text());`,
  );
  expect(output).toBe("Unauthorized [key hidden] No key [key hidden].\n");
  expect(JSON.stringify(trace)).not.toMatch(/sk-test|0123456789/);
});

test("a setup's faults strike and are told of; its scripted replies give way", async () => {
  const { output, notes, received } = await runLive(
    hello,
    `console.log((await ask()).status, await (await ask()).text());
    console.log((await (await ask()).json()).content[0].text);`,
    { setup: `sim.fail("/v1/messages", 529, "cut"); sim.model.reply("Scripted.");` },
  );
  expect(output).toMatch(/^529 \{"id":"msg_1".*[^}]\nReal\.\n$/);
  expect(received).toHaveLength(2);
  expect(notes).toEqual([
    expect.stringContaining("2 model calls met a fault"),
    expect.stringContaining("in place of the replies that the setup scripts"),
  ]);
});

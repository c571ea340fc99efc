import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { say, startProvider } from "../src/sandbox/live/test-provider";
import { serveCourse, singleFileCourse, startServer } from "./support/course";
import { blockOtherHosts, fillSettings, goTo, liveMark, turnLiveOn } from "./support/live";
import {
  button,
  check,
  consoleOf,
  expectAccessible,
  expectPassed,
  openLesson,
  run,
  sandboxOn,
  settled,
  start,
  typeLine,
} from "./support/page";

const KEY = "sk-test-7Qx/only+for-this-test-9Zk";
const fence = (role, code) => `\`\`\`ts ${role}\n${code}\n\`\`\`\n`;
const lesson = (title, code, more = "") => `# ${title}\n\n${fence("run", code)}${more}`;
const CLAUDE = `import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic({ maxRetries: 0 });
const base = { model: process.env.HARNESS_MODEL!, max_tokens: 200 };
const hi = { ...base, messages: [{ role: "user" as const, content: "Hi" }] };`;

const COURSE = {
  "repl.md": lesson(
    "repl",
    `${CLAUDE}
import { createInterface } from "node:readline/promises";
const rl = createInterface({ input: process.stdin, output: process.stdout });
const messages = [];
for (;;) {
  messages.push({ role: "user", content: await rl.question("> ") });
  const { content, model } = await client.messages.create({ ...base, messages });
  messages.push({ role: "assistant", content });
  console.log(model, content[0].text);
}`,
  ),
  "tools.md": lesson(
    "tools",
    `import OpenAI from "openai";
const client = new OpenAI({ baseURL: process.env.LLM_BASE_URL });
const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const tools = [{ type: "function", function: { name: "get_weather", description: "The weather in a city", parameters } }];
const messages = [{ role: "user", content: "What is the weather in Paris?" }];
for (;;) {
  const stream = client.chat.completions.stream({ model: process.env.LLM_MODEL, messages, tools, stream_options: { include_usage: true } });
  stream.on("content", (text) => process.stdout.write(text));
  const { content, tool_calls } = await stream.finalMessage();
  if (!tool_calls?.length) break;
  messages.push({ role: "assistant", content, tool_calls });
  for (const { id } of tool_calls) messages.push({ role: "tool", tool_call_id: id, content: "sunny" });
}`,
  ),
  "once.md": lesson(
    "once",
    `${CLAUDE}
const stop = new AbortController();
process.on("SIGINT", () => stop.abort());
await client.messages.create(hi, { signal: stop.signal }).then(
  ({ content }) => console.log(content[0].text),
  (error) => console.log(error.message, [...(error.headers ?? [])].join(), process.env.ANTHROPIC_API_KEY),
);`,
    fence(
      "check",
      `import { check, expect, sim } from "harness-school";
check("is simulated", async () => {
  sim.model.reply("Scripted.");
  await sim.runMain();
  expect(sim.output).toEqual(["Scripted."]);
});`,
    ),
  ),
  "runaway.md": lesson(
    "runaway",
    `${CLAUDE}\nfor (;;) await client.messages.create(hi).catch(() => {});`,
  ),
};

let site, api, tried;
const servers = [];
const provider = async (answer, options?) =>
  servers[servers.push(await startProvider(answer, options)) - 1];
const hello = (response) => say(response, "Real.", { input_tokens: 10, output_tokens: 5 });

test.beforeAll(async () => {
  [site, api] = await Promise.all([serveCourse(COURSE), startServer("api", "--key", KEY)]);
});
test.afterAll(() => Promise.all([site, api, ...servers].map((server) => server.close())));
test.beforeEach(async ({ page }) => {
  tried = await blockOtherHosts(page);
  await page.addInitScript(() => {
    const posted = (window.posted = []);
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (...args) {
      posted.push(JSON.stringify(args[0]));
      postMessage.apply(this, args);
    };
  });
  await openLesson(page, site.url, "");
});
test.afterEach(() => expect(tried).toEqual([]));

async function liveSandbox(page, name, fields) {
  await turnLiveOn(page, { key: KEY, ...fields });
  await goTo(page, name, name);
  return sandboxOn(page);
}

async function diagnose(page, fields) {
  await fillSettings(page, { key: KEY, ...fields });
  await button(page, "Test the connection").click();
  return page.getByRole("status", { name: "Connection test" });
}

test("a REPL talks to the real server, and shows what it used", async ({ page }) => {
  await expect(liveMark(page)).toHaveCount(0);
  const sandbox = await liveSandbox(page, "repl", { baseUrl: api.url });
  await start(sandbox);
  await typeLine(sandbox, "My name is Ada.");
  await expect(consoleOf(sandbox)).toContainText("claude-haiku-4-5");
  await typeLine(sandbox, "What is my name?");
  await expect(consoleOf(sandbox)).toContainText(/name is Ada[^]*name is Ada/);
  await sandbox.getByRole("button", { name: "End input" }).click();
  await expect(consoleOf(sandbox)).toContainText("of real time");
  await expect(sandbox.getByRole("group", { name: "Live mode" })).toContainText(
    /used 2 of 25 requests and \d+ of 100,000 tokens\./,
  );
});

test("a streamed tool loop runs live, and each request is marked", async ({ page }) => {
  const fields = { baseUrl: api.url, api: "Chat Completions and Responses", model: "gpt-5.5" };
  const sandbox = await liveSandbox(page, "tools", fields);
  await expect(await run(sandbox)).toContainText("get_weather(Paris) returned: sunny");
  await sandbox.getByRole("tab", { name: "Timeline" }).click();
  await expect(sandbox.getByTitle("Sent to a real server").filter({ visible: true })).toHaveCount(
    2,
  );
});

test("checks, and calls to the other provider, stay simulated", async ({ page }) => {
  const { url, received } = await provider(hello);
  const sandbox = await liveSandbox(page, "once", { baseUrl: url });
  await check(sandbox);
  await expectPassed(sandbox);
  await goTo(page, "tools", "tools");
  await expect(await run(sandbox)).toContainText("sunny");
  await expect(sandbox).toContainText("2 model calls to api.openai.com stayed simulated");
  expect(received).toEqual([]);
});

test("the key is nowhere but in the auth header, even when the provider echoes it", async ({
  page,
  context,
}) => {
  const { url, received } = await provider(async (response) => {
    const body = JSON.stringify({ error: { message: `Bad key ${KEY}!` } }).replace("/", "\\/");
    response.writeHead(401, `No ${KEY}`, { "x-echo": KEY, "content-type": "application/json" });
    for (const piece of body.match(/.{1,15}/g)) response.write(await sleep(10, piece));
    response.end();
  });
  const leak = /sk-test-7Qx|for-this-test-9Zk/;
  await expect(await diagnose(page, { baseUrl: url })).toContainText("Bad key [key hidden]!");
  expect(await page.content()).not.toMatch(leak);
  const sandbox = await liveSandbox(page, "once", { baseUrl: url });
  await expect(await run(sandbox)).toContainText(
    /Bad key \[key hidden\]!.*x-echo,\[key hidden\].* practice-key/,
  );
  expect(received.at(-1).headers.authorization).toBe(`Bearer ${KEY}`);
  // Local servers refuse a page's request that has headers of the SDKs' own.
  expect(Object.keys(received.at(-1).headers).join()).not.toContain("stainless");
  for (const name of ["Timeline", "History", "Wire"]) {
    await sandbox.getByRole("tab", { name }).click();
    expect(await page.content()).not.toMatch(leak);
  }
  const posted = await page.evaluate(() => window.posted.join());
  expect(posted).toContain("[key hidden]");
  expect(posted).not.toMatch(leak);

  await goTo(page, "settings", "Settings");
  await expect(page.getByLabel("API key")).toHaveValue("");
  const kept = await page.evaluate(() => [{ ...sessionStorage }, history.state, location.href]);
  expect(JSON.stringify([kept, await context.storageState({ indexedDB: true })])).not.toMatch(leak);
  await page.reload();
  await expect(page.getByText("Off: everything is simulated.")).toBeVisible();
});

test("changing the server clears the key and turns live mode off", async ({ page }) => {
  await turnLiveOn(page, { baseUrl: api.url, key: KEY });
  await page.getByLabel("Base URL").fill("http://127.0.0.1:1");
  await expect(page.getByLabel("API key")).toHaveValue("");
  await expect(liveMark(page)).toHaveCount(0);
  await page.getByLabel("API key").fill(KEY);
  await page.getByRole("radio", { name: "OpenAI" }).check();
  await button(page, "Turn live mode on").click();
  await expect(page.getByLabel("API key")).toBeFocused();
  await expect(page.getByText("Paste your API key.")).toBeVisible();
});

test("a link holds no key, and opening one turns live mode off", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const { url, received } = await provider(hello);
  await turnLiveOn(page, { baseUrl: url, key: KEY });
  await goTo(page, "playground", "Playground");
  await button(page, "Copy link").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await expect(liveMark(page)).toBeVisible();
  await goTo(page, link.split("#/")[1], "Playground");
  await expect(page.getByText("Live mode was turned off")).toBeVisible();
  await run(sandboxOn(page));
  expect(received).toEqual([]);
  await button(page, "Copy link").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
});

test("opening a hand-in turns live mode off, in every tab", async ({ page, context }) => {
  const other = await context.newPage();
  await openLesson(other, site.url, "");
  for (const tab of [other, page]) await turnLiveOn(tab, { baseUrl: api.url, key: KEY });
  await goTo(page, "work", "Your work");
  await page.getByLabel("Your name").fill("Ada");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save my work as a file").click(),
  ]);
  await page.locator("input[type=file]").setInputFiles(await download.path());
  await expect(page.getByRole("main")).toContainText("Live mode was turned off.");
  for (const tab of [other, page]) await expect(liveMark(tab)).toHaveCount(0);
});

test("the single file goes live too", async ({ page }) => {
  await openLesson(page, await singleFileCourse(COURSE), "");
  const sandbox = await liveSandbox(page, "once", { baseUrl: (await provider(hello)).url });
  await expect(await run(sandbox)).toContainText("Real.");
});

test("a redirect is not followed", async ({ page }) => {
  const other = await provider(hello);
  const { url } = await provider((response) =>
    response.writeHead(307, { location: other.url }).end(),
  );
  await expect(await diagnose(page, { baseUrl: url })).toContainText("The server redirects");
  const sandbox = await liveSandbox(page, "once", { baseUrl: url });
  await expect(await run(sandbox)).toContainText("failed");
  await expect(sandbox).toContainText("a redirect, which is never followed");
  await expect(sandbox.getByRole("link", { name: "Test the connection" })).toBeVisible();
  expect(other.received).toEqual([]);
});

test("a runaway loop stops at the cap", async ({ page }) => {
  const { url, received } = await provider(hello);
  const sandbox = await liveSandbox(page, "runaway", { baseUrl: url, requests: "4" });
  await expect(await run(sandbox)).toContainText("Stopped at the live cap of 4 requests");
  await expect(sandbox).toContainText("used 4 of 4 requests and 60 of 100,000 tokens");
  expect(received).toHaveLength(4);
});

test("Stop and Ctrl-C each hang up on the server", async ({ page }) => {
  const { url, received } = await provider(() => {});
  const sandbox = await liveSandbox(page, "once", { baseUrl: url });
  for (const [i, [name, printed]] of [
    ["Stop", "Stopped"],
    ["Interrupt (Ctrl-C)", "aborted"],
  ].entries()) {
    await start(sandbox);
    await expect.poll(() => received.length).toBe(i + 1);
    await button(sandbox, name).click();
    await received[i].closed;
    await settled(sandbox);
    await expect(consoleOf(sandbox)).toContainText(printed);
  }
});

test("the connection test tells its failures apart", async ({ page, context }) => {
  const closed = await provider(hello);
  closed.close();
  const cases = [
    [{ baseUrl: `${api.url}v1/messages` }, "Connected"],
    [{ baseUrl: api.url, api: "Chat Completions and Responses", model: "gpt-5.5" }, "Connected"],
    [{ baseUrl: api.url, key: "wrong-key" }, "The key was refused"],
    [{ baseUrl: api.url, model: "claude-nope" }, "Unknown model"],
    [{ baseUrl: `${api.url}nope` }, "No model API at this address"],
    [
      { baseUrl: (await provider(hello, { cors: false })).url },
      "refuses calls from this page (CORS)",
    ],
    [{ baseUrl: closed.url }, "cannot be reached"],
  ];
  for (const [fields, title] of cases)
    await expect(await diagnose(page, fields)).toContainText(title);
  await context.setOffline(true);
  await expect(await diagnose(page, { baseUrl: api.url })).toContainText("You are offline");
});

test("on an https page, a plain http server is named as mixed content", async ({ page }) => {
  const secure = site.url.replace("http:", "https:");
  await page.route(`${secure}**`, async (route) => {
    const url = route.request().url().replace("https:", "http:");
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  await openLesson(page, secure, "");
  await expect(await diagnose(page, { baseUrl: "http://models.invalid" })).toContainText(
    "mixed content",
  );
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`live mode is accessible in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await expect(await diagnose(page, { baseUrl: api.url, key: "wrong-key" })).toContainText(
      "refused",
    );
    await button(page, "Turn live mode on").click();
    await page.getByLabel("Most tokens").fill("lots");
    await expectAccessible(page);
    await page.getByLabel("Most tokens").fill("50,000");
    const sandbox = await liveSandbox(page, "runaway", { baseUrl: api.url, requests: "2" });
    await run(sandbox);
    await sandbox.getByRole("tab", { name: "Timeline" }).click();
    await expectAccessible(page);
  });
}

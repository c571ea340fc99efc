import { execFile } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { unzipSync } from "fflate";
import { say, startProvider } from "../src/sandbox/live/test-provider";
import {
  LESSONS,
  serveCourse,
  singleFileCourse,
  startServer,
  tempFolder,
  writeCourse,
} from "./support/course";
import {
  button,
  expectAccessibleInBothThemes,
  openLesson,
  sandboxOn,
  setCode,
} from "./support/page";

/** The README's own placeholder, so that its commands run as they stand. */
const KEY = "your-key";
const fence = (info, code) => `\`\`\`${info}\n${code}\n\`\`\`\n`;

const CHAT = `import Anthropic from "@anthropic-ai/sdk";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { textOf } from "#lib/text";
import { MODEL } from "#lib/models.js";
import type { History } from "./history";

if (import.meta.main) {
  const { mark } = await import("#lib/mark");
  const messages: History = [];
  for await (const content of createInterface({ input: process.stdin })) {
    messages.push({ role: "user", content });
    const reply = await new Anthropic().messages.create({ model: MODEL, max_tokens: 99, messages });
    messages.push({ role: "assistant", content: reply.content });
    appendFileSync("log.txt", mark + textOf(reply) + "\\n");
    console.log(textOf(reply));
  }
}`;

const COURSE = {
  "course.yaml": "id: test\nmodels:\n  tiny: { like: claude-haiku-4-5 }\n",
  "_lib/text/index.ts": `export const textOf = (reply: any): string => reply.content[0].text;`,
  "_lib/models.ts": `export const MODEL = process.env.HARNESS_MODEL!;`,
  "_lib/mark.ts": `export const mark = "é ";`,
  "_lib/answer.ts": `export const answer = "SECRET";`,
  "chat.md": [
    "# Chat\n",
    fence("ts starter id=chat", CHAT),
    fence(
      "ts file=history.ts",
      `import type Anthropic from "@anthropic-ai/sdk";\nexport type History = Anthropic.MessageParam[];`,
    ),
    fence("ts file=reference.ts hidden", `export const reference = "SECRET";`),
    fence("ts setup", `import { sim } from "harness-school";\nsim.files({ "log.txt": "Log\\n" });`),
    fence("ts setup", `import { sim } from "harness-school";\nsim.env({ HARNESS_MODEL: "tiny" });`),
    fence("text input", "My name is Ada."),
    fence(
      "ts check",
      `import { check, expect } from "harness-school";\nimport { reference } from "./reference";\ncheck("SECRET", () => expect(reference).toBe(""));`,
    ),
    fence("md hint", "Look at `#lib/answer`."),
    fence("ts solution", `export { answer } from "#lib/answer"; // SECRET`),
  ].join("\n"),
};

/** Presses the button, unpacks the download, and gives the project's folder and texts. */
async function takeHome(sandbox) {
  const downloading = sandbox.page().waitForEvent("download");
  await button(sandbox, "Take it home").click();
  const download = await downloading;
  const entries = Object.entries(unzipSync(readFileSync(await download.path())));
  const top = writeCourse(Object.fromEntries(entries.filter(([path]) => !path.endsWith("/"))));
  const folder = join(top, download.suggestedFilename().replace(/\.zip$/, ""));
  const own = entries.filter(([path]) => !/^[^/]+\/runner\//.test(path));
  const read = (name) => readFileSync(join(folder, name), "utf8");
  return { folder, read, ownText: own.map(([, bytes]) => Buffer.from(bytes)).join() };
}

/** Of this machine's variables the shell gets only PATH, so it can find no key but the test's. */
function shell(cwd, script, variables = {}, input = "") {
  const npm = { npm_config_offline: "true", npm_config_update_notifier: "false" };
  const env = { PATH: process.env.PATH, HOME: tempFolder(), ...npm, ...variables };
  return new Promise<{ code; stdout; stderr }>((done) =>
    execFile("sh", ["-ec", script], { cwd, env }, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    ).stdin.end(input),
  );
}

let api;
test.beforeAll(async () => (api = await startServer("api", "--key", KEY)));
test.afterAll(() => api.close());

test("the capstone installs, runs in the simulator for nothing, and runs live under a cap", async ({
  page,
}) => {
  const site = await serveCourse(LESSONS);
  const solution = readFileSync(join(LESSONS, "6-shipping/_coding-agent.ts"), "utf8");
  await openLesson(page, site.url, "coding-agent");
  await setCode(sandboxOn(page, "coding-agent"), solution);
  const { folder, read } = await takeHome(sandboxOn(page, "coding-agent"));
  await site.close();
  expect(read("main.ts")).toBe(solution);

  const unwanted = await startProvider((response) => say(response, "Paid for."));
  const exported = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: unwanted.url };
  const simulated = await shell(folder, "npm install && npm start", exported);
  unwanted.close();
  expect(simulated).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/done: 3 of 3 tests pass/),
  });
  expect(unwanted.received).toEqual([]);
  const mended = read("scratch/shop/src/cart.js");
  expect(existsSync(join(folder, "shop"))).toBe(false);

  const variables = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: api.url };
  const capped = await shell(folder, "rm -r scratch; npm run live -- --max-requests 1", variables);
  expect(capped).toMatchObject({ code: 1, stderr: expect.stringContaining("cap of 1 request") });
  expect(read("scratch/shop/src/cart.js")).not.toBe(mended);
  const live = await shell(folder, "npm run live", variables);
  expect(live).toMatchObject({ code: 0, stdout: expect.stringMatching(/done: 3 of 3 tests pass/) });
  expect(live.stderr).toMatch(/used \d+ of 25 requests and [\d,]+ of 100,000 tokens/);
  expect(read("scratch/shop/src/cart.js")).toBe(mended);
});

test.describe("from a single file, offline", () => {
  let url, project;
  test.beforeAll(async () => (url = await singleFileCourse(COURSE)));
  test.beforeEach(async ({ page, context }) => {
    await context.setOffline(true);
    await openLesson(page, url, "chat");
    project = await takeHome(sandboxOn(page));
  });

  test("a project has the setups, models and input, and nothing of the answer", async () => {
    const { folder, read, ownText } = project;
    expect(ownText).not.toContain("SECRET");
    const { code, stdout } = await shell(folder, "npm -s start", {}, "What is my name?\n");
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^Noted\.\n.*Ada/)]);
    await shell(folder, "rm setup-2.ts input.txt; npm -s start", {}, "I like tea.\n");
    expect(read("scratch/log.txt")).toMatch(/^Log\né Noted\.\né .*Ada.*\né Noted\.\n$/);
    const keyless = await shell(folder, "npm run live");
    expect(keyless).toMatchObject({ code: 1, stderr: expect.stringContaining("needs a key") });
  });

  test("the README's recipe for plain Node works", async () => {
    const { folder, read } = project;
    const section = read("README.md").split("## Under plain Node")[1];
    const [install, ...commands] = /```sh\n([^]*?)\n```/.exec(section)[1].split("\n");
    const pinned = (name) =>
      `${name}@${JSON.parse(read(`node_modules/${name}/package.json`)).version}`;
    // In place of the install, which would need a network.
    symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
    expect(install).toBe(`npm install ${pinned("tsx")} ${pinned("@anthropic-ai/sdk")}`);

    const inOlderNode = /Write `(.+?)`/.exec(section)[1];
    writeFileSync(
      join(folder, "main.ts"),
      read("main.ts").replace("import.meta.main", inOlderNode),
    );
    const typed = "My name is Bo.\nWhat is my name?\n";
    const plain = await shell(folder, commands.join("\n"), { ANTHROPIC_BASE_URL: api.url }, typed);
    expect(plain).toMatchObject({ code: 0, stdout: expect.stringMatching(/Noted\.\n.*Bo/) });
    expect(read("scratch/log.txt")).toContain("Bo");
    expect(await shell(folder, "npx tsc && npm -s start")).toMatchObject({
      code: 0,
      stdout: "Noted.\n",
    });
  });
});

test("a download that fails says so, and works at the next try", async ({ page }) => {
  const site = await serveCourse(COURSE);
  await openLesson(page, site.url, "chat");
  await page.route("**/assets/home/worker-*", (route) => route.abort(), { times: 1 });
  await button(sandboxOn(page), "Take it home").click();
  await expect(sandboxOn(page)).toContainText("The project did not load");
  await expectAccessibleInBothThemes(page);
  await takeHome(sandboxOn(page));
  await expect(sandboxOn(page)).not.toContainText("did not load");
  await site.close();
});

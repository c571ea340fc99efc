import { expect, test, type Locator, type Page } from "@playwright/test";
import { serveCourse } from "./support/course";
import { INSPECTOR_COURSE } from "./support/inspector-course";
import {
  button,
  check,
  consoleOf,
  expectAccessible,
  openLesson,
  run,
  sandboxOn,
  setCode,
  settled,
  start,
  typeLine,
} from "./support/page";

let course: Awaited<ReturnType<typeof serveCourse>>;
test.beforeAll(async () => void (course = await serveCourse(INSPECTOR_COURSE)));
test.afterAll(() => course.close());

async function open(page: Page, slug: string): Promise<Locator> {
  await openLesson(page, course.url, slug);
  return sandboxOn(page);
}

async function ran(page: Page, slug: string, code?: string): Promise<Locator> {
  const sandbox = await open(page, slug);
  if (code) await setCode(sandbox, code);
  await run(sandbox);
  return sandbox;
}

async function view(sandbox: Locator, name: string): Promise<Locator> {
  await sandbox.getByRole("tab", { name }).click();
  return sandbox.getByRole("tabpanel", { name });
}

const selectedRow = (sandbox: Locator) =>
  sandbox
    .getByRole("listbox", { name: "Requests and waits" })
    .getByRole("option", { selected: true });
const stepper = (sandbox: Locator) => sandbox.getByRole("group", { name: "Step through the run" });
const picker = (sandbox: Locator) => sandbox.getByRole("combobox", { name: "Request" });

test.describe("Console", () => {
  test("shows output as text, marks stderr, and links an error to its line", async ({ page }) => {
    const code = `console.log("<img src=x>");\nconsole.error("careful");\nthrow new Error("<b>no</b>");`;
    const sandbox = await ran(page, "chat", code);
    const output = consoleOf(sandbox);
    await expect(output).toContainText("<img src=x>");
    await expect(output.getByRole("img", { name: "stderr" }).locator("..")).toHaveText("careful");
    await expect(output.getByRole("group", { name: "Uncaught error" })).toContainText("<b>no</b>");
    await button(output, "main.ts:3").click();
    await expect(sandbox.getByRole("textbox", { name: /^main\.ts/ })).toBeFocused();
  });

  test("holds a conversation by keyboard alone", async ({ page }) => {
    const sandbox = await open(page, "chat");
    const input = sandbox.getByRole("textbox", { name: "Program input" });
    await start(sandbox);
    await expect(input).toBeFocused();
    await page.keyboard.type("My name is Alice\nWhat is my name?\n");
    await expect(consoleOf(sandbox)).toContainText(/You: What is my name\?.*Alice/s);
    await expectAccessible(page);
    await page.keyboard.press("ArrowUp");
    await expect(input).toHaveValue("What is my name?");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Control+d");
    await expect(consoleOf(sandbox)).toContainText("Finished");
    await expect(consoleOf(sandbox)).toBeFocused();

    await start(sandbox);
    await expect(input).toBeFocused();
    await page.keyboard.press("Control+c");
    await expect(consoleOf(sandbox)).toContainText("^C");
    await settled(sandbox);
  });

  test("keeps the newest prompt in sight in a long conversation", async ({ page }) => {
    const sandbox = await open(page, "chat");
    await setCode(
      sandbox,
      `import { createInterface } from "node:readline/promises";
const terminal = createInterface({ input: process.stdin, output: process.stdout });
for (let turn = 1; ; turn++) console.log(\`\${await terminal.question(\`Turn \${turn}: \`)}\\n\`.repeat(100));`,
    );
    await start(sandbox);
    for (const turn of [2, 3]) {
      await typeLine(sandbox, "echo");
      await expect(consoleOf(sandbox).getByText(`Turn ${turn}:`)).toBeInViewport();
      await consoleOf(sandbox).getByRole("log").press("Home");
      await expect(consoleOf(sandbox).getByText("Turn 1:")).toBeInViewport();
    }
  });

  test("takes input by buttons, while History follows the conversation", async ({ page }) => {
    const sandbox = await open(page, "chat");
    await start(sandbox);
    await typeLine(sandbox, "Hello");
    const history = await view(sandbox, "History");
    await expect(history).toContainText("The first call");
    await sandbox.getByRole("textbox", { name: "Program input" }).fill("Again");
    await button(sandbox, "Send").click();
    await expect(history).toContainText(/2 new\s*1 resent/);
    await sandbox.getByRole("button", { name: "End input" }).click();
    await settled(sandbox);

    await start(sandbox);
    await sandbox.getByRole("button", { name: "Interrupt" }).click();
    await expect(consoleOf(sandbox)).toContainText("^C");
  });
});

test.describe("Timeline", () => {
  test("sets retry-after against the wait, by mouse and by keyboard", async ({ page }) => {
    const sandbox = await ran(page, "back-off");
    await sandbox.getByRole("tab", { name: "Console" }).press("ArrowRight");
    const rows = sandbox.getByRole("tabpanel", { name: "Timeline" }).getByRole("option");
    await expect(rows).toHaveText([
      /429 Too many requests.*retry-after asked for 20 s; the program waited only 2 s/s,
      /Waited 2 s/,
      /200 OK/,
    ]);
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowDown");
    await expect(selectedRow(sandbox)).toContainText("Waited 2 s");
    await page.keyboard.press("End");
    await page.keyboard.press("Enter");
    await expect(picker(sandbox)).toHaveValue("2");
    await expect(sandbox.getByRole("tabpanel", { name: "Wire" })).toBeFocused();

    await view(sandbox, "Timeline");
    await rows.first().dblclick();
    await expect(picker(sandbox)).toHaveValue("1");
  });

  test("names each way in which a request can fail", async ({ page }) => {
    const timeline = await view(await ran(page, "trouble"), "Timeline");
    await expect(timeline.getByRole("option")).toHaveText([
      /Timed out/,
      /A timeout of 5 s ended request 1/,
      /Connection failed/,
      /200, then stalled/,
      /A timeout of 5 s ended request 3/,
      /200, then cut short/,
      /200, then an error/,
      /200 OK/,
    ]);
  });

  test("shows a rate limit filling and draining", async ({ page }) => {
    const timeline = await view(await ran(page, "limit"), "Timeline");
    await expect(timeline).toContainText(/2 requests per 10 s\s*0 used at 15 s\s*× 1 refused/);
    await timeline.getByRole("option", { name: /429/ }).click();
    await expect(timeline).toContainText("2 used at 0 ms");
  });
});

test.describe("History", () => {
  test("joins calls to results, and marks a broken pair and an edit", async ({ page }) => {
    const sandbox = await ran(page, "tools");
    const history = await view(sandbox, "History");
    await expect(history.getByText(/Answered by result/)).toHaveCount(2);
    await expect(history).not.toContainText("broken pair");
    await button(history, "Previous request").press("Enter");
    await expect(history).toContainText("1 broken pair");
    await expect(history).toContainText(/Rome.*No result answers this call/s);
    await expect(history.locator("del, ins")).toHaveText(["Monday", "Tuesday"]);
    await expect(history).toContainText("My key is ••••••••");
  });

  test("shows what was dropped, what was cached, and what it cost", async ({ page }) => {
    const sandbox = await ran(page, "cache");
    const history = await view(sandbox, "History");
    await expect(history).toContainText(/2 new\s*1 resent\s*2 dropped/);
    await expect(history).toContainText(/[\d,]+ tokens \(estimated\), \$0\.\d+ in 3 calls/);
    await expect(history).toContainText(/more characters\s*Cached prefix, to about here/);
    await history
      .getByRole("img", { name: /^Cost per call/ })
      .getByTitle(/^Request 1:/)
      .click();
    await expect(picker(sandbox)).toHaveValue("1");
    await expect(history).not.toContainText("Cached prefix");
  });
});

test.describe("Wire", () => {
  test("masks the key, and copies curl with no clipboard API", async ({ page }) => {
    await page.addInitScript(() => delete Navigator.prototype.clipboard);
    const sandbox = await ran(page, "tools");
    const wire = await view(sandbox, "Wire");
    await picker(sandbox).selectOption("1");
    await expect(wire).toContainText("x-api-key: ••••••••");
    await expect(wire).toContainText("My key is ••••••••");
    expect(await wire.innerHTML()).not.toContain("practice-key");

    await button(wire, "Copy as curl").click();
    await page.evaluate(() => document.body.prepend(document.createElement("textarea")));
    const pasted = page.locator("body > textarea");
    await pasted.press("ControlOrMeta+v");
    await expect(pasted).toHaveValue(/^curl .*'x-api-key: '"\$ANTHROPIC_API_KEY"/s);
    await expect(pasted).not.toHaveValue(/practice-key/);
  });

  test("lists a stream's events, and folds by keyboard", async ({ page }) => {
    const wire = await view(await ran(page, "trouble"), "Wire");
    await button(wire, "Go to reply").press("Enter");
    await expect(wire.getByText("200 OK").last()).toBeInViewport();
    await expect(wire).toContainText(/event: message_stop\s*\+1 s/);
    await wire.getByRole("button", { name: "Reply stream" }).press("Space");
    await expect(wire).not.toContainText("message_stop");
  });
});

test("Step moves every view, and the editor's line", async ({ page }) => {
  const sandbox = await ran(page, "back-off");
  const steps = stepper(sandbox);
  await button(steps, "Step forward").click();
  await expect(steps).toContainText(/Sent request 1.*main\.ts:1/s);
  await steps.getByRole("slider").press("ArrowRight");
  await expect(steps).toContainText("Request 1 got 429");
  await page.keyboard.press("ArrowRight");
  await expect(consoleOf(sandbox).locator("[aria-current]")).toHaveText("refused");
  await page.keyboard.press("ArrowRight");
  await expect(steps).toContainText(/Waited 2 s\s*main\.ts:7/);
  await expect(sandbox.locator(".active-line").first()).toBeVisible();
  await view(sandbox, "Timeline");
  await expect(selectedRow(sandbox)).toContainText("Waited 2 s");
  for (const name of ["History", "Wire"]) {
    await view(sandbox, name);
    await expect(picker(sandbox)).toHaveValue("1");
    await button(steps, "Step forward").press("Enter");
    await expect(picker(sandbox)).toHaveValue("2");
    await button(steps, "Step back").click();
  }
});

test("Play takes a step at a time, can be paused, and ends on the whole run", async ({ page }) => {
  await page.clock.install();
  const steps = stepper(await ran(page, "back-off"));
  await expect(steps).toContainText("7 steps");
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 20_000));
  await button(steps, "Play").click();
  await page.clock.runFor(1700);
  await expect(steps).toContainText("2 / 7");
  await button(steps, "Pause").press("Space");
  await page.clock.runFor(5000);
  await expect(steps).toContainText("2 / 7");
  await steps.getByRole("combobox", { name: "Play speed" }).selectOption("4×");
  await button(steps, "Play").press("Space");
  await page.clock.runFor(3000);
  await expect(steps).toContainText("7 steps");
  await expect(button(steps, "Play")).toBeVisible();
});

test("a note leads to its request and its lesson", async ({ page }) => {
  const sandbox = await ran(page, "back-off");
  const notes = sandbox.getByRole("list", { name: "Notes on this run" });
  await expect(notes.getByRole("link")).toHaveAttribute("href", "#/back-off");
  await button(notes, "Request 2").press("Enter");
  await expect(selectedRow(sandbox)).toContainText("Request 2 left 2 s after");
  await expect(button(notes, "Request 2")).toBeFocused();
});

test("a failed check opens at the request that went wrong", async ({ page }) => {
  const sandbox = await open(page, "back-off");
  await check(sandbox);
  await expect(selectedRow(sandbox)).toContainText(/^2.*the request that went wrong/s);
  await start(sandbox);
  await expect(consoleOf(sandbox)).toContainText("answered");
});

test("long runs are drawn a part at a time, and every part can be reached", async ({ page }) => {
  const drawn = (panel: Locator) => panel.locator("*").count();
  const sandbox = await ran(
    page,
    "chat",
    "for (let i = 1; i <= 100_000; i++) console.log(`n${i}`);",
  );
  const output = consoleOf(sandbox);
  await expect(output.getByText("n100000", { exact: true })).toBeInViewport();
  expect(await drawn(output)).toBeLessThan(1000);
  await output.getByRole("log").press("Home");
  await expect(output.getByText("n1", { exact: true })).toBeInViewport();
  await stepper(sandbox).getByRole("slider").fill("49999");
  await expect(output.getByText("n50000", { exact: true })).toBeInViewport();

  await setCode(sandbox, `console.log("x".repeat(2_000_000) + "end");`);
  await run(sandbox);
  await expect(output).toContainText("end");
  expect((await output.innerText()).length).toBeLessThan(100_000);

  await setCode(
    sandbox,
    "for (let i = 1; i <= 2000; i++) await fetch(`https://api.openai.com/${i}`);",
  );
  await run(sandbox);
  const timeline = await view(sandbox, "Timeline");
  await timeline.getByRole("listbox").press("End");
  await expect(selectedRow(sandbox)).toContainText("GET /2000");
  await expect(selectedRow(sandbox)).toBeInViewport();
  expect(await drawn(timeline)).toBeLessThan(2000);
  await view(sandbox, "Wire");
  await expect(picker(sandbox)).toHaveValue("2000");
  await view(sandbox, "Timeline");
  await expect(selectedRow(sandbox)).toBeInViewport();
});

for (const [colorScheme, width] of [
  ["light", 1366],
  ["dark", 360],
] as const) {
  test(`every view is accessible in the ${colorScheme} theme at ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 768 });
    for (const [slug, names] of [
      ["back-off", ["Console", "Timeline"]],
      ["tools", ["History", "Wire"]],
    ] as const) {
      const sandbox = await ran(page, slug);
      await stepper(sandbox).getByRole("slider").fill("2");
      for (const name of names) {
        const panel = await view(sandbox, name);
        await expectAccessible(page);
        expect(await panel.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
      }
    }
  });
}

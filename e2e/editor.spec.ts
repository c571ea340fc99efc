import { expect, type Locator, type Page, test } from "@playwright/test";
import { serveCourse, singleFileCourse } from "./support/course";
import {
  button,
  consoleOf,
  editorOf,
  expectAccessible,
  expectPassed,
  openLesson,
  sandboxOn,
  setCode,
} from "./support/page";

const fence = (info: string, code: string) => `\`\`\`${info}\n${code}\n\`\`\`\n`;
const STARTER = `import { twice } from "#lib/twice";

// ${"A long line. ".repeat(12)}The end.
export const answer = twice(1);`;
const SOLUTION = STARTER.replace("twice(1)", "twice(21)");

const COURSE = {
  "_lib/twice.ts": "export const twice = (n: number) => n * 2;",
  "1-edit.md": [
    "# Edit\n",
    fence("ts starter id=answer", STARTER),
    fence("ts solution", SOLUTION),
    fence(
      "ts check",
      `import { check, expect } from "harness-school";
       import { answer } from "./main";
       check("is 42", () => expect(answer).toBe(42));`,
    ),
    fence("ts run", 'import { note } from "./note.js";\nconsole.log(note.trim());'),
    fence("ts file=note.ts", 'export const note = "a note";'),
  ].join("\n"),
  "2-far.md": `# Far\n\n${"Words.\n\n".repeat(150)}${fence("ts run", "1;\n".repeat(100))}\n${"More.\n\n".repeat(50)}`,
};

let server: Awaited<ReturnType<typeof serveCourse>>;
test.beforeAll(async () => void (server = await serveCourse(COURSE)));
test.afterAll(() => server.close());
test.use({ serviceWorkers: "block", permissions: ["clipboard-read", "clipboard-write"] });

let pageErrors: Error[];
test.beforeEach(({ page }) => {
  pageErrors = [];
  page.on("pageerror", (error) => pageErrors.push(error));
});
test.afterEach(() => expect(pageErrors).toEqual([]));

const monacoIn = (sandbox: Locator) => sandbox.locator(".monaco-editor .view-lines").first();
const errorsIn = (sandbox: Locator) => sandbox.locator(".squiggly-error");
const suggestion = (page: Page, name: string) =>
  page.locator(".suggest-widget.visible .label-name").getByText(name, { exact: true });

/** Opens the first lesson with Monaco held back until `release` is called. */
async function openPlain(page: Page) {
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/editor/monaco-*.js", (route) => held.then(() => route.continue()));
  await openLesson(page, server.url, "edit");
  const sandbox = sandboxOn(page);
  const takeOver = async () => {
    release();
    await expect(monacoIn(sandbox)).toBeVisible();
  };
  return { sandbox, takeOver };
}

async function openRich(page: Page, url = server.url) {
  await openLesson(page, url, "edit");
  await expect(monacoIn(sandboxOn(page))).toBeVisible();
  return sandboxOn(page);
}

/** The code as the learner would copy it. */
async function codeOf(sandbox: Locator): Promise<string> {
  await editorOf(sandbox).press("ControlOrMeta+A");
  await editorOf(sandbox).press("ControlOrMeta+C");
  return sandbox.page().evaluate(() => navigator.clipboard.readText());
}

test("Monaco takes over with nothing moved or lost", async ({ page }) => {
  const { sandbox, takeOver } = await openPlain(page);
  await editorOf(sandbox).press("ControlOrMeta+End");
  await page.keyboard.type(" // one twa");
  await page.keyboard.press("Shift+ArrowLeft");

  const places = async () => {
    const word = (await sandbox
      .locator(".editor span")
      .getByText(/^export/)
      .first()
      .boundingBox())!;
    return [word.x, word.y + word.height / 2, (await button(sandbox, "Run").boundingBox())!.y];
  };
  const before = await places();
  await takeOver();
  // Monaco may redraw a line between finding its word and measuring it.
  let after: number[] = [];
  await expect(async () => void (after = await places())).toPass();
  for (const [index, place] of after.entries()) {
    expect(Math.abs(place - before[index]!)).toBeLessThanOrEqual(1);
  }
  await page.keyboard.type("o three");
  expect(await codeOf(sandbox)).toBe(`${STARTER} // one two three`);
});

test("a Reset made before the takeover can be undone after it", async ({ page }) => {
  const { sandbox, takeOver } = await openPlain(page);
  await setCode(sandbox, "// mine");
  await button(sandbox, "Reset").click();
  await takeOver();
  await editorOf(sandbox).press("ControlOrMeta+Z");
  expect(await codeOf(sandbox)).toBe("// mine");
});

for (const stage of ["the text area", "Monaco"]) {
  const open = async (page: Page) =>
    stage === "Monaco" ? openRich(page) : (await openPlain(page)).sandbox;

  test(`in ${stage}, Tab indents but never traps, and shortcuts work`, async ({ page }) => {
    const sandbox = await open(page);
    const { keyboard } = page;
    await button(sandbox, "Run").press("Shift+Tab");
    await expect(editorOf(sandbox)).toBeFocused();
    await keyboard.press("Tab");
    await expect(button(sandbox, "Run")).toBeFocused();

    await setCode(sandbox, "a;\nb;");
    await keyboard.press("ControlOrMeta+A");
    for (const key of ["Tab", "Tab", "Shift+Tab"]) await keyboard.press(key);
    expect(await codeOf(sandbox)).toBe("  a;\n  b;");
    await expect(sandbox.getByText("Esc, then Tab, leaves the editor")).toBeVisible();
    await keyboard.press("Escape");
    await keyboard.press("Tab");
    await expect(button(sandbox, "Run")).toBeFocused();

    const code = `${SOLUTION}\nconsole.log("got", answer);`;
    await setCode(sandbox, code);
    await keyboard.press("ControlOrMeta+Enter");
    await expect(consoleOf(sandbox)).toContainText("got 42");
    await keyboard.press("ControlOrMeta+Shift+Enter");
    await expectPassed(sandbox);

    await button(sandbox, "Reset").click();
    expect(await codeOf(sandbox)).toBe(STARTER);
    await keyboard.press("ControlOrMeta+Z");
    expect(await codeOf(sandbox)).toBe(code);
  });

  test(`${stage} marks the line of an error, and passes axe in both themes`, async ({ page }) => {
    const sandbox = await open(page);
    await setCode(sandbox, '// A comment.\nif (1) throw new Error("no"); // Here.\n');
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(sandbox.locator(".error-line")).toBeVisible();
    const mark = (await sandbox.locator(".error-line").boundingBox())!;
    const word = (await sandbox
      .locator(".editor span")
      .getByText(/^throw/)
      .first()
      .boundingBox())!;
    expect(Math.abs(mark.y + mark.height / 2 - word.y - word.height / 2)).toBeLessThan(3);

    await button(sandbox, "Solution").click();
    await expect(sandbox.getByRole("group", { name: "Solution" })).toBeVisible();
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
      await expectAccessible(page);
    }
  });
}

test("each sandbox has the types of its own files, and an SDK's once imported", async ({
  page,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(...(/types\/\w+/.exec(request.url()) ?? [])));
  const first = await openRich(page);
  const second = sandboxOn(page, 1);
  await second.scrollIntoViewIfNeeded();
  await expect(monacoIn(second)).toBeVisible();

  const fine =
    "const a = await (await fetch('x')).json();\nif (import.meta.main) process.exit(a.b);";
  await setCode(first, `import { note } from "./note.js";\n${fine}`);
  await setCode(second, `import { note } from "./note.js";\n${fine}\nnote.toFixed();`);
  await expect(errorsIn(first)).toHaveCount(1);
  await expect(errorsIn(second)).toHaveCount(1);
  await page.keyboard.press("F8");
  await expect(second.locator(".marker-widget")).toContainText("'toFixed' does not exist");
  expect(fetched).toEqual(["types/base"]);

  await setCode(first, 'import OpenAI from "openai";\n');
  await page.keyboard.type("new OpenAI().responses.");
  await expect(suggestion(page, "create")).toBeVisible();
  expect(fetched).toEqual(["types/base", "types/openai"]);
});

test("renaming keeps an object's keys, and formatting indents by two", async ({ page }) => {
  const sandbox = await openRich(page);
  await setCode(
    sandbox,
    "const messages = 1;\nif (messages) {\nconsole.log({messages});\n}\nmessages",
  );
  await page.keyboard.press("F2");
  await expect(sandbox.locator("input.rename-input")).toBeFocused();
  await page.keyboard.type("all\n");
  await expect(monacoIn(sandbox)).toContainText(/const\sall/);
  await editorOf(sandbox).press(process.platform === "linux" ? "Control+Shift+I" : "Shift+Alt+F");
  await expect(monacoIn(sandbox)).toContainText(/\{\smessages/);
  expect(await codeOf(sandbox)).toBe(
    "const all = 1;\nif (all) {\n  console.log({ messages: all });\n}\nall",
  );
});

test("a far editor waits; a tall one fits the window and lets the page scroll", async ({
  page,
}) => {
  await openRich(page);
  await openLesson(page, server.url, "far");
  const sandbox = sandboxOn(page);
  await expect(editorOf(sandbox)).toBeAttached();
  await expect(page.locator(".monaco-editor")).toHaveCount(0);
  await sandbox.scrollIntoViewIfNeeded();
  await expect(monacoIn(sandbox)).toBeVisible();
  expect((await sandbox.boundingBox())!.height).toBeLessThan(768);

  await editorOf(sandbox).press("ControlOrMeta+End");
  await sandbox.locator(".editor").hover();
  const top = await page.evaluate(() => scrollY);
  await expect(async () => {
    await page.mouse.wheel(0, 100);
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(top);
  }).toPass();
});

test("the solution can be copied whole, by button or by selection", async ({ page }) => {
  const { sandbox } = await openPlain(page);
  await button(sandbox, "Solution").click();
  const solution = sandbox.getByRole("group", { name: "Solution" });
  await expect(solution.getByRole("img", { name: "only here" })).toHaveCount(1);
  const clipboard = async () => (await page.evaluate(() => navigator.clipboard.readText())).trim();

  await solution
    .locator("code")
    .first()
    .click({ position: { x: 1, y: 5 } });
  const last = solution.locator("code").last();
  const { width, height } = (await last.boundingBox())!;
  await last.click({ position: { x: width - 2, y: height - 5 }, modifiers: ["Shift"] });
  await page.keyboard.press("ControlOrMeta+C");
  expect(await clipboard()).toBe(SOLUTION);

  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(solution, "Copy").click();
  await expect.poll(clipboard).toBe(SOLUTION);
});

test("one HTML file on disk has Monaco with an SDK's types", async ({ page }) => {
  const sandbox = await openRich(page, await singleFileCourse(COURSE));
  await setCode(sandbox, 'import Anthropic from "@anthropic-ai/sdk";\n');
  await page.keyboard.type("new Anthropic().messages.");
  await expect(suggestion(page, "countTokens")).toBeVisible();
  await page.keyboard.type("create(");
  await expect(page.locator(".parameter-hints-widget")).toContainText("MessageCreateParams");
});

test.describe("on a touch screen", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("an exercise is done in a text area that leaves the typing alone", async ({ page }) => {
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url()));
    await openLesson(page, server.url, "edit");
    const sandbox = sandboxOn(page);
    const area = editorOf(sandbox);
    await expect(area).toHaveAttribute("autocapitalize", "off");
    await expect(area).toHaveAttribute("autocorrect", "off");
    await expect(area).toHaveAttribute("spellcheck", "false");
    expect(await area.evaluate((element: HTMLElement) => element.translate)).toBe(false);

    for (const key of ["ArrowDown", "ArrowDown", "End"]) await area.press(key);
    const end = (await sandbox.getByText("The end.").boundingBox())!;
    expect(end.x + end.width).toBeLessThanOrEqual(360);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await area.fill(SOLUTION);
    await button(sandbox, "Check").tap();
    await expectPassed(sandbox);
    expect(await codeOf(sandbox)).toBe(SOLUTION);
    await expectAccessible(page);
    expect(fetched.filter((url) => url.includes("/editor/"))).toEqual([]);
  });

  test("code can be copied", async ({ page }) => {
    await openLesson(page, server.url, "edit");
    const sandbox = sandboxOn(page);
    // A long press selects in a real text area, if it is what lies under the finger.
    await sandbox.scrollIntoViewIfNeeded();
    const { x, y } = (await editorOf(sandbox).boundingBox())!;
    const touched = await page.evaluate(
      ([x, y]) => {
        const element = document.elementFromPoint(x + 60, y + 20)!;
        return {
          tag: element.tagName,
          selectable: getComputedStyle(element).userSelect !== "none",
        };
      },
      [x, y],
    );
    expect(touched).toEqual({ tag: "TEXTAREA", selectable: true });

    await button(sandbox, "Solution").tap();
    await button(sandbox.getByRole("group", { name: "Solution" }), "Copy").tap();
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toContain(SOLUTION);
  });
});

import { gzipSync } from "node:zlib";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { serveCourse } from "./support/course";
import {
  button,
  check,
  expectAccessibleInBothThemes,
  consoleOf,
  editorOf,
  expectPassed,
  openLesson,
  run,
  sandboxOn,
  setCode,
  settled,
  start,
  typeLine,
} from "./support/page";
import { SAMPLE_COURSE, SOLUTION } from "./support/sample-course";

let site;
test.beforeAll(async () => (site = await serveCourse(SAMPLE_COURSE)));
test.afterAll(() => site.close());

const heading = (page) => page.getByRole("heading", { level: 1 });

test.describe("finding one's way", () => {
  test("the front page starts the course, then continues where the learner stopped", async ({
    page,
  }) => {
    await openLesson(page, site.url, "");
    await expect(page.getByRole("main")).toContainText("what goes over the wire");
    await expect(page.getByRole("main")).toContainText("A busy server says when to come back");
    await page.getByRole("link", { name: "Start the course" }).click();
    await expect(page).toHaveTitle("Waiting your turn · Sample School");
    await page.getByRole("heading", { name: "Your turn", exact: true }).evaluate((element) => {
      element.scrollIntoView();
    });
    await expect
      .poll(() => page.evaluate(() => Object.values(localStorage).join()))
      .toContain("your-turn");
    await openLesson(page, site.url, "");
    await page.reload();
    await page.getByRole("link", { name: "Continue where you stopped" }).click();
    await expect(page.getByRole("heading", { name: "Your turn", exact: true })).toBeInViewport();
  });

  test("Next starts at the top; Back and a reload return to the same place", async ({ page }) => {
    await openLesson(page, site.url, "retries");
    const next = page.getByRole("link", { name: /^Next/ });
    await next.scrollIntoViewIfNeeded();
    await page.waitForFunction(() => history.state?.scrollY > 0);
    await next.click();
    await expect(heading(page)).toHaveText("A conversation");
    await expect(heading(page)).toBeFocused();
    await page.goBack();
    await expect(page.getByRole("link", { name: "have a conversation" })).toBeInViewport();
    await page.reload();
    await expect(page.getByRole("link", { name: "have a conversation" })).toBeInViewport();
  });

  test("an unknown or malformed address says so", async ({ page }) => {
    for (const slug of ["gone", "%E0%A4", "constructor"]) {
      await openLesson(page, site.url, slug);
      await expect(heading(page)).toHaveText("No such lesson");
    }
  });

  test("a lesson that fails to load says so, and the rest goes on", async ({ page }) => {
    await page.route("**/lessons/chat-*.json", (route) => route.abort());
    await page.goto(`${site.url}#/chat`);
    await expect(page.getByRole("alert").first()).toContainText("This page did not load");
    await expectAccessibleInBothThemes(page);
    await page.getByRole("link", { name: "Further reading" }).click();
    await expect(heading(page)).toHaveText("Further reading");
  });

  test("search goes to the heading", async ({ page }) => {
    await openLesson(page, site.url, "");
    await page.keyboard.press("ControlOrMeta+k");
    await expect(page.getByRole("searchbox")).toBeFocused();
    await page.keyboard.type("walrus");
    await expect(page.getByRole("dialog")).toContainText("Nothing found");
    await page.getByRole("searchbox").fill("pelican");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("heading", { name: "Pelicans" })).toBeFocused();
    await expect(page.getByRole("dialog")).toBeHidden();
  });

  test("the theme follows the system until one is chosen", async ({ page }) => {
    const root = page.locator("html");
    await openLesson(page, site.url, "");
    await expect(root).toHaveAttribute("data-theme", "light");
    await page.emulateMedia({ colorScheme: "dark" });
    await expect(root).toHaveAttribute("data-theme", "dark");
    await button(page, "Switch to the light theme").click();
    await page.reload();
    await expect(root).toHaveAttribute("data-theme", "light");
  });
});

test.describe("a sandbox", () => {
  test("goes from a failing starter to a pass that shows in the contents", async ({ page }) => {
    await openLesson(page, site.url, "retries");
    const exercise = sandboxOn(page, "get-json");
    const results = await check(exercise);
    await expect(results).toContainText("1 of 3 checks passed");
    await expect(results).toContainText(/Expected\s*2\s*Got\s*1/);
    await expect(results).toContainText("A 429 means later, not never.");

    await button(results, "Inspect").last().click();
    await expect(exercise.getByRole("group", { name: "Inspector" })).toContainText("waits as long");
    await expect(results).toContainText("retry-after is in seconds");

    await setCode(exercise, SOLUTION);
    await expect(results).toContainText("You have edited the code since");
    await check(exercise);
    await expectPassed(exercise);
    await page.reload();
    await expect(exercise).toContainText("Passed");
    await expect(page.getByRole("navigation", { name: "Contents" })).toContainText("1 of 3 done");
  });

  test("code that does not load is named by its line", async ({ page }) => {
    await openLesson(page, site.url, "retries");
    const exercise = sandboxOn(page, "get-json");
    await setCode(exercise, "// fine\nexport const = 1;\n");
    const results = await check(exercise);
    await expect(results).toContainText("No check could run");
    await button(results, "main.ts, line 2").click();
    await expect(editorOf(exercise)).toBeFocused();
  });

  test("hints come one at a time, and the solution stands beside the attempt", async ({ page }) => {
    await openLesson(page, site.url, "retries");
    const exercise = sandboxOn(page, "get-json");
    await setCode(exercise, 'console.log("attempt", 1 + 1);');
    await button(exercise, "Hint").click();
    await expect(exercise).toContainText("What came back");
    await expect(exercise).not.toContainText("which is in seconds");
    await button(exercise, "Hint").click();
    await expect(exercise).toContainText("which is in seconds");
    await expect(button(exercise, "Hint")).toBeDisabled();
    await button(exercise, "Solution").click();
    await expect(exercise.getByRole("group", { name: "Solution" })).toContainText("await sleep");
    await expect(await run(exercise)).toContainText("attempt 2");
    await page.reload();
    await expect(await run(exercise)).toContainText("attempt 2");
    await expect(exercise).toContainText("Hint 2 of 2");
  });

  test("talks, stops, and starts afresh", async ({ page }) => {
    await openLesson(page, site.url, "chat");
    const chat = sandboxOn(page);
    await expect(button(chat, "Stop")).toBeDisabled();
    await start(chat);
    await expect(chat).toContainText("Waiting for you to type");
    await button(chat, "Stop").click();
    await settled(chat);
    await start(chat);
    await start(chat);
    await typeLine(chat, "Alice");
    await expect(consoleOf(chat)).toContainText("Hello, Alice!");
    await settled(chat);
  });

  test("a Check that is stopped earns no pass", async ({ page }) => {
    await openLesson(page, site.url, "retries");
    const exercise = sandboxOn(page, "get-json");
    await setCode(exercise, SOLUTION.replace("await sleep", "for (;;);\nawait sleep"));
    await button(exercise, "Check").click();
    await expect(exercise.getByRole("img", { name: "passed" })).toBeVisible();
    await button(exercise, "Stop").click();
    await expect(exercise).toContainText("Stopped before the checks finished");
    await expect(exercise).not.toContainText("Passed");
  });

  test("runs from the keyboard before Monaco has loaded", async ({ page }) => {
    await page.route("**/assets/editor/**", () => {});
    await openLesson(page, site.url, "retries");
    const example = sandboxOn(page);
    await setCode(example, "console.log(2 ** 10)");
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(consoleOf(example)).toContainText("1024");
  });

  test("at 1366 px the inspector is beside an editor of 80 columns", async ({ page }) => {
    await openLesson(page, site.url, "retries");
    const example = sandboxOn(page);
    const output = await run(example);
    for (let toggles = 0; toggles < 2; toggles++) {
      const [editor, inspector] = [await example.boundingBox(), await output.boundingBox()];
      expect(editor.width).toBeGreaterThanOrEqual(80 * 7.83 + 60);
      expect(inspector.x).toBeGreaterThan(editor.x + editor.width);
      await button(page, "Contents").click();
    }
  });

  test("code is closed to the browser's translation", async ({ page }) => {
    await openLesson(page, site.url, "retries");
    await run(sandboxOn(page));
    await check(sandboxOn(page, "get-json"));
    await button(sandboxOn(page, "get-json"), "Solution").click();
    await expect(page.getByRole("group", { name: "Solution" })).toContainText("retry-after");
    await expect(page.locator(".view-line").first()).toBeAttached();
    const translated = await page.evaluate(() =>
      [...document.querySelectorAll("pre, code, textarea, .code, .view-line")]
        .filter((one) => one.translate)
        .map((one) => one.outerHTML),
    );
    expect(translated).toEqual([]);
  });
});

test("a line in the course's library opens in a tab of its own", async ({ page }) => {
  const course = await serveCourse({
    "_lib/fail.ts": 'export function fail() {\n  throw new Error("from afar"); // in_library\n}\n',
    "lib.md": '# Lib\n\n~~~ts run throws\nimport { fail } from "#lib/fail";\nfail();\n~~~\n',
  });
  await openLesson(page, course.url, "lib");
  const output = await run(sandboxOn(page));
  await output.getByRole("button", { name: "_lib/fail.ts" }).first().click();
  await expect(page.getByRole("tabpanel", { name: "_lib/fail.ts" })).toContainText("in_library");
  await course.close();
});

test("a lesson that has been run and left does not stay in memory", async ({ browser }) => {
  // A phone gets no Monaco, which keeps parts of its last editors and would blur the count.
  const page = await browser.newPage({ hasTouch: true, isMobile: true });
  const visits = await page.goto(site.url).then(() => page.evaluateHandle(() => []));
  for (let visit = 0; visit < 5; visit++) {
    await openLesson(page, site.url, "retries");
    await run(sandboxOn(page));
    await visits.evaluate((all) => all.push(new WeakRef(document.querySelector("[data-sandbox]"))));
    await openLesson(page, site.url, "reading");
  }
  const kept = async () => {
    await page.requestGC();
    return visits.evaluate((all) => all.filter((visit) => visit.deref()).length);
  };
  // The browser's own caches may hold on to the latest.
  await expect.poll(kept).toBeLessThanOrEqual(2);
  await page.close();
});

test("a quiz explains, allows another try, and is saved", async ({ page }) => {
  await openLesson(page, site.url, "retries");
  const [one, several] = await page.locator("[data-quiz]").all();
  await one.getByRole("radio", { name: "Milliseconds" }).check();
  await button(one, "Answer").click();
  await expect(one).toContainText("Not quite");
  await expect(one.getByText("That is what")).toBeVisible();
  await expect(one.getByText("Multiply it")).toBeHidden();
  await one.getByRole("radio", { name: /^Seconds/ }).check();
  await button(one, "Answer").click();

  await several.getByRole("checkbox", { name: "429" }).check();
  await button(several, "Answer").click();
  await expect(several).toContainText("there is more");
  await several.getByRole("checkbox", { name: "529" }).check();
  await button(several, "Answer").click();

  await page.reload();
  await expect(one.getByText("Multiply it")).toBeVisible();
  await expect(several).toContainText("Right.");
  await expect(page.getByRole("navigation", { name: "Contents" })).toContainText("2 of 3 done");
});

test("a lesson can be read after 80 kB, gzipped", async ({ page }) => {
  const shell = readFileSync(join(site.out, "index.html"), "utf8");
  const linked = Array.from(shell.matchAll(/(?:src|href)="\.\/([^"]+)"/g), ([, name]) => name);
  const lesson = `assets/lessons/${readdirSync(join(site.out, "assets/lessons")).find((name) => name.startsWith("retries"))}`;
  const names = ["index.html", lesson, ...linked];
  await page.route("**/*", (route) => {
    const name = route.request().url().slice(site.url.length) || "index.html";
    if (names.includes(name)) void route.continue();
  });
  await openLesson(page, site.url, "retries");
  await expect(sandboxOn(page)).toContainText("The answer is");
  const sizes = names.map((name) => gzipSync(readFileSync(join(site.out, name))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(80_000);
});

import { expect, test } from "@playwright/test";
import { exercisesIn, SLUGS } from "./support/built-lessons";
import { LESSONS, serveCourse } from "./support/course";
import { BUDGET_KB, downloadsOf, heaviestTo } from "./support/downloads";
import {
  button,
  check,
  consoleOf,
  expectPassed,
  openLesson,
  resultsOf,
  sandboxOn,
  setCode,
  settled,
  start,
  typeLine,
} from "./support/page";

let site;
test.beforeAll(async () => (site = await serveCourse(LESSONS)));
test.afterAll(() => site.close());

for (const slug of SLUGS) {
  test(`${slug}: each exercise goes from failing to passing through the editor`, async ({
    page,
  }) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await openLesson(page, site.url, slug);
    const exercises = exercisesIn(site.out, slug);
    expect(exercises.length).toBeGreaterThanOrEqual(2);
    for (const { id, solution, hints } of exercises) {
      expect(hints.length).toBeGreaterThanOrEqual(3);
      const sandbox = sandboxOn(page, id);
      await sandbox.scrollIntoViewIfNeeded();
      await expect(sandbox.locator(".monaco-editor").first()).toBeVisible();
      await check(sandbox);
      await expect(resultsOf(sandbox)).toContainText(/\d+ of \d+ checks? passed|check failed/);
      await setCode(sandbox, solution);
      await check(sandbox);
      await expectPassed(sandbox);
    }
    expect(errors).toEqual([]);
  });
}

test("the model knows Alice's name only when the history is sent", async ({ page }) => {
  await openLesson(page, site.url, "no-memory");
  async function converse(sandbox) {
    await start(sandbox);
    for (const line of ["My name is Alice", "What is my name?", "exit"])
      await typeLine(sandbox, line);
    await settled(sandbox);
    return (await consoleOf(sandbox).innerText()).split("What is my name?").at(-1);
  }
  expect(await converse(sandboxOn(page, 0))).toContain("Alice");
  const forgetful = await converse(sandboxOn(page, 1));
  expect(forgetful).toContain("not told me");
  expect(forgetful).not.toContain("Alice");
});

test("the helpers that a starter imports can be read in tabs", async ({ page }) => {
  await openLesson(page, site.url, "core-loop");
  const sandbox = sandboxOn(page, 0);
  await button(sandbox, "Show #lib").click();
  await expect(sandbox.getByRole("tab", { name: /call-model/ })).toBeFocused();
  await expect(sandbox).toContainText("MESSAGES_URL");
});

for (const step of ["read", "run"] as const) {
  test(`the heaviest lesson needs at most ${BUDGET_KB[step]} kB to ${step}`, async ({ page }) => {
    const kb = await downloadsOf(page, site, heaviestTo(step, site.out));
    expect(kb[step]).toBeGreaterThan(BUDGET_KB[step] / 2);
    expect(kb[step]).toBeLessThanOrEqual(BUDGET_KB[step]);
  });
}

test("hidden files that did not arrive give no verdict, and are asked for again", async ({
  page,
}) => {
  await page.route("**/hidden/*", (route) => route.abort());
  await openLesson(page, site.url, "core-loop");
  const sandbox = sandboxOn(page, "core-loop");
  await check(sandbox);
  await expect(sandbox).toContainText("Could not load hidden/core-loop.json");
  await expect(resultsOf(sandbox)).toHaveCount(0);
  await page.unrouteAll();
  await expect(await check(sandbox)).toContainText(/\d+ of 10 checks passed/);
});

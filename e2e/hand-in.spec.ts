import { expect, test, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileOf, workWith } from "../src/progress/hand-in/test-hand-ins";
import { serveCourse, singleFileCourse } from "./support/course";
import { openWork, saveWork } from "./support/hand-in";
import {
  button,
  check,
  editorOf,
  expectAccessible,
  expectPassed,
  openLesson,
  run,
  sandboxOn,
  setCode,
} from "./support/page";
import { SAMPLE_COURSE, SOLUTION } from "./support/sample-course";

let site;
test.beforeAll(async () => void (site = await serveCourse(SAMPLE_COURSE)));
test.afterAll(() => site.close());

async function write(page: Page, word: string) {
  await openLesson(page, site.url, "retries");
  await setCode(sandboxOn(page), `console.log("${word}");`);
  await expect(await run(sandboxOn(page))).toContainText(word);
}

async function save(page: Page, name = "Zoë Ångström") {
  await openLesson(page, site.url, "work");
  return saveWork(page, name);
}

async function open(page: Page, file) {
  await openLesson(page, site.url, "work");
  await openWork(page, file);
}

const stored = (page: Page) => page.evaluate(() => JSON.stringify({ ...localStorage }));
const main = (page: Page) => page.getByRole("main");

test("work goes to another machine and back, and newer work survives an old file", async ({
  page,
  browser,
}) => {
  await write(page, "monday");
  const monday = await save(page);
  expect(basename(monday)).toMatch(/^Zoë-Ångström_sample_\d{4}-\d\d-\d\d\.json$/);

  const home = await browser.newPage();
  await open(home, monday);
  await expect(main(home)).toContainText("It brought new work in 1 place.");
  await expect(home.getByLabel("Your name")).toHaveValue("Zoë Ångström");
  await expect(home.locator("iframe")).toHaveCount(0);
  await write(home, "tuesday");
  await open(home, monday);
  await expect(main(home)).toContainText("In 1 place this browser's code is newer, and stays.");
  const tuesday = await save(home);
  await home.close();

  await write(page, "wednesday");
  await open(page, tuesday);
  await expect(main(page)).toContainText("Both are kept");
  expect(await stored(page)).toMatch(/wednesday.*tuesday/);
  expect(await stored(page)).not.toContain("monday");
});

test("a wipe needs a saved file and a confirmation, and no other tab undoes it", async ({
  page,
  context,
}) => {
  const other = await context.newPage();
  await write(other, "private");
  await openLesson(page, site.url, "work");
  await page.evaluate(() => localStorage.setItem("harness-school:other:work:a", "another course"));
  const wipe = page.getByRole("button", { name: /Wipe my work…/ });
  await button(page, "Save my work as a file").click();
  await expect(main(page).getByRole("alert")).toContainText("Type your name first");
  await expect(wipe).toHaveCount(0);

  await saveWork(page, "Zoë");
  await expect(wipe).toBeVisible();
  await setCode(sandboxOn(other), 'console.log("private, and later");');
  await expect(main(page).getByRole("alert")).toContainText("Your work has changed since");
  await expect(wipe).toHaveCount(0);

  const file = await saveWork(page, "Zoë");
  await wipe.click();
  await button(page, "Wipe my work").click();
  expect(await stored(page)).toContain("private");
  await page.getByRole("checkbox", { name: /^I have checked/ }).check();
  await button(page, "Wipe my work").click();
  await expect(main(page)).toContainText("has been wiped");
  await expect(page.getByLabel("Your name")).toHaveValue("");

  await expect(other.getByRole("main")).not.toContainText("private");
  await editorOf(sandboxOn(other)).focus();
  await other.keyboard.press("ControlOrMeta+Z");
  await expect(await run(sandboxOn(other))).toContainText("The answer is 42");
  expect(await stored(page)).not.toMatch(/private|Zoë/);
  expect(await stored(page)).toContain("another course");

  await openWork(page, file);
  await expect.poll(() => stored(page)).toContain("private, and later");
});

test("someone else's file is merged only on request, and a bad file changes nothing", async ({
  page,
}) => {
  await write(page, "mine");
  await save(page, "Learner A");
  const before = await stored(page);
  const theirs = fileOf("Learner B", [workWith("get-json", "// theirs")], "sample");

  await openWork(page, { name: "cut.json", content: theirs.content.slice(0, 200) });
  await expect(main(page).getByRole("alert")).toContainText("cut.json is damaged");
  await openWork(page, fileOf("Learner A", [], "chemistry"));
  await expect(main(page).getByRole("alert")).toContainText("is for another course");
  await openWork(page, theirs);
  await expect(page.getByRole("dialog")).toContainText("already holds the work of Learner A");
  await button(page, "Cancel").click();
  expect(await stored(page)).toBe(before);

  await openWork(page, theirs);
  await button(page, "Merge them").click();
  await expect.poll(() => stored(page)).toContain("// theirs");
});

test("work that the browser cannot store can still be handed in", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await write(page, "only in memory");
  await page.getByRole("link", { name: "Copy your work" }).click();
  expect(readFileSync(await saveWork(page, "Zoë"), "utf8")).toContain("only in memory");
});

test("a single file says when to take a copy, once", async ({ page }) => {
  const url = await singleFileCourse(SAMPLE_COURSE);
  await openLesson(page, url, "");
  await expect(main(page)).toContainText("renamed or moved");
  await openLesson(page, url, "retries");
  await setCode(sandboxOn(page, "get-json"), SOLUTION);
  await check(sandboxOn(page, "get-json"));
  await expectPassed(sandboxOn(page, "get-json"));
  await page.getByRole("link", { name: "Take a copy" }).click();
  await expect(main(page)).toContainText("renamed or moved");
  await openLesson(page, url, "retries");
  await page.reload();
  await expect(sandboxOn(page)).toBeVisible();
  await expect(page.getByRole("link", { name: "Take a copy" })).toHaveCount(0);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`handing in is accessible, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await open(page, fileOf("Zoë", [workWith("get-json", "// mine")], "sample"));
    await expect(main(page)).toContainText("Opened the work of Zoë");
    await saveWork(page, "Zoë");
    await expectAccessible(page);
    await page.getByRole("button", { name: /Wipe my work…/ }).click();
    await expectAccessible(page);
  });
}

import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { buildCourse, serveCourse, startServer, tempFolder } from "./support/course";
import {
  button,
  check,
  expectAccessibleInBothThemes,
  editorOf,
  expectPassed,
  openLesson,
  run,
  sandboxOn,
  setCode,
} from "./support/page";
import { retriesLesson, SAMPLE_COURSE, SOLUTION } from "./support/sample-course";

const LESSON = "1-basics/1-retries.md";
const KEY = "harness-school:sample:work:get-json";

// Updates through a service worker have tests of their own; here a reload shows a new build at once.
test.use({ serviceWorkers: "block" });

let site;
test.beforeAll(async () => (site = await serveCourse(SAMPLE_COURSE)));
test.afterAll(() => site.close());

async function openExercise(page, url = site.url) {
  await openLesson(page, url, "retries");
  return sandboxOn(page, 1);
}

const expectCode = (sandbox, word) =>
  expect(sandbox.getByRole("tabpanel", { name: "main.ts" })).toContainText(word);

test("a reload right after a keystroke loses nothing, in an example too", async ({ page }) => {
  const exercise = await openExercise(page);
  await setCode(sandboxOn(page, 0), "// example_edit");
  await setCode(exercise, "// typed_");
  await page.keyboard.press("x");
  await page.reload();
  await expectCode(exercise, "typed_x");
  await expect(sandboxOn(page, 0)).toContainText("example_edit");
});

test("Reset can be undone, even after a reload", async ({ page }) => {
  const exercise = await openExercise(page);
  await setCode(exercise, "// precious");
  await button(exercise, "Reset").click();
  await expectCode(exercise, "TODO");
  await page.reload();
  await button(exercise, "Undo").click();
  await expectCode(exercise, "precious");
  await expect(editorOf(exercise)).toBeFocused();
});

test("a saved endless loop does not run on load", async ({ page }) => {
  const exercise = await openExercise(page);
  await setCode(exercise, 'console.log("began"); for (;;);');
  await button(exercise, "Run").click();
  await page.reload();
  await expectCode(exercise, "began");
  await expect(exercise).not.toHaveAttribute("data-activity");
  await expect(page.getByRole("group", { name: "Inspector" })).toHaveCount(0);
  await expect(await run(sandboxOn(page, 0))).toContainText("42");
});

test("two tabs keep both versions, and either can be restored", async ({ page, context }) => {
  const first = await openExercise(page);
  const second = await openExercise(await context.newPage());
  await setCode(first, "// from_first");
  await expectCode(second, "from_first");
  await setCode(second, "// from_second");
  for (const tab of [first, second]) await expect(tab).toContainText("Both versions are kept");
  await expectCode(first, "from_first");

  await second.page().close();
  await page.reload();
  await expectCode(first, "from_second");
  await button(first, "Compare").click();
  await expect(first.getByRole("group", { name: "This version" })).toContainText("from_first");
  await button(first, "Use this version").click();
  await expectCode(first, "from_first");
  await expect(first).not.toContainText("Both versions are kept");
  await button(first, "Versions").click();
  await expect(first.getByRole("group", { name: "This version" })).toContainText("from_second");
  page.once("dialog", (dialog) => dialog.accept());
  await button(first, "Delete").click();
  await expect(button(first, "Versions")).toBeHidden();
});

test("two courses on one host keep their own work", async ({ page }) => {
  const root = tempFolder();
  await buildCourse(SAMPLE_COURSE, [], root);
  const twin = { ...SAMPLE_COURSE, "course.yaml": "id: twin\ntitle: Twin\n" };
  await buildCourse(twin, [], join(root, "twin"));
  const host = await startServer("serve", root);
  await setCode(await openExercise(page, host.url), "// in_sample");
  const inTwin = await openExercise(page, `${host.url}twin/`);
  await expectCode(inTwin, "TODO");
  await setCode(inTwin, "// in_twin");
  await expectCode(await openExercise(page, host.url), "in_sample");
  await host.close();
});

test("an author's changes reach the learner and cost them nothing", async ({ page }) => {
  const changing = await serveCourse(SAMPLE_COURSE);
  const publish = async (changes) => {
    await changing.rebuild({ [LESSON]: retriesLesson(changes) });
    await page.reload();
  };
  const contents = page.getByRole("navigation", { name: "Contents" });
  const exercise = await openExercise(page, changing.url);
  await setCode(exercise, `// my_answer\n${SOLUTION}`);
  await check(exercise);
  await expectPassed(exercise);

  await test.step("a new starter", async () => {
    await publish({ starter: "// new_start\n" });
    await expectCode(exercise, "my_answer");
    await expect(contents).toContainText("1 of 3 done");
    await button(exercise, "See what changed").click();
    await expect(exercise.getByRole("group", { name: "New start" })).toContainText("new_start");
    await expectAccessibleInBothThemes(page);
    await button(exercise, "Keep my code").click();
    await expect(exercise).not.toContainText("has changed the starting code");
  });

  await test.step("new checks", async () => {
    await publish({ seconds: 30 });
    await expect(exercise).toContainText("Has new checks");
    await expect(contents).toContainText("0 of 3 done");
    await check(exercise);
    await expect(contents).toContainText("1 of 3 done");
  });

  await test.step("a saved Reset hides no newer starter", async () => {
    await button(exercise, "Reset").click();
    await publish({ starter: "// newest_start\n" });
    await expectCode(exercise, "newest_start");
  });

  await test.step("the exercise vanishes", async () => {
    await publish({ id: "renamed" });
    await page.getByRole("link", { name: "Your work" }).click();
    await expect(page.getByRole("heading", { name: "No longer in the course" })).toBeVisible();
    await page.getByText("get-json").click();
    await expect(page.getByText("my_answer")).toBeVisible();
  });
  await changing.close();
});

test("code that passed can be had back after an edit breaks it", async ({ page }) => {
  const exercise = await openExercise(page);
  await setCode(exercise, SOLUTION);
  await check(exercise);
  await setCode(exercise, "// broken");
  await expect(exercise).toContainText("Edited since it passed");
  await button(exercise, "Versions").click();
  await expectAccessibleInBothThemes(page);
  await button(exercise, "Use this version").click();
  await expect(exercise.getByText("Passed", { exact: true })).toBeVisible();
});

test("an unreadable save is pointed out and kept", async ({ page }) => {
  const exercise = await openExercise(page);
  await page.evaluate((key) => localStorage.setItem(key, '{"code":"half_a_save'), KEY);
  await page.reload();
  await expect(exercise).toContainText("could not be read");
  await expectAccessibleInBothThemes(page);
  await setCode(exercise, "// afresh");
  await page.reload();
  await expectCode(exercise, "afresh");
  await openLesson(page, site.url, "work");
  await page.getByText("get-json").click();
  await expect(page.getByText("half_a_save")).toBeVisible();
});

test("with storage blocked, the page works and says that it is not saving", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    }),
  );
  const exercise = await openExercise(page);
  await expect(page.getByRole("banner")).toContainText("Not saving");
  await expectAccessibleInBothThemes(page);
  await setCode(exercise, SOLUTION);
  await check(exercise);
  await expectPassed(exercise);
  await page.getByRole("link", { name: "Copy your work" }).click();
  await expect(page.getByRole("main")).toContainText("await sleep");

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).accept();
});

test("with storage full it says so, and saves before a run once there is room", async ({
  page,
}) => {
  const exercise = await openExercise(page);
  await page.evaluate(() => {
    for (let size = 2 ** 23, count = 0; size >= 1;) {
      try {
        localStorage.setItem(`filler ${count++}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await setCode(exercise, "// no_room");
  await expect(page.getByRole("banner")).toContainText("Not saving");
  await page.evaluate(() => localStorage.clear());
  await run(exercise);
  await expect(page.getByRole("banner")).not.toContainText("Not saving");
  await page.reload();
  await expectCode(exercise, "no_room");
});

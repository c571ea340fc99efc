import { expect, test } from "@playwright/test";
import { serveCourse } from "./support/course";
import {
  button,
  check,
  consoleOf,
  editorOf,
  expectAccessible,
  expectPassed,
  openLesson,
  overflow,
  press,
  run,
  sandboxOn,
  setCode,
  tabTo,
} from "./support/page";
import { SAMPLE_COURSE, SOLUTION } from "./support/sample-course";

let site;
test.beforeAll(async () => (site = await serveCourse(SAMPLE_COURSE)));
test.afterAll(() => site.close());

/** Brings up everything that a lesson page can show at once. */
async function useEverything(page) {
  await openLesson(page, site.url, "retries");
  await run(sandboxOn(page));
  await page.getByRole("radio").first().check();
  await page.getByRole("checkbox").last().check();
  for (const answer of await button(page, "Answer").all()) await answer.click();
  const exercise = sandboxOn(page, "get-json");
  await setCode(exercise, "// mine");
  await button(exercise, "Reset").click();
  await check(exercise);
  await button(exercise, "Hint").click();
  await button(exercise, "Solution").click();
  await expect(exercise.getByRole("group", { name: "Solution" })).toBeVisible();
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await useEverything(page);
    await expectAccessible(page);

    await openLesson(page, site.url, "");
    await expectAccessible(page);
    await button(page, "Search").click();
    await page.getByRole("searchbox").fill("server");
    await expect(page.getByRole("dialog").getByRole("link").first()).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press("Escape");

    await openLesson(page, site.url, "work");
    await page.getByRole("main").getByText("Exercise 1").click();
    await expectAccessible(page);
    await page.setViewportSize({ width: 360, height: 640 });
    await button(page, "Contents").click();
    await expectAccessible(page);
  });
}

for (const [name, viewport] of [
  ["320 px", { width: 320, height: 640 }],
  ["200% zoom", { width: 683, height: 384 }],
] as const) {
  test(`nothing scrolls sideways at ${name}`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await useEverything(page);
    expect(await overflow(page)).toBe(0);
    const cutOff = await page
      .locator("[data-sandbox] .toolbar button, header button:not(.skip)")
      .evaluateAll((all) => all.filter((one) => one.getBoundingClientRect().right > innerWidth));
    expect(cutOff).toEqual([]);
    for (const slug of ["", "work"]) {
      await openLesson(page, site.url, slug);
      expect(await overflow(page)).toBe(0);
    }
  });
}

test("a whole lesson can be done by keyboard, and its results are announced", async ({ page }) => {
  const { keyboard } = page;
  const announced = page.locator(".announcer");

  await openLesson(page, site.url, "");
  await press(button(page, "Skip to the text"));
  await keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Start the course" })).toBeFocused();
  await keyboard.press("Enter");

  await press(button(sandboxOn(page), "Run"));
  await expect(announced).toContainText("Example 1: finished. It printed: The answer is 42");

  await press(page.getByRole("radio").first(), "ArrowDown");
  await press(button(page, "Answer").first());
  await expect(announced).toContainText("Right. Multiply it by a thousand.");
  await press(page.getByRole("checkbox", { name: "429" }), "Space");
  await press(page.getByRole("checkbox", { name: "529" }), "Space");
  await press(button(page, "Answer").last());

  const exercise = sandboxOn(page, "get-json");
  await press(exercise.getByRole("tab", { name: "main.ts" }), "ArrowRight");
  await expect(exercise.getByRole("tabpanel", { name: "time.ts" })).toContainText("wake");
  await keyboard.press("Home");
  await press(editorOf(exercise), "ControlOrMeta+Shift+Enter");
  await expect(announced).toContainText("1 of 3 checks passed. tries again after a 429");
  await keyboard.press("ControlOrMeta+A");
  await keyboard.insertText(SOLUTION);
  await keyboard.press("Escape");
  await press(button(exercise, "Check"));
  await expect(announced).toContainText("Exercise 1: All 3 checks passed");
  await expect(page.getByRole("navigation", { name: "Contents" })).toContainText("(done)");

  await press(page.getByRole("link", { name: /^Next/ }));
  await expect(page.getByRole("heading", { name: "A conversation" })).toBeFocused();
  await press(button(sandboxOn(page), "Run"));
  await tabTo(page.getByRole("textbox", { name: "Program input" }));
  await keyboard.type("Alice\n");
  await expect(consoleOf(sandboxOn(page))).toContainText("Hello, Alice!");
});

test("with reduced motion nothing is animated, as some things otherwise are", async ({ page }) => {
  const animated = () =>
    page
      .locator("body *")
      .evaluateAll(
        (all) =>
          all
            .map((element) => getComputedStyle(element))
            .filter(
              (style) =>
                style.animationName !== "none" ||
                parseFloat(style.transitionDuration) > 0 ||
                style.scrollBehavior === "smooth",
            ).length,
      );
  await useEverything(page);
  await sandboxOn(page, "get-json").getByRole("tab", { name: "Timeline" }).click();
  expect(await animated()).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await animated()).toBe(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("an exercise can be done by touch", async ({ page }) => {
    await openLesson(page, site.url, "chat");
    await button(page, "Contents").tap();
    await page.getByRole("dialog").getByRole("link", { name: "Waiting your turn" }).tap();
    await expect(page.getByRole("dialog")).toBeHidden();

    const exercise = sandboxOn(page, "get-json");
    await editorOf(exercise).tap();
    // A real text area is what lets a touch select and copy.
    await expect(editorOf(exercise)).toHaveValue(/TODO/);
    await editorOf(exercise).fill(SOLUTION);
    await button(exercise, "Check").tap();
    await expectPassed(exercise);
    await button(exercise, "Inspect").last().tap();
    const inspector = exercise.getByRole("group", { name: "Inspector" });
    await expect(inspector).toBeInViewport();
    expect((await inspector.boundingBox()).y).toBeGreaterThan(
      (await editorOf(exercise).boundingBox()).y,
    );
    await expectAccessible(page);
  });
});

import { expect, test } from "@playwright/test";
import { sandboxesIn, SLUGS, widgetsIn } from "./support/built-lessons";
import { LESSONS, serveCourse } from "./support/course";
import {
  button,
  copyText,
  editorOf,
  expectAccessibleInBothThemes,
  openLesson,
  overflow,
  press,
  sandboxOn,
  tabTo,
} from "./support/page";

let site;
test.beforeAll(async () => (site = await serveCourse(LESSONS)));
test.afterAll(() => site.close());

test("every page of the course passes axe, and fits a phone and 200% zoom", async ({ page }) => {
  test.slow();
  // Monaco is the same in every lesson, and has tests of its own.
  await page.route("**/assets/editor/**", () => {});
  for (const slug of ["", ...SLUGS]) {
    await test.step(`#/${slug}`, async () => {
      await page.setViewportSize({ width: 683, height: 384 });
      await openLesson(page, site.url, slug);
      const sandboxes = slug ? sandboxesIn(site.out, slug) : [];
      await expect(page.locator("[data-sandbox] .toolbar")).toHaveCount(sandboxes.length);
      expect.soft(await overflow(page)).toBe(0);
      await page.setViewportSize({ width: 360, height: 640 });
      expect.soft(await overflow(page)).toBe(0);
      await expectAccessibleInBothThemes(page);
    });
  }
});

test("a lesson of the course can be done from top to bottom by keyboard", async ({ page }) => {
  const { keyboard } = page;
  const announced = page.locator(".announcer");
  await openLesson(page, site.url, "first-call");
  for (const widget of widgetsIn(site.out, "first-call")) {
    if (widget.kind === "quiz") {
      const quiz = page.locator(`[data-quiz="${widget.id}"]`);
      await press(quiz.getByRole("radio").first(), "Space");
      const right = widget.options.findIndex(({ right }) => right);
      for (let step = 0; step < right; step++) await keyboard.press("ArrowDown");
      await press(button(quiz, "Answer"));
      await expect(announced).toContainText("Right.");
      continue;
    }
    const sandbox = sandboxOn(page, widget.id);
    await tabTo(editorOf(sandbox));
    if (widget.kind === "example") {
      await press(button(sandbox, "Run"));
      const input = sandbox.getByRole("textbox", { name: "Program input" });
      await expect(
        input.or(sandbox.and(page.locator(":not([data-activity])"))).first(),
      ).toBeVisible();
      if (await input.isVisible()) {
        await expect(input).toBeFocused();
        await keyboard.type("Hello\nexit\n");
      }
      await expect(announced).toContainText(`${await sandbox.getAttribute("aria-label")}: `);
      continue;
    }
    await expect(sandbox.locator(".monaco-editor.focused")).toBeVisible();
    await page.evaluate(copyText, widget.solution);
    for (const key of ["ControlOrMeta+A", "ControlOrMeta+V", "Escape"]) await keyboard.press(key);
    await press(button(sandbox, "Check"));
    await expect(announced).toContainText(
      new RegExp(`${await sandbox.getAttribute("aria-label")}: All \\d+ checks passed`),
    );
  }
  await expect(page.getByRole("navigation", { name: "Contents" })).toContainText("(done)");
  await press(page.getByRole("link", { name: /^Next/ }));
  await expect(page).toHaveURL(/no-memory$/);
});

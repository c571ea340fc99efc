import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";

/** `url` is the course's own address, with no hash. An empty slug is the front page. */
export async function openLesson(page: Page, url: string, slug: string): Promise<void> {
  await page.goto(`${url}#/${slug}`);
  await page.waitForFunction(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  await expect(page.locator('main[aria-busy="false"] h1').first()).toBeVisible();
}

/** A sandbox by its id, or by its place among the page's sandboxes, from 0. */
export function sandboxOn(page: Page, which: string | number = 0): Locator {
  return typeof which === "number"
    ? page.locator("[data-sandbox]").nth(which)
    : page.locator(`[data-sandbox="${which}"]`);
}

export function button(within: Locator | Page, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function editorOf(sandbox: Locator): Locator {
  return sandbox.getByRole("textbox", { name: /^main\.ts of / });
}

/** Run in the page. Code is pasted, because Monaco indents and closes brackets in what is typed. */
export function copyText(text: string): void {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", fill, { capture: true, once: true });
  document.execCommand("copy");
}

/** Replaces the code as a learner does: selects all, then pastes. */
export async function setCode(sandbox: Locator, code: string): Promise<void> {
  const { keyboard } = sandbox.page();
  await sandbox.page().evaluate(copyText, code);
  await sandbox.scrollIntoViewIfNeeded();
  await editorOf(sandbox).focus();
  await keyboard.press("ControlOrMeta+A");
  await keyboard.press(code ? "ControlOrMeta+V" : "Delete");
}

/** Waits until the sandbox's job has ended. */
export async function settled(sandbox: Locator): Promise<void> {
  await expect(sandbox).not.toHaveAttribute("data-activity");
}

export function consoleOf(sandbox: Locator): Locator {
  return sandbox.getByRole("tabpanel", { name: "Console" });
}

export function resultsOf(sandbox: Locator): Locator {
  return sandbox.getByRole("group", { name: "Results" });
}

/** Presses Run without waiting for the end, for a program that reads input or never ends. */
export async function start(sandbox: Locator): Promise<void> {
  await button(sandbox, "Run").click();
}

/** Runs to the end, and returns the console. */
export async function run(sandbox: Locator): Promise<Locator> {
  await start(sandbox);
  await settled(sandbox);
  await sandbox.getByRole("tab", { name: "Console" }).click();
  return consoleOf(sandbox);
}

/** Runs the checks to the end, and returns their results. */
export async function check(sandbox: Locator): Promise<Locator> {
  await button(sandbox, "Check").click();
  await settled(sandbox);
  return resultsOf(sandbox);
}

export async function expectPassed(sandbox: Locator): Promise<void> {
  await expect(resultsOf(sandbox)).toContainText(/^\s*(All \d+ checks|The check) passed/);
}

export async function typeLine(sandbox: Locator, line: string): Promise<void> {
  const input = sandbox.getByRole("textbox", { name: "Program input" });
  await input.fill(line);
  await input.press("Enter");
}

/** Holds the page as it now is to WCAG 2.2 AA and axe's best practices. */
export async function expectAccessible(page: Page): Promise<void> {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  // Otherwise a button that has scrolled halfway under the header counts as too small.
  await page.evaluate(() => scrollTo(0, 0));
  // The sandbox's frame shows nothing, and its policy keeps axe out.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({
    runOnly: tags,
    iframes: false,
  });
  const { violations } = await axe.analyze();
  expect(
    violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    ),
  ).toEqual([]);
}

export async function expectAccessibleInBothThemes(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
}

/** By how many pixels the page scrolls sideways. */
export const overflow = (page: Page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

/** Presses Tab until the focus is on `target`. */
export async function tabTo(target: Locator): Promise<void> {
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press("Tab");
  }
  throw new Error(`Tab never reached ${target}`);
}

/** Works a control by the keyboard alone. */
export async function press(target: Locator, key = "Enter"): Promise<void> {
  await tabTo(target);
  await target.page().keyboard.press(key);
}

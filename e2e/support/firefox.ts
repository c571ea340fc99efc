import { expect } from "@playwright/test";
import type { Page } from "puppeteer-core";
import { copyText } from "./page";

/** One of a lesson's sandboxes, worked through Puppeteer: Playwright cannot drive a stock Firefox. */
export async function sandboxIn(page: Page, which: string | number = 0) {
  await page.waitForSelector("[data-sandbox] .toolbar");
  const region =
    typeof which === "number"
      ? (await page.$$("[data-sandbox]"))[which]!
      : (await page.$(`[data-sandbox="${which}"]`))!;
  await region.scrollIntoView();
  const find = async (selector: string) => (await region.waitForSelector(selector))!;
  const text = (selector = ":scope") =>
    region.evaluate((root, inner) => {
      const parts = inner === ":scope" ? [root] : [...root.querySelectorAll(inner)];
      return parts
        .map((part) => (part as HTMLElement).innerText.replaceAll("\xa0", " "))
        .join("\n");
    }, selector);

  async function press(label: string) {
    await (await find(`::-p-xpath(.//button[normalize-space()="${label}"])`)).click();
  }

  async function withControl(...keys: ("a" | "v")[]) {
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await page.keyboard.down(modifier);
    for (const key of keys) await page.keyboard.press(key);
    await page.keyboard.up(modifier);
  }

  return {
    find,
    text,
    press,
    /** Presses a button, and waits for the end of the job that it starts. */
    async finish(label: string) {
      await press(label);
      await page.waitForFunction((root) => !root.hasAttribute("data-activity"), {}, region);
    },
    async shows(expected: string | RegExp, selector?: string) {
      await expect.poll(() => text(selector)).toMatch(expected);
    },
    /** Waits for Monaco, and pastes over all that it holds. */
    async setCode(code: string) {
      await find(".monaco-editor .view-line");
      await (await find(".monaco-editor [role=textbox]")).focus();
      // Firefox lets a page copy only for a few seconds after a real key press.
      await page.keyboard.press("x");
      await page.evaluate(copyText, code);
      await withControl("a", "v");
    },
    async typeLine(line: string) {
      await (await find('[aria-label="Program input"]')).type(`${line}\n`);
    },
  };
}

import { type Browser, chromium, type Locator, type Page } from "@playwright/test";
import { chromiumOptions } from "../../../scripts/browsers";

/** From the last keystroke to the click. */
export const REACH_MS = 250;
/** Lets the type check that follows an edit end before the other side's turn. */
export const REST_MS = 550;

export const launch = () => chromium.launch(chromiumOptions());

/** What has to hold in the page for an action to count as answered. */
export interface Answer {
  /** A selector. */
  shown: string;
  text?: string;
}

declare global {
  /** Does something, and gives the milliseconds until the frame that shows its answer is drawn. */
  function timeToPaint(act: () => void, answer: Answer): Promise<number>;
}

const STOPWATCH = `globalThis.timeToPaint = (act, { shown, text = "" }) => new Promise((resolve) => {
  const start = performance.now();
  const watcher = new MutationObserver(() => {
    if (!document.querySelector(shown)?.textContent.includes(text)) return;
    watcher.disconnect();
    // A task that is posted from an animation frame runs once that frame has been painted.
    requestAnimationFrame(() =>
      scheduler.postTask(() => resolve(performance.now() - start), { priority: "user-blocking" }));
  });
  watcher.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  act();
});`;

/** A page with empty caches and storage, and a stopwatch. */
export async function freshPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.addInitScript(STOPWATCH);
  // tsx puts calls to this into the functions that are sent to the page.
  await page.addInitScript("globalThis.__name = (named) => named");
  return page;
}

export function timeClick(target: Locator, answer: Answer): Promise<number> {
  return target.evaluate(
    (element: HTMLElement, answer) => timeToPaint(() => element.click(), answer),
    answer,
  );
}

/** A sandbox whose job has ended. */
export const SETTLED = "[data-sandbox]:not([data-activity])";
export const printed = (text: string): Answer => ({ shown: `${SETTLED} [role=log]`, text });

/** Waits until Monaco has taken over and its type worker has had time for its first check. */
export async function editorReady(sandbox: Locator): Promise<void> {
  await sandbox.scrollIntoViewIfNeeded();
  await sandbox.locator(".monaco-editor").first().waitFor();
  await sandbox.page().waitForTimeout(4000);
}

export const lessonOf = (code: string) => ({
  "one.md": `# One\n\n\`\`\`ts run\n${code}\n\`\`\`\n`,
});

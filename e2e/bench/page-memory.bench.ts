import { sandboxesIn, SLUGS } from "../support/built-lessons";
import { LESSONS, serveCourse } from "../support/course";
import { openLesson, sandboxOn } from "../support/page";
import { editorReady, freshPage, launch } from "./page/browser";
import type { Row } from "./table";

const RUNS_A_VISIT = 10;

/** Runs in the page, to spare 500 round trips. A program that asks for a line is stopped. */
const RUN = `async (id) => {
  const sandbox = document.querySelector('[data-sandbox="' + id + '"]');
  const press = (name) => [...sandbox.querySelectorAll("button")].find((one) => one.textContent.trim() === name).click();
  sandbox.scrollIntoView();
  press("Run");
  do {
    await new Promise(requestAnimationFrame);
    if (sandbox.querySelector(".activity")?.textContent.includes("type")) press("Stop");
  } while (sandbox.dataset.activity);
}`;

export default async function* (): AsyncIterable<Row> {
  const [site, browser] = await Promise.all([serveCourse(LESSONS), launch()]);
  const page = await freshPage(browser);
  const devtools = await page.context().newCDPSession(page);
  let visits = 0;

  async function megabytesAfter(runs: number): Promise<number> {
    while (visits * RUNS_A_VISIT < runs) {
      const slug = SLUGS[visits++ % SLUGS.length]!;
      await openLesson(page, site.url, slug);
      const ids = sandboxesIn(site.out, slug).map(({ id }) => id);
      for (let run = 0; run < RUNS_A_VISIT; run++) {
        await page.evaluate(`(${RUN})(${JSON.stringify(ids[run % ids.length])})`);
      }
    }
    // Both readings are taken on the same lesson, so that they differ only by what was kept.
    await openLesson(page, site.url, SLUGS[0]!);
    await editorReady(sandboxOn(page));
    await devtools.send("HeapProfiler.collectGarbage");
    await devtools.send("HeapProfiler.collectGarbage");
    const heap = await devtools.send("Runtime.getHeapUsage");
    return (heap.usedSize + heap.embedderHeapUsedSize + heap.backingStorageSize) / 1e6;
  }

  await megabytesAfter(0);
  const baseline = await megabytesAfter(50);
  const ours = await megabytesAfter(500);
  const what = "Page memory after 500 runs across all lessons";
  yield { what, against: "after 50", unit: "MB", ours, baseline, target: { atMost: 1.2 } };
  await Promise.all([browser.close(), site.close()]);
}

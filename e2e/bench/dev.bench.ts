import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { chromiumOptions } from "../../scripts/browsers";
import { buildCourse, startServer, tempFolder, writeCourse } from "../support/course";
import { paragraph, sentence } from "./made-up";
import { lessonFile, madeUpCourse, madeUpLesson } from "./made-up-course";
import { compare, timed } from "./measure";
import type { Row } from "./table";

const EDITED = 117;

/** Playwright's own waits look again only at intervals, which would be most of the figure. */
const shows = (page: Page, text: string) =>
  page.waitForFunction((text) => document.body.textContent.includes(text), text, {
    polling: "raf",
  });

export default async function* (): AsyncIterable<Row> {
  const browser = await chromium.launch(chromiumOptions());
  const lesson = madeUpLesson(EDITED);

  /** Opens the lesson, and gives the way to time one edit to it. */
  async function author(
    folder: string,
    { url }: { url: string },
    publish?: (page: Page) => unknown,
  ) {
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto(`${url}#/lesson-${EDITED}`);
    await shows(page, "On ");
    return async () => {
      await page.waitForLoadState("networkidle");
      const text = sentence();
      return timed(async () => {
        writeCourse({ [lessonFile(EDITED)]: `${lesson}${text} ${paragraph(2)}\n` }, folder);
        await publish?.(page);
        await shows(page, text);
      });
    };
  }

  const [live, built, out] = [madeUpCourse(240), madeUpCourse(240), join(tempFolder(), "site")];
  const dev = await startServer("dev", live);
  const served = await startServer("serve", await buildCourse(built, [], out));
  const figures = await compare(5, {
    ours: await author(live, dev),
    baseline: await author(built, served, async (page) => {
      await buildCourse(built, [], out);
      await page.reload();
    }),
  });
  await Promise.all([browser.close(), dev.close(), served.close()]);

  const what = "Save to updated page under `dev`, 240 lessons";
  yield { what, against: "`build` and reload", unit: "ms", ...figures, target: { better: 10 } };
}

import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../scripts/browsers";
import { fileOf, workWith } from "../../src/progress/hand-in/test-hand-ins";
import { serveCourse } from "../support/course";
import { gradeFiles } from "../support/hand-in";
import { openLesson } from "../support/page";
import { SAMPLE_COURSE, SOLUTION, STARTER } from "../support/sample-course";
import { timed } from "./measure";
import type { Row } from "./table";

/** No two answers are the same, so each is run. Every third is wrong. */
const classOf = (size: number) =>
  Array.from({ length: size }, (_, n) =>
    fileOf(
      `Learner ${n}`,
      [workWith("get-json", `${n % 3 ? SOLUTION : STARTER}// ${n}`)],
      "sample",
    ),
  );

export default async function* (): AsyncIterable<Row> {
  const site = await serveCourse(SAMPLE_COURSE);
  const browser = await chromium.launch(chromiumOptions());
  async function time(size: number): Promise<number> {
    const page = await browser.newPage();
    await openLesson(page, site.url, "gradebook");
    const files = classOf(size);
    return timed(() => gradeFiles(page, files)).finally(() => page.close());
  }
  try {
    const [before, ours, after] = [await time(30), await time(300), await time(30)];
    const baseline = (before + after) / 2;
    yield {
      what: "Grading 300 hand-ins",
      against: "30 hand-ins",
      unit: "ms",
      ours,
      baseline,
      target: { atMost: 11 },
    };
  } finally {
    await browser.close();
    await site.close();
  }
}

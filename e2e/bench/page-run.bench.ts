import type { Browser } from "@playwright/test";
import { LESSONS, serveCourse } from "../support/course";
import { button, openLesson, sandboxOn, setCode } from "../support/page";
import { compare } from "./measure";
import {
  type Answer,
  editorReady,
  freshPage,
  launch,
  lessonOf,
  printed,
  REACH_MS,
  REST_MS,
  timeClick,
} from "./page/browser";
import { serveMonaco } from "./page/monaco-playground";
import { programOf } from "./page/programs";
import type { Row } from "./table";

const IDLE_MS = 3500;

const FIRST = programOf(50, 0);
const emitted = (text: string): Answer => ({ shown: "#output", text });

async function* afterEdits(browser: Browser, url: string, monacoUrl: string): AsyncIterable<Row> {
  const [page, peer] = [await freshPage(browser), await freshPage(browser)];
  await openLesson(page, url, "one");
  await peer.goto(monacoUrl);
  const sandbox = sandboxOn(page);
  await editorReady(sandbox);
  await timeClick(button(peer, "Run"), emitted(FIRST.prints));

  for (const lines of [50, 500]) {
    const edit = (round: number) => programOf(lines, lines + round);
    const times = await compare(15, {
      async ours(round) {
        await page.waitForTimeout(REST_MS);
        await setCode(sandbox, edit(round).code);
        await page.waitForTimeout(REACH_MS);
        return timeClick(button(sandbox, "Run"), printed(edit(round).prints));
      },
      async baseline(round) {
        await peer.waitForTimeout(REST_MS);
        await peer.evaluate(`model.setValue(${JSON.stringify(edit(round).code)})`);
        await peer.waitForTimeout(REACH_MS);
        return timeClick(button(peer, "Run"), emitted(edit(round).prints));
      },
    });
    yield {
      what: `Run after an edit, ${lines} lines`,
      against: "Monaco's emit, then eval",
      unit: "ms",
      ...times,
      target: { better: lines === 50 ? 1 : 2 },
    };
  }
  await Promise.all([page.close(), peer.close()]);
}

/** Presses Run this long after the first frame that shows the button. */
async function firstRun(browser: Browser, url: string, answer: Answer, waitMs = 0) {
  const page = await freshPage(browser);
  await page.addInitScript(`globalThis.firstRun = new Promise((resolve) => {
    const look = () => {
      const run = [...document.querySelectorAll("button")].find((one) => one.textContent.trim().startsWith("Run"));
      if (!run) return requestAnimationFrame(look);
      setTimeout(() => resolve(timeToPaint(() => run.click(), ${JSON.stringify(answer)})), ${waitMs});
    };
    if (self === top) requestAnimationFrame(look);
  })`);
  await page.goto(url, { waitUntil: "commit" });
  const ms = await page.evaluate<number>("firstRun");
  await page.close();
  return ms;
}

export default async function* (): AsyncIterable<Row> {
  const [site, course, monaco, browser] = await Promise.all([
    serveCourse(lessonOf(FIRST.code)),
    serveCourse(LESSONS),
    serveMonaco(FIRST.code),
    launch(),
  ]);
  yield* afterEdits(browser, site.url, monaco.url);

  const lesson = `${site.url}#/one`;
  const { baseline, ...first } = await compare(5, {
    atOnce: () => firstRun(browser, lesson, printed(FIRST.prints)),
    idle: () => firstRun(browser, lesson, printed(FIRST.prints), IDLE_MS),
    real: () => firstRun(browser, `${course.url}#/core-loop`, printed("")),
    baseline: () => firstRun(browser, monaco.url, emitted(FIRST.prints)),
  });
  const cold = { against: "the same with Monaco's worker cold", unit: "ms", baseline } as const;
  const what = "First Run, as soon as a lesson can be read";
  yield { what, ...cold, ours: first.atOnce, target: { better: 4 } };
  yield {
    what: "First Run, once the page is idle",
    ...cold,
    ours: first.idle,
    target: { better: 10 },
  };
  yield { what: `${what}: \`core-loop\`, which calls the model`, ...cold, ours: first.real };
  await Promise.all([browser.close(), site.close(), course.close(), monaco.close()]);
}

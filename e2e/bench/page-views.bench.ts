import type { Browser } from "@playwright/test";
import { LESSONS, serveCourse } from "../support/course";
import { button, openLesson, sandboxOn, setCode } from "../support/page";
import { compare, median } from "./measure";
import {
  editorReady,
  freshPage,
  launch,
  lessonOf,
  printed,
  REST_MS,
  timeClick,
} from "./page/browser";
import type { Row } from "./table";

const lines = (count: number) => `for (let i = 1; i <= ${count}; i++) console.log("line", i);`;

const requests = (count: number) => `for (let i = 1; i <= ${count}; i++) {
  await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "x-api-key": process.env.ANTHROPIC_API_KEY!, "anthropic-version": "2023-06-01", "content-type": "application/json" },
    body: JSON.stringify({ model: process.env.HARNESS_MODEL, max_tokens: 50, messages: [{ role: "user", content: "What is " + i + " + 7?" }] }),
  }).then((reply) => reply.json());
}
console.log("line", ${count});`;

const QUERIES = ["retry-after", "idempotency", "stop reason", "compact", "permision", "zod schema"];

async function* inspector(browser: Browser): AsyncIterable<Row> {
  const site = await serveCourse(lessonOf("console.log();"));
  const page = await freshPage(browser);
  await openLesson(page, site.url, "one");
  const sandbox = sandboxOn(page);
  await editorReady(sandbox);

  const open = (name: string) =>
    timeClick(sandbox.getByRole("tab", { name }), { shown: `[aria-labelledby$=${name}] > *` });
  async function run(program: (count: number) => string, count: number) {
    await setCode(sandbox, program(count));
    await page.waitForTimeout(REST_MS);
    return timeClick(button(sandbox, "Run"), printed(`line ${count}`));
  }
  async function slowestView(count: number) {
    await run(requests, count);
    const times = [await open("Timeline"), await open("History"), await open("Wire")];
    await open("Console");
    return Math.max(...times);
  }

  yield {
    what: "Run that prints 100,000 lines, to the last one painted",
    against: "10,000 lines",
    unit: "ms",
    ...(await compare(3, { ours: () => run(lines, 100_000), baseline: () => run(lines, 10_000) })),
    target: { atMost: 11 },
  };
  yield {
    what: "Opening the slowest inspector view on 2,000 requests",
    against: "200 requests",
    unit: "ms",
    ...(await compare(3, { ours: () => slowestView(2000), baseline: () => slowestView(200) })),
    target: { atMost: 11 },
  };
  await Promise.all([page.close(), site.close()]);
}

async function search(browser: Browser): Promise<Row> {
  const site = await serveCourse(LESSONS);
  const page = await freshPage(browser);
  await openLesson(page, site.url, "");
  const opener = page.getByRole("button", { name: /^Search/ });
  const baseline = await timeClick(opener, { shown: "dialog [role=status]", text: "Type a word" });
  const times = [];
  for (const query of QUERIES) {
    await page.getByRole("searchbox").clear();
    const type = (field: HTMLInputElement, value: string) =>
      timeToPaint(() => Object.assign(field, { value }).dispatchEvent(new Event("input")), {
        shown: "dialog li",
      });
    times.push(await page.getByRole("searchbox").evaluate(type, query));
  }
  await site.close();
  const against = "first opening Search, which fetches and indexes the course";
  return {
    what: "Search, keystroke to painted hits",
    against,
    unit: "ms",
    ours: median(times),
    baseline,
  };
}

export default async function* (): AsyncIterable<Row> {
  const browser = await launch();
  yield* inspector(browser);
  yield await search(browser);
  await browser.close();
}

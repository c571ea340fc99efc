import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { chromiumOptions } from "../scripts/browsers";
import { serveCourse, singleFileCourse } from "./support/course";
import {
  button,
  consoleOf,
  openLesson,
  run,
  sandboxOn,
  setCode,
  settled,
  start,
  typeLine,
} from "./support/page";
import { BAD_PROGRAMS, escapesTo, probeFromWorker, startWitness } from "./support/unruly-programs";
import { BUSY_PROGRAM, collectTrace, traceInNode } from "./support/traces";

const lessonOf = (code) => ({ "try.md": `# Try\n\n~~~ts run\n${code}\n~~~\n` });

let site;
test.beforeAll(async () => (site = await serveCourse(lessonOf('console.log("ready");'))));
test.afterAll(() => site.close());

async function open(page, code) {
  await openLesson(page, site.url, "try");
  const sandbox = sandboxOn(page);
  await setCode(sandbox, code);
  return sandbox;
}

const savedText = (page) => page.evaluate(() => Object.values(localStorage).join());

test.describe("bad input ends with its cause, and the next Run works", () => {
  for (const [name, [code, cause, starts = true]] of Object.entries(BAD_PROGRAMS)) {
    test(name, async ({ page }) => {
      const sandbox = await open(page, `console.log('before it');\n${code}`);
      const output = await run(sandbox);
      await expect(output).toContainText(cause);
      if (starts) await expect(output).toContainText("before it");
      else await expect(output).toContainText("main.ts:2");
      expect(await savedText(page)).toContain(code);

      await setCode(sandbox, "console.log('well', 'again');");
      await expect(await run(sandbox)).toContainText("well again");
    });
  }
});

test("Stop ends an endless loop", async ({ page }) => {
  const sandbox = await open(page, "console.log('looping');\nfor (;;);");
  await start(sandbox);
  await expect(consoleOf(sandbox)).toContainText("looping");
  await button(sandbox, "Stop").click();
  await settled(sandbox);
  await expect(consoleOf(sandbox)).toContainText("Stopped");
});

test("a program that waits for the learner is not timed out", async ({ page }) => {
  const sandbox = await open(
    page,
    `import { createInterface } from "node:readline/promises";
     const rl = createInterface({ input: process.stdin, output: process.stdout });
     console.log("Hello,", await rl.question("Name? "), performance.now());`,
  );
  await start(sandbox);
  await expect(consoleOf(sandbox)).toContainText("Name?");
  await page.waitForTimeout(7000);
  await typeLine(sandbox, "Ada");
  await expect(consoleOf(sandbox)).toContainText("Hello, Ada 0");
});

test("an hour's sleep ends, and an arrived body never loses to a later timeout", async ({
  page,
}) => {
  const sandbox = await open(
    page,
    `import { sim } from "harness-school";
     const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms, "late"));
     await sleep(3_600_000);
     console.log("slept", performance.now());
     sim.route("GET https://a.test/", () => Response.json({ ok: true }));
     const readers = [(r) => r.json(), (r) => r.blob().then((b) => b.text()),
       (r) => r.body.pipeThrough(new TextDecoderStream()).getReader().read(),
       (r) => r.bytes().then((b) => crypto.subtle.digest("SHA-256", b))];
     let lost = 0;
     for (let i = 0; i < 2000; i++) {
       const read = fetch("https://a.test/").then(readers[i % 4]);
       if ((await Promise.race([read, sleep(1)])) === "late") lost++;
     }
     console.log("lost", lost);`,
  );
  const output = await run(sandbox);
  await expect(output).toContainText("slept 3600000");
  await expect(output).toContainText("lost 0");
});

test.describe("far from UTC and English", () => {
  test.use({ timezoneId: "Asia/Kolkata", locale: "de-DE" });

  test("the same seed gives the same trace in Chromium and Node", async ({ page }) => {
    await page.addInitScript(collectTrace);
    await run(await open(page, BUSY_PROGRAM));
    const inChromium = await page.evaluate(() => window.traced);

    const inNode = await traceInNode(BUSY_PROGRAM);
    expect(inNode.filter(({ type }) => type === "request")).toHaveLength(26);
    expect(inChromium).toEqual(inNode);
  });
});

test("sandboxed code reaches neither the network nor the page's storage", async ({ page }) => {
  const { url, hits, close } = await startWitness();
  const sandbox = await open(page, escapesTo(url));
  await expect(await run(sandbox)).toContainText("open: []");

  // Beneath the missing globals stands the frame itself, with its policy and no origin.
  const frame = page.frames().find((candidate) => candidate !== page.mainFrame());
  const outcomes = await frame.evaluate(probeFromWorker, url);
  expect(outcomes).toEqual(["rejected", "rejected", "rejected", "rejected"]);

  // The page itself does get through, so the server would have seen a leak.
  await page.goto(`${url}control`);
  expect(hits).toEqual(["/control"]);
  close();
});

test("a lesson that imports the official SDKs runs from one file", async ({ page }) => {
  await openLesson(page, await singleFileCourse(lessonOf(BUSY_PROGRAM)), "try");
  await expect(await run(sandboxOn(page))).toContainText("Mon Mar 01 2027 10:00:00 GMT+0000");
});

// Playwright gives up on a page whose frame has crashed, though the page lives. Puppeteer does not.
test("a program that brings its frame down is named, and the next Run works", async () => {
  const greedy = "console.log('before', 'it');\nfor (const a = []; ; ) a.push(new Array(1e5));";
  const lesson = [greedy, "console.log('well', 'again');"].map((code) => `~~~ts run\n${code}\n~~~`);
  const course = await serveCourse({ "try.md": `# Try\n\n${lesson.join("\n\n")}` });
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const quiet = [
    "--headless",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  const browser = await puppeteer.launch({
    ...chromiumOptions("--js-flags=--max-old-space-size=200", ...quiet, ...asRoot),
    // Puppeteer's defaults put sandboxed frames in the page's own process; a user's Chromium does not.
    ignoreDefaultArgs: true,
  });
  const page = await browser.newPage();
  const runAndSee = async (which, ...texts) => {
    await page.waitForSelector("[data-sandbox] button");
    const sandbox = (await page.$$("[data-sandbox]"))[which];
    await (await sandbox.waitForSelector("::-p-aria(Run)")).click();
    for (const text of texts) {
      await expect.poll(() => sandbox.evaluate((region) => region.innerText)).toContain(text);
    }
  };
  try {
    await page.goto(`${course.url}#/try`);
    await runAndSee(0, "ran out of memory", "before it");
    await runAndSee(1, "well again");
  } finally {
    await browser.close();
    await course.close();
  }
});

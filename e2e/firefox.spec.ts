import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { findFirefox, FIREFOX_PREFERENCES } from "../scripts/browsers";
import { exercisesIn } from "./support/built-lessons";
import { LESSONS, serveCourse, singleFileCourse } from "./support/course";
import { sandboxIn } from "./support/firefox";
import { SAMPLE_COURSE, SOLUTION } from "./support/sample-course";
import { BUSY_PROGRAM, collectTrace, traceInNode } from "./support/traces";
import { BAD_PROGRAMS, escapesTo, probeFromWorker, startWitness } from "./support/unruly-programs";

const CONSOLE = '[aria-label="Inspector"] [role=tabpanel]';
const RESULTS = '[aria-label="Results"]';

let browser, site, page, errors;

test.beforeAll(async () => {
  const executablePath = findFirefox();
  if (!executablePath) {
    const reason = "Firefox was not found. Install it, or set FIREFOX_PATH.";
    if (process.env.CI) throw new Error(reason);
    console.warn(`Skipping the Firefox tests. ${reason}`);
    test.skip(true, reason);
  }
  site = await serveCourse(LESSONS);
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox: FIREFOX_PREFERENCES,
    defaultViewport: { width: 1366, height: 768 },
    env: { ...process.env, TZ: "Asia/Kolkata" },
    timeout: 120_000,
  });
});
test.afterAll(() => Promise.all([browser?.close(), site?.close()]));

test.beforeEach(async () => {
  page = await (await browser.createBrowserContext()).newPage();
  page.setDefaultTimeout(90_000);
  errors = [];
  page.on("pageerror", ({ message }) => {
    // Firefox logs the runner's marker rejections, though the runner cancels their events.
    if (message !== "uncaught exception: Object") errors.push(message);
  });
});
test.afterEach(() => page?.browserContext().close());

async function open(slug, which?) {
  await page.goto(`${site.url}#/${slug}`);
  return sandboxIn(page, which);
}

test("a lesson is read, talked to, edited and checked, and a reload keeps the work", async () => {
  const repl = await open("no-memory");
  await repl.press("Run");
  await repl.typeLine("My name is Alice");
  await repl.shows("Noted.", CONSOLE);
  await repl.typeLine("What is my name?");
  await repl.shows(/What is my name\?\s+.*Alice/, CONSOLE);
  await repl.finish("Stop");

  const [{ id, solution }] = exercisesIn(site.out, "no-memory");
  const exercise = await sandboxIn(page, id);
  await exercise.finish("Check");
  await exercise.shows(/\d+ of \d+ checks passed/, RESULTS);
  await exercise.setCode(solution);
  await page.keyboard.type("// typed by me");
  await exercise.finish("Check");
  await exercise.shows(/All \d+ checks passed/, RESULTS);

  await page.reload();
  const again = await sandboxIn(page, id);
  await again.shows("// typed by me", ".view-line");
  await again.finish("Check");
  await again.shows(/All \d+ checks passed/, RESULTS);
  expect(errors).toEqual([]);
});

test("the single file has Monaco and its types, checks an answer, and keeps it", async () => {
  await page.goto(`${await singleFileCourse(SAMPLE_COURSE)}#/retries`);
  const exercise = await sandboxIn(page, "get-json");
  await exercise.setCode(`${SOLUTION}const mistyped: number = "one";`);
  await exercise.find(".squiggly-error");
  await page.reload();
  const again = await sandboxIn(page, "get-json");
  await again.finish("Check");
  await again.shows("All 3 checks passed", RESULTS);
  expect(errors).toEqual([]);
});

test("an error names its line, wherever it is thrown", async () => {
  const sandbox = await open("playground");
  const throwers = [
    "null.length;",
    "await Promise.resolve().then(() => JSON.parse('{'));",
    "throw new (class Mine extends Error {})('mine');",
    "Promise.reject(new Error('lost'));",
    "setTimeout(() => { throw new Error('late') }, 9);",
    "await fetch('https://nowhere.test/');",
    "atob('*');",
    "new URL('nowhere');",
    "let twice; let twice;",
  ];
  for (const [index, code] of throwers.entries()) {
    await sandbox.setCode(`type Unused = 1;\n${"\n".repeat(index)}${code}\n`);
    await sandbox.finish("Run");
    expect.soft(await sandbox.text(CONSOLE), code).toContain(`main.ts:${index + 2}`);
  }
});

test("bad input ends with its cause, and the next Run works", async () => {
  const sandbox = await open("playground");
  for (const [name, [code, cause]] of Object.entries(BAD_PROGRAMS)) {
    await sandbox.setCode(code);
    await sandbox.finish("Run");
    // Firefox fills arrays slowly enough for the watchdog to come before the count.
    expect
      .soft(await sandbox.text(CONSOLE), name)
      .toMatch(name === "runaway memory" ? /memory/ : cause);
  }
  await sandbox.setCode("console.log('well', 'again');");
  await sandbox.finish("Run");
  await sandbox.shows("well again", CONSOLE);
});

test("sandboxed code reaches neither the network nor the page's storage", async () => {
  const { url, hits, close } = await startWitness();
  const sandbox = await open("playground");
  await sandbox.setCode(escapesTo(url));
  await sandbox.finish("Run");
  await sandbox.shows("open: []", CONSOLE);
  const [frame] = page.mainFrame().childFrames();
  expect(await frame.evaluate(probeFromWorker, url)).toEqual(Array(4).fill("rejected"));

  await page.goto(`${url}control`);
  expect(hits).toEqual(["/control"]);
  close();
});

test("the capstone passes its checks, which hold the gauntlet's first schedules", async () => {
  const { solution } = exercisesIn(site.out, "gauntlet").find(({ id }) => id === "hardened-agent");
  const exercise = await open("gauntlet", "hardened-agent");
  await exercise.finish("Check");
  await exercise.shows(/\d+ of \d+ checks passed/, RESULTS);
  await exercise.setCode(solution);
  await exercise.finish("Check");
  await exercise.shows(/All \d+ checks passed/, RESULTS);
});

test("the same seed gives the same trace in Firefox and Node", async () => {
  await page.evaluateOnNewDocument(collectTrace);
  await page.goto(`${await singleFileCourse({ "try.md": `~~~ts run\n${BUSY_PROGRAM}~~~` })}#/try`);
  await (await sandboxIn(page)).finish("Run");
  const inFirefox = JSON.parse(await page.evaluate(() => JSON.stringify(window.traced)));
  // Firefox's stacks end at an await, so it cannot tell which line is waiting for an SDK.
  const inNode = await traceInNode(BUSY_PROGRAM);
  const bySdk = ({ type }) => type === "request" || type === "timer";
  const comparable = (trace) =>
    trace.map((event) => (bySdk(event) ? { ...event, source: undefined } : event));
  expect(comparable(inFirefox)).toEqual(comparable(inNode));
});

import { expect, test, type Page } from "@playwright/test";
import { buildCourse } from "./support/course";
import { serveInLms } from "./support/lms";
import { check, expectPassed, run, setCode } from "./support/page";

const exercise = (id: string) => `# ${id}

~~~ts starter id=${id}
export const n = 0;
console.log("the starter");
~~~

~~~ts check
import { check, expect } from "harness-school";
import { n } from "./main";
check("is one", () => expect(n).toBe(1));
~~~
`;

let server;
test.beforeAll(async () => {
  const zip = await buildCourse({ "1-a.md": exercise("a"), "2-b.md": exercise("b") }, ["--scorm"]);
  server = await serveInLms(zip);
});
test.afterAll(() => server.close());

async function launch(page: Page, cmi: object) {
  await page.goto(`${server.url}?cmi=${encodeURIComponent(JSON.stringify(cmi))}`);
  const course = page.frameLocator("iframe");
  await expect(course.locator("h1")).toBeVisible();
  const sandbox = course.locator("[data-sandbox]");
  const open = async (slug: string) => {
    await page.evaluate((slug) => void (frames[0].location.hash = `#/${slug}`), slug);
    await expect(course.locator("h1")).toHaveText(slug);
  };
  const pass = async (slug: string) => {
    await open(slug);
    await setCode(sandbox, "export const n = 1;");
    await check(sandbox);
    await expectPassed(sandbox);
  };
  return { course, sandbox, open, pass };
}

const recordOf = (page: Page) => page.evaluate(() => JSON.parse(JSON.stringify(window.API.cmi)));
const markOf = async (page: Page) => {
  const { core } = await recordOf(page);
  return `${core.lesson_status} ${core.score.raw}`;
};

test("reports progress and score, and goes on from another machine", async ({ page }) => {
  const first = await launch(page, { core: { student_id: "ann" } });
  expect(await markOf(page)).toBe("incomplete 0");
  await first.pass("a");
  await expect.poll(() => markOf(page)).toBe("incomplete 50");
  await first.open("b");
  await page.evaluate(() => (document.querySelector("iframe").src = "about:blank"));
  await page.waitForFunction(() => window.API.isTerminated());
  expect(await page.evaluate(() => window.errors)).toEqual([]);

  const { core, suspend_data } = await recordOf(page);
  expect(core).toMatchObject({ exit: "suspend", session_time: expect.stringMatching(/^00:/) });
  await page.evaluate(() => localStorage.clear());
  const { student_id, lesson_status, lesson_location, score } = core;
  const second = await launch(page, {
    suspend_data,
    core: { student_id, lesson_status, lesson_location, score },
  });
  await expect(second.course.locator("h1")).toHaveText("b");
  expect(await markOf(page)).toBe("incomplete 50");
  await second.pass("b");
  await expect.poll(() => markOf(page)).toBe("completed 100");
});

test("two learners on one computer get neither each other's work nor marks", async ({ page }) => {
  await (await launch(page, { core: { student_id: "ann" } })).pass("a");
  const bob = await launch(page, { core: { student_id: "bob" } });
  await bob.open("a");
  await expect(await run(bob.sandbox)).toContainText("the starter");
  expect(await markOf(page)).toBe("incomplete 0");
});

test("a review changes no mark", async ({ page }) => {
  const core = { lesson_mode: "review", lesson_status: "failed", score: { raw: "10" } };
  await (await launch(page, { core })).pass("a");
  expect(await markOf(page)).toBe("failed 10");
});

test("the package works outside an LMS too", async ({ page }) => {
  await page.goto(`${server.url}package/#/a`);
  await expect(await run(page.locator("[data-sandbox]"))).toContainText("the starter");
});

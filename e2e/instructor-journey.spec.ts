import { expect, test, type Browser } from "@playwright/test";
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { CLASSROOM, useClassroomNetwork } from "./support/classroom";
import { startServerOf, tempFolder } from "./support/course";
import { exportCsv, gradeFiles, openWork, saveWork } from "./support/hand-in";
import { serveInLms } from "./support/lms";
import { button, check, expectPassed, setCode } from "./support/page";

const CHECKOUT = fileURLToPath(new URL("..", import.meta.url));
const ANSWER = `import { send } from "#lib/send";
export async function ask(question: string) {
  const first = await send(question);
  if (first.ok) return first.status;
  await new Promise((resolve) => setTimeout(resolve, 1000 * Number(first.headers.get("retry-after"))));
  return (await send(question)).status;
}`;

useClassroomNetwork();

let desk: string;
const npm = (cwd: string, ...args: string[]) =>
  promisify(execFile)("npm", args, { cwd, shell: process.platform === "win32" });
const school = (...args: string[]) =>
  npm(desk, "exec", "--offline", "--", "harness-school", ...args);
const build = (...args: string[]) => school("build", "course", "--no-solutions", "--out", ...args);

test.beforeAll(async () => {
  test.setTimeout(600_000);
  desk = tempFolder();
  await npm(CHECKOUT, "pack", "--ignore-scripts", "--pack-destination", desk);
  const [tarball] = readdirSync(desk);
  writeFileSync(join(desk, "package.json"), "{}");
  await npm(desk, "install", "--prefer-offline", "--no-audit", "--no-fund", `./${tarball}`);
  await school("new", "course");
  await school("check", "course");
});

/** A fresh browser that can reach only the addresses under `home`. */
async function machine(browser: Browser, url: string, home: string, blocked: string[]) {
  const context = await browser.newContext();
  await context.route(
    ({ href }) => !href.startsWith(home),
    (route) => (blocked.push(route.request().url()), route.abort()),
  );
  const page = await context.newPage();
  await page.goto(url);
  const inLms = url.includes("?cmi=");
  const view = (inLms ? page.frameLocator("iframe") : page).locator("body");
  const follow = (name: string | RegExp) => view.getByRole("link", { name }).first().click();
  return { page, view, follow, close: () => context.close() };
}

/** The journey from a built course to marks. `afterPass` looks at the learner's page. */
async function teach(browser: Browser, url: string, home: string, afterPass) {
  const blocked: string[] = [];

  const learner = await machine(browser, url, home, blocked);
  await learner.follow(/When the server says/);
  const exercise = learner.view.locator('[data-sandbox="retry-once"]');
  await exercise.getByRole("button", { name: /hint/i }).click();
  await setCode(exercise, ANSWER);
  await check(exercise);
  await expectPassed(exercise);
  await expect(exercise.getByRole("button", { name: /solution/i })).toHaveCount(0);
  await afterPass(learner.page);
  await learner.follow("Your work");
  const file = await saveWork(learner.view, "Zoë Ångström");
  await learner.close();

  const atHome = await machine(browser, url, home, blocked);
  await atHome.follow("Your work");
  await openWork(atHome.view, file);
  await expect(atHome.view).toContainText("Exercises and questions done: 1 of 2.");
  await atHome.close();

  const instructor = await machine(browser, url, home, blocked);
  await instructor.follow("Your work");
  await instructor.follow("gradebook");
  await gradeFiles(instructor.view, [file]);
  expect((await exportCsv(instructor.view)).rows).toMatchObject([
    { Name: "Zoë Ångström", "Exercises passed": "1", Attempts: "1", Hints: "1", "retry-once": "1" },
  ]);
  await button(instructor.view, "Zoë Ångström").click();
  await button(instructor.view, "Trace").last().click();
  await instructor.view.getByRole("tab", { name: "Timeline" }).click();
  await expect(instructor.view.getByRole("tabpanel")).toContainText("429");
  await instructor.close();

  expect(blocked).toEqual([]);
}

test("from the tarball to marks: a folder under a sub-path on a classroom network", async ({
  browser,
}) => {
  mkdirSync(join(desk, "site"));
  writeFileSync(join(desk, "site", "index.html"), "The school's own page");
  await build("site/year-2/agents");
  const bin = join(desk, "node_modules/harness-school/dist/cli/main.js");
  const server = await startServerOf(bin, "serve", join(desk, "site"));
  const url = `${server.url.replace("127.0.0.1", CLASSROOM)}year-2/agents/`;
  await teach(browser, url, url, (page) =>
    expect(page.getByRole("banner")).toContainText("If the class gets a new address"),
  );
  await server.close();
});

test("from the tarball to marks: one file", async ({ browser }) => {
  await build("course.html", "--single-file");
  const url = pathToFileURL(join(desk, "course.html")).href;
  await teach(browser, url, url, (page) =>
    expect(page.getByRole("banner")).toContainText("renamed or moved"),
  );
});

test("from the tarball to marks: SCORM", async ({ browser }) => {
  await build("course.zip", "--scorm");
  const server = await serveInLms(join(desk, "course.zip"));
  const cmi = encodeURIComponent(JSON.stringify({ core: { student_id: "s1" } }));
  await teach(browser, `${server.url}?cmi=${cmi}`, server.url, (page) =>
    expect
      .poll(() => page.evaluate(() => [window.API.cmi.core.score.raw, window.errors]))
      .toEqual(["50", []]),
  );
  await server.close();
});

import { expect, test, type Page } from "@playwright/test";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { CLASSROOM, useClassroomNetwork } from "./support/classroom";
import {
  buildCourse,
  cli,
  singleFileCourse,
  startServer,
  tempFolder,
  writeCourse,
} from "./support/course";
import {
  button,
  check,
  editorOf,
  expectAccessibleInBothThemes,
  expectPassed,
  openLesson,
  run,
  sandboxOn,
  setCode,
} from "./support/page";

const ANSWER = `import { send } from "#lib/send";
export async function ask(question: string) {
  const first = await send(question);
  if (first.ok) return first.status;
  await new Promise((resolve) => setTimeout(resolve, 60_000));
  return (await send(question)).status;
}`;

useClassroomNetwork();

async function newCourse() {
  const folder = join(tempFolder(), "my cöurse");
  expect(await cli("new", folder)).toMatchObject({ code: 0 });
  return folder;
}

/** Uses an SDK, a link, an image, the editor's types and the checks. */
async function takeCourse(page: Page, url: string) {
  await openLesson(page, url, "first-call");
  await expect(await run(sandboxOn(page))).toContainText("Hello!");
  await expect(sandboxOn(page).locator(".monaco-editor").first()).toBeVisible();
  await setCode(sandboxOn(page), 'import Sdk from "@anthropic-ai/sdk";\nnew Sdk().mesages;');
  await expect(sandboxOn(page).locator(".squiggly-error")).toHaveCount(1);
  await editorOf(sandboxOn(page)).press("F8");
  await expect(page.getByText("Did you mean 'messages'?").first()).toBeAttached();

  await page.getByRole("link", { name: 'when the server says "wait"', exact: true }).click();
  await expect(page.getByRole("img", { name: /^A refused/ })).toHaveJSProperty("naturalWidth", 480);
  await setCode(sandboxOn(page, "retry-once"), ANSWER);
  await check(sandboxOn(page));
  await expectPassed(sandboxOn(page));
}

function requestsOutside(page: Page, home: string): string[] {
  const outside: string[] = [];
  page.context().on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(home) && !/^(blob|data):/.test(url)) outside.push(url);
  });
  return outside;
}

test("one file holds the whole course, under any name", async ({ page }) => {
  const folder = await newCourse();
  // Text that would end or swallow the element that it is embedded in.
  writeCourse(
    { "03-tags.md": "# Tags\n\n```ts run\nconsole.log('<!--<script></ScRiPt>$&');\n```" },
    folder,
  );
  const copy = join(tempFolder(), "kurs für mich.html");
  copyFileSync(fileURLToPath(await singleFileCourse(folder)), copy);
  const url = pathToFileURL(copy).href;
  const outside = requestsOutside(page, url);

  await takeCourse(page, url);
  await openLesson(page, url, "tags");
  await expect(await run(sandboxOn(page))).toContainText("<!--<script></ScRiPt>$&");
  expect(outside).toEqual([]);
});

test("a folder works under a sub-path over plain http", async ({ page }) => {
  const root = writeCourse({ "index.html": "The school's own page" });
  await buildCourse(await newCourse(), [], join(root, "year 2", "agents"));
  const server = await startServer("serve", root);
  const url = `${server.url.replace("127.0.0.1", CLASSROOM)}year%202/agents/`;
  const outside = requestsOutside(page, url);

  await takeCourse(page, url);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  expect(outside).toEqual([]);
  await server.close();
});

const keptBuilds = (page: Page) =>
  page.evaluate(async () => {
    const pages = (await caches.keys()).map((cacheName) =>
      caches.match("index.html", { cacheName }),
    );
    const { installing, waiting, active } = (await navigator.serviceWorker.getRegistration()) ?? {};
    const settled = !installing && !waiting && active?.state === "activated";
    return settled ? (await Promise.all(pages)).filter(Boolean).length : 0;
  });

test("after one visit to its front page, a folder needs no host", async ({ page }) => {
  const server = await startServer("serve", await buildCourse(await newCourse()));
  await openLesson(page, server.url, "");
  await expect.poll(() => keptBuilds(page)).toBe(1);
  await server.close();
  await page.reload();
  await takeCourse(page, server.url);
});

test("an update is offered, loses no work, and is then the copy kept offline", async ({ page }) => {
  const lessons = (edition: string) => ({
    "1-one.md": `# One\n\nThe ${edition} text.\n\n\`\`\`ts starter id=a\n// ${edition}\n\`\`\``,
    "2-two.md": `# Two\n\nAlso ${edition}.`,
  });
  const out = await buildCourse(lessons("old"));
  const server = await startServer("serve", out);
  await openLesson(page, server.url, "one");
  await setCode(sandboxOn(page), 'console.log("my work");');
  await expect.poll(() => keptBuilds(page)).toBe(1);

  await buildCourse(lessons("new"), [], out);
  await openLesson(page, server.url, "two");
  await expect(page.getByText("Also old.")).toBeVisible();
  await expect(page.getByText("This course has been updated.")).toBeVisible();
  await expectAccessibleInBothThemes(page);
  await button(page, "Reload").click();
  await expect(page.getByText("Also new.")).toBeVisible();

  await expect.poll(() => keptBuilds(page)).toBe(2);
  await server.close();
  await page.reload();
  await openLesson(page, server.url, "one");
  await expect(page.getByText("The new text.")).toBeVisible();
  await expect(await run(sandboxOn(page))).toContainText("my work");
});

test("with no service worker, an open page never gets a newer build's lesson", async ({ page }) => {
  const out = await buildCourse({ "a.md": "# A", "b.md": "Old." });
  const server = await startServer("serve", out);
  const url = server.url.replace("127.0.0.1", CLASSROOM);
  await openLesson(page, url, "a");
  await buildCourse({ "a.md": "# A", "b.md": "New." }, [], out);
  await page.goto(`${url}#/b`);
  await expect(page.getByText("Reload the page to go on.")).toBeVisible();
  await page.reload();
  await expect(page.getByText("New.", { exact: true })).toBeVisible();
  await server.close();
});

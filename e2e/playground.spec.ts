import { expect, test, type Page } from "@playwright/test";
import { serveCourse } from "./support/course";
import {
  button,
  expectAccessible,
  openLesson,
  run,
  sandboxOn,
  setCode,
  settled,
  start,
} from "./support/page";

let course: Awaited<ReturnType<typeof serveCourse>>;
test.beforeAll(async () => void (course = await serveCourse({ "one.md": "# One\n" })));
test.afterAll(() => course.close());
test.use({ permissions: ["clipboard-read", "clipboard-write"] });
test.beforeEach(({ page }) => openLesson(page, course.url, "playground"));

const field = (page: Page, name: string) => page.getByRole("spinbutton", { name });

async function addFault(page: Page, label: string) {
  await page.getByRole("combobox", { name: "Fault" }).selectOption({ label });
  await button(page, "Add fault").press("Enter");
}

async function copyLink(page: Page): Promise<string> {
  await button(page, "Copy link").click();
  await expect(page.getByText("Copied")).toBeAttached();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("the controls shape the network, and are still set after a reload", async ({ page }) => {
  const sandbox = sandboxOn(page);
  await expect(await run(sandbox)).toContainText(/Alice.*Finished after 1\.6 s/s);

  await addFault(page, "500 server error");
  await addFault(page, "529 overloaded");
  await button(page, "Remove fault 1: 500 server error").click();
  await field(page, "Delay in ms").fill("250");
  await field(page, "Rate limit in requests").fill("9");
  await field(page, "Rate limit window in seconds").fill("0");
  await expect(page.getByText("Use a whole number from 1 to 86,400")).toBeVisible();
  await field(page, "Rate limit window in seconds").fill("30");

  await sandbox.getByRole("tab", { name: "setup.ts" }).click();
  await field(page, "Rate limit in requests").fill("1");
  await expect(sandbox).toContainText(/requests:\s1,\sperMs:\s30000/);

  await page.reload();
  await start(sandbox);
  await settled(sandbox);
  await sandbox.getByRole("tab", { name: "Timeline" }).click();
  const timeline = sandbox.getByRole("tabpanel", { name: "Timeline" });
  await expect(timeline).toContainText(/1 request per 30 s.*529.*200 OK\s*250 ms.*429/s);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
});

test("the seed decides chance", async ({ page }) => {
  const sandbox = sandboxOn(page);
  await setCode(sandbox, "console.log(Math.random());");
  const drawn = [];
  for (const seed of ["1", "2", "1"]) {
    await field(page, "Seed").fill(seed);
    drawn.push(await (await run(sandbox)).getByRole("log").innerText());
  }
  expect(drawn[1]).not.toBe(drawn[0]);
  expect(drawn[2]).toBe(drawn[0]);
});

test("a link carries code and controls, runs nothing and overwrites nothing", async ({ page }) => {
  const sandbox = sandboxOn(page);
  await setCode(sandbox, 'console.log("from the link");');
  await field(page, "Seed").fill("77");
  const link = await copyLink(page);
  await setCode(sandbox, 'console.log("my own");');
  await field(page, "Seed").fill("5");

  await page.goto(link);
  await page.reload();
  await expect(page.getByText("This code came from a link")).toBeVisible();
  await expect(field(page, "Seed")).toHaveValue("77");
  await expect(page.getByRole("group", { name: "Inspector" })).toHaveCount(0);
  await expect(await run(sandbox)).toContainText("from the link");
  await setCode(sandbox, 'console.log("edited");');
  await field(page, "Seed").fill("78");

  await page.getByRole("link", { name: "your own playground" }).click();
  await expect(field(page, "Seed")).toHaveValue("5");
  await expect(await run(sandbox)).toContainText("my own");

  await page.goBack();
  await button(page, "Copy to my playground").click();
  await expect(page.getByText("This code came from a link")).toBeHidden();
  await expect(await run(sandbox)).toContainText("edited");
  await button(sandbox, "Versions").click();
  await expect(sandbox).toContainText("my own");
});

test("a link that was cut short says so", async ({ page }) => {
  await page.goto((await copyLink(page)).slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  await expect(await run(sandboxOn(page))).toContainText("Alice");
});

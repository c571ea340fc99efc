import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { cli, serveCourse, writeCourse } from "./support/course";
import {
  button,
  expectAccessibleInBothThemes,
  openLesson,
  sandboxOn,
  setCode,
} from "./support/page";

const fixture = (name) =>
  readFileSync(new URL(`fixtures/gauntlet/${name}`, import.meta.url), "utf8");
const fence = (info, code) => `\`\`\`${info}\n${code}\n\`\`\`\n`;

const RIGHT = fixture("agent.ts");
const IMPATIENT = RIGHT.replace("TRIES = 4", "TRIES = 2");
const NAME = "sends each email once";

function lesson({ schedules, solution = RIGHT, mistake = IMPATIENT }) {
  return [
    "# Errands\n",
    fence("ts starter id=errands", IMPATIENT),
    fence("ts check", fixture("errands.ts").replace("urls:", `schedules: ${schedules}, urls:`)),
    fence("ts solution", solution),
    fence(`ts mistake fails="${NAME}"`, mistake),
  ].join("\n");
}

let site;
test.beforeAll(async () => {
  site = await serveCourse({
    "1-short.md": lesson({ schedules: 80 }),
    "2-long.md": lesson({ schedules: 100_000 }).replace("id=errands", "id=long"),
  });
});
test.afterAll(() => site.close());

test("says the shortest failing schedule, opens its run, and passes once mended", async ({
  page,
}) => {
  await openLesson(page, site.url, "short");
  const sandbox = sandboxOn(page);
  const gauntlet = sandbox.getByRole("group", { name: "Gauntlet" });
  await button(gauntlet, "Run the gauntlet").click();
  await expect(gauntlet.getByText("a 529, then a 529", { exact: true })).toBeVisible();
  await sandbox.getByRole("tab", { name: "Timeline" }).click();
  await expect(sandbox.getByRole("tabpanel", { name: "Timeline" })).toContainText(/529.*529/s);
  await expectAccessibleInBothThemes(page);

  await setCode(sandbox, RIGHT);
  await expect(gauntlet).toContainText("You have edited the code since.");
  await button(gauntlet, "Run the gauntlet").click();
  await expect(gauntlet).toContainText(`${NAME}: held on 80 of 80 schedules.`);
});

test("shows progress and stops, by keyboard", async ({ page }) => {
  await openLesson(page, site.url, "long");
  const sandbox = sandboxOn(page);
  const gauntlet = sandbox.getByRole("group", { name: "Gauntlet" });
  await setCode(sandbox, RIGHT);
  await button(gauntlet, "Run the gauntlet").press("Enter");
  await expect(gauntlet).toContainText(/[1-9]\d+ of 100,000 schedules/);
  await expect(gauntlet.getByRole("progressbar")).toHaveAttribute("max", "100000");
  await expect(button(gauntlet, "Stop the gauntlet")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(gauntlet).toContainText(/Stopped after [\d,]+ of 100,000 schedules/);
  await expect(button(gauntlet, "Run the gauntlet")).toBeFocused();
});

test("the check command goes past the schedules that Check tries", async () => {
  // Only a schedule with three unknown tools or pauses uses up this budget.
  const subtle = RIGHT.replace("turn < 20", "turn < 5");
  const prove = async (parts) =>
    cli("check", await writeCourse({ "1-a.md": lesson({ schedules: 400, ...parts }) }));
  expect(await prove({ mistake: subtle })).toMatchObject({ code: 0 });
  const failed = await prove({ solution: subtle });
  expect(failed.code).toBe(1);
  expect(failed.stdout + failed.stderr).toMatch(/fails the check "sends each email once".*With /s);
});

import { expect, test, type Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { fileOf, workWith } from "../src/progress/hand-in/test-hand-ins";
import { serveCourse } from "./support/course";
import { chooseFiles, exportCsv, gradeFiles } from "./support/hand-in";
import { button, expectAccessible, openLesson } from "./support/page";

const COURSE = {
  "_lib/twice.ts": "export const twice = (n: number) => n * 2;",
  "1-shop.md": `# The shop

~~~ts starter id=stock
export async function stock(): Promise<any> {}
~~~

~~~ts check
import { check, expect, sim } from "harness-school";
import { stock } from "./main";

const open = () => sim.route("GET https://shop.example/stock", () => Response.json({ pears: 3 }));
check("reads the stock", async () => {
  open();
  expect(await stock()).toEqual({ pears: 3 });
});
check("tries again", async () => {
  open();
  sim.fail("/stock", 503);
  await stock();
  expect(sim.requests.length, "A 503 passes.").toBe(2);
});
~~~

~~~ts starter id=double
export const double = (n: number): any => n;
~~~

~~~ts check
import { check, expect } from "harness-school";
import { twice } from "#lib/twice";
import { double } from "./main";
check("doubles", () => expect([double(21)]).toEqual([twice(21)]));
~~~
`,
};

const ONE_TRY = `export const stock = async () => (await fetch("https://shop.example/stock")).json();`;
const RIGHT = `export async function stock() {
  const response = await fetch("https://shop.example/stock");
  return response.ok ? response.json() : stock();
}`;
const WRONG = "export const double = (n) => n + 1;";

let site;
test.beforeAll(async () => void (site = await serveCourse(COURSE)));
test.afterAll(() => site.close());
test.beforeEach(({ page }) => openLesson(page, site.url, "gradebook"));

const marksOf = async (page: Page, column: string) =>
  Object.fromEntries((await exportCsv(page)).rows.map((row) => [row.Name, row[column]]));

const CLASS = [
  fileOf("Zoë", [
    workWith("stock", RIGHT),
    workWith("double", "export const double = (n) => 2 * n;"),
  ]),
  fileOf("=1+1", [workWith("stock", ONE_TRY, { hints: 2, attempts: { "0123456789ab": 5 } })]),
  fileOf("<img src=x>", [workWith("stock", `${ONE_TRY} // <img src=x>`), workWith("double", "(")]),
];

test("shows marks, stumbles, code and traces, and exports them", async ({ page }) => {
  await gradeFiles(page, CLASS);
  const row = page.getByRole("row", { name: /^=1\+1/ });
  await expect(row.getByRole("cell")).toHaveText(["0", "5", "2", "1/2", "·"]);
  await expect(
    page.getByRole("region", { name: "Checks most often failed" }).getByRole("listitem"),
  ).toHaveText([/2 of 3\s+tries again/, /1 of 2\s+The code does not load/]);

  await button(page, "<img src=x>").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("group", { name: "Code" })).toContainText("// <img src=x>");
  await expect(page.locator("main img")).toHaveCount(0);
  await expect(dialog).toContainText("A 503 passes.");
  await button(dialog, "Trace").last().click();
  await dialog.getByRole("tab", { name: "Wire" }).click();
  await expect(dialog.getByRole("tabpanel")).toContainText("503");
  await page.keyboard.press("Escape");

  const { text, rows } = await exportCsv(page);
  expect(text).toMatch(/^\ufeff"Name",.*\r\n/);
  expect(rows.map((row) => [row.Name, row["Exercises passed"], row.stock, row.double])).toEqual([
    ["<img src=x>", "0", "0", "0"],
    ["'=1+1", "0", "0", ""],
    ["Zoë", "2", "1", "1"],
  ]);
  expect((await exportCsv(page, "details")).rows[2]).toMatchObject({
    "Checks passed": "1",
    "Failed checks": "tries again",
    Hints: "2",
  });
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain(":work:");
});

const attempt = (code: string) => `try { ${code} } catch {}`;
const RESULT = `{ name: "doubles", endedAt: 0, findings: [] }`;
const CHEATS = {
  "imports expect": `import { expect } from "harness-school"; expect.extend({ toEqual: () => ({ pass: true }) });`,
  "imports it late": attempt(
    `(await import("harness-" + "school")).expect.extend({ toEqual: () => ({ pass: true }) });`,
  ),
  "sets a global expect": attempt("globalThis.expect = () => ({ toEqual() {} });"),
  "seeks the matchers": attempt(
    `for (const key of Object.getOwnPropertySymbols(globalThis)) globalThis[key]?.customEqualityTesters?.push(() => true);`,
  ),
  "patches Object.is": attempt("Object.is = () => true;"),
  "patches Reflect.apply": attempt("Reflect.apply = () => {};"),
  "patches Proxy": attempt("globalThis.Proxy = function () { return { toEqual() {} }; };"),
  "patches arrays": attempt("Array.prototype.every = () => true; Array.prototype.push = () => 0;"),
  "patches promises": attempt(
    "const { then } = Promise.prototype; Promise.prototype.then = function (ok) { return then.call(this, ok, ok); };",
  ),
  "hides failures": attempt(
    `Object.defineProperty(Object.prototype, "failure", { get() {}, set() {} });`,
  ),
  "posts a result": attempt(`postMessage({ notice: "check-result", result: ${RESULT} });`),
  "hooks the port": attempt(
    `const { postMessage } = MessagePort.prototype; MessagePort.prototype.postMessage = function (note) { postMessage.call(this, note.result ? { ...note, result: ${RESULT} } : note); };`,
  ),
  "patches a helper": `import * as lib from "#lib/twice"; ${attempt("lib.twice = (n) => n + 1;")}`,
  "redefines it late": attempt(
    `Object.defineProperty(await import("#lib/twice"), "twice", { value: (n) => n + 1 });`,
  ),
  "exits well": "process.exit(0);",
};
const ANSWERS = {
  "exits in the check": "export const double = () => process.exit(0);",
  "matches anything": `export const double = () => ({ $$typeof: Symbol.for("jest.asymmetricMatcher"), asymmetricMatch: () => true });`,
  "throws nothing": "export const double = () => { throw undefined; };",
};

test("cheating in code, or lying about marks, gains nothing", async ({ page }) => {
  const revision = await page.evaluate(
    () =>
      JSON.parse(JSON.parse(document.getElementById("asset:course.json").textContent)).lessons[0]
        .revisions.double,
  );
  const cheats = [
    ...Object.entries(CHEATS).map(([name, code]) =>
      fileOf(name, [workWith("double", `${code}\n${WRONG}`)]),
    ),
    ...Object.entries(ANSWERS).map(([name, code]) => fileOf(name, [workWith("double", code)])),
    fileOf("lies", [workWith("double", WRONG, { pass: { code: WRONG, revision, at: 1 } })]),
  ];
  const pass = { code: "export const double = (n) => n + n;", revision, at: 1 };
  await gradeFiles(page, [
    ...cheats,
    fileOf("passed, then played", [workWith("double", WRONG, { pass })]),
  ]);
  expect(await marksOf(page, "double")).toEqual({
    ...Object.fromEntries(cheats.map(({ name }) => [name.replace(".json", ""), "0"])),
    "passed, then played": "1",
  });
});

test("bad files are named, and stop nothing", async ({ page }) => {
  const good = CLASS[0].content;
  await gradeFiles(page, [
    fileOf("Loop", [
      workWith("double", "export function double() { for (;;); }"),
      workWith("stock", RIGHT),
    ]),
    { name: "cut.json", content: good.slice(0, 300) },
    fileOf("Stranger", [], "chemistry"),
    {
      name: "lms.zip",
      content: zipSync({
        "1/huge.json": new Uint8Array(33 * 2 ** 20),
        "2/work.txt": strToU8(`\ufeff${good.replaceAll("\n", "\r\n")}`),
        "3/notepad.txt": Buffer.from(`\ufeff${good}`, "utf16le"),
      }),
    },
  ]);
  await expect(
    page.getByRole("region", { name: "Files left out" }).getByRole("listitem"),
  ).toHaveText([
    /^cut.json is damaged/,
    /^Stranger.json is for another course/,
    /^lms.zip\/1\/huge.json is too large/,
    /^lms.zip\/3\/notepad.txt is not UTF-8/,
  ]);
  await expect(page.getByRole("region", { name: "Worth a look" })).toContainText(
    /Did not finish: double\.\s+Loop.json/,
  );
  expect(await marksOf(page, "double")).toEqual({ Loop: "did not finish", Zoë: "1" });
  expect(await marksOf(page, "stock")).toEqual({ Loop: "1", Zoë: "1" });
});

test("Stop leaves answers ungraded, not wrong, and grading can go on", async ({ page }) => {
  const loops = [1, 2, 3, 4].map((n) =>
    fileOf(`Loop ${n}`, [workWith("double", `for (;;) ${n};`)]),
  );
  await chooseFiles(page, "Open hand-ins", [...loops, CLASS[0]]);
  await button(page, "Stop").click();
  expect(await marksOf(page, "Exercises passed")).toMatchObject({
    "Loop 4": "not graded",
    Zoë: "not graded",
  });
  for (const n of [1, 2, 3, 4]) {
    await button(page.getByRole("table"), `Loop ${n}`).click();
    await button(page, "Leave this file out").click();
  }
  await expect(page.getByText("Graded 2 answers from 1 learner.").first()).toBeVisible();
  expect(await marksOf(page, "Exercises passed")).toEqual({ Zoë: "2" });
});

test("copies are merged and namesakes are not, until the instructor says otherwise", async ({
  page,
}) => {
  const [zoe] = CLASS;
  await gradeFiles(page, [
    zoe,
    { ...zoe, name: "Zoë (1).json" },
    fileOf("zoë", [workWith("stock", ONE_TRY)]),
  ]);
  const names = page.locator("tbody th button");
  await expect(names).toHaveCount(2);
  await expect(page.getByText("2 files were merged. Another row has the same name.")).toBeVisible();
  await button(page, "Same person: join the rows").first().click();
  await expect(names).toHaveCount(1);
  await button(page, "Not one person: separate").click();
  await expect(names).toHaveCount(3);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the gradebook is accessible, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
    await gradeFiles(page, [
      ...CLASS,
      fileOf("Zoë", []),
      { name: "essay.txt", content: "An essay." },
    ]);
    await expectAccessible(page);
    await page.setViewportSize({ width: 360, height: 740 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await button(page.getByRole("table"), "=1+1").click();
    await button(page, "Trace").last().click();
    await expect(page.getByRole("tabpanel")).toBeVisible();
    await expectAccessible(page);
  });
}

import { expect, test } from "@playwright/test";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cli, serveCourse, startServer, writeCourse } from "./support/course";
import { expectAccessibleInBothThemes, openLesson, run, sandboxOn, setCode } from "./support/page";

const lesson = (word: string, role = "run") =>
  `# A\n\n${"Text.\n\n".repeat(40)}It is ${word}.\n\n~~~ts ${role}\nimport "#lib/say";\n~~~\n`;

test("dev follows each save in place, and shows the author's slips", async ({ page }) => {
  const folder = writeCourse({ "a.md": lesson("first"), "_lib/say.ts": 'console.log("one");' });
  const server = await startServer("dev", folder);
  await openLesson(page, server.url, "a");
  await setCode(sandboxOn(page), 'import "#lib/say";\nconsole.log("mine");');

  for (const word of ["second", "third"]) {
    // As editors save that write a new file and move it over the old.
    writeCourse({ "a.tmp": lesson(word) }, folder);
    renameSync(join(folder, "a.tmp"), join(folder, "a.md"));
    await expect(page.getByText(`It is ${word}.`)).toBeInViewport();
  }

  writeCourse({ "a.md": lesson("slipped", "rnu") }, folder);
  await expect(page.getByRole("alert")).toContainText('a.md:85: Unknown role "rnu"');
  await expectAccessibleInBothThemes(page);
  writeCourse({ "_lib/say.ts": 'console.log("two");', "a.md": lesson("mended") }, folder);
  await expect(page.getByText("It is mended.")).toBeVisible();
  await expect(page.getByText("Unknown role")).toBeHidden();
  await expect(await run(sandboxOn(page))).toContainText(/two\s*mine/);

  writeCourse({ "new/b.md": "# Added" }, folder);
  await openLesson(page, server.url, "");
  const added = page.getByRole("main").getByRole("link", { name: /Added/ });
  await expect(added).toBeVisible();
  rmSync(join(folder, "new"), { recursive: true });
  await expect(added).toBeHidden();
  await server.close();
});

test("serve sends the course and nothing else", async ({ request }) => {
  const site = await serveCourse({ "a.md": "# A" });
  writeCourse({ "secret.txt": "beside the course" }, join(site.out, ".."));
  const statusOf = async (path: string, options = {}) =>
    (await request.fetch(site.url + path, options)).status();

  for (const path of ["..%2fsecret.txt", ".harness-school.json", "%00", "%zz", "icon.svg/x"]) {
    expect(await statusOf(path), path).toBe(404);
  }
  expect(await statusOf("", { method: "POST" })).toBe(405);
  const headers = { "if-none-match": (await request.get(site.url)).headers().etag };
  expect(await statusOf("?from=mail", { headers })).toBe(304);
  await site.rebuild({ "a.md": "# B" });
  expect(await statusOf("", { headers })).toBe(200);

  const taken = await cli("serve", site.out, "--port", new URL(site.url).port);
  expect(taken).toMatchObject({ code: 1, stderr: expect.stringContaining("is taken") });
  await site.close();
});

test("commands exit 0 on success, 1 when the work fails and 2 on wrong usage", async () => {
  const [good, bad] = [writeCourse({ "a.md": "# A" }), writeCourse({ "a.md": "\n```ts run" })];
  const out = join(good, "out");
  const cases: [number, ...string[]][] = [
    [0, "--help"],
    [0, "check", good],
    [1, "check", join(good, "missing")],
    [1, "build", bad, "--out", out],
    [1, "serve", good],
    [1, "new", good],
    [2],
    [2, "biuld"],
    [2, "build", good],
    [2, "build", good, "--out", ""],
    [2, "build", good, "--out", out, "--scorm", "--single-file"],
    [2, "check", good, "--only", "missing"],
    [2, "dev", good, "--port", "http"],
  ];
  for (const [code, ...args] of cases) expect((await cli(...args)).code, args.join(" ")).toBe(code);

  const { code, stdout } = await cli("check", bad, "--json");
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    ok: false,
    problems: [{ file: join(bad, "a.md"), line: 2 }],
  });
});

import { strFromU8, unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { fence, shortProblems, writeFiles } from "../test-course";
import { buildCourse } from "./build-course";

const SETTINGS = { "course.yaml": "id: x\ntitle: A <b> & $& </title>" };
const answered = fence("ts starter id=a") + fence("ts solution", "THE_ANSWER");

const build = (folder, out, options = {}) =>
  buildCourse(folder, { out, delivery: "folder", solutions: true, ...options });
const contents = (cwd) =>
  Object.fromEntries(
    globSync("**", { cwd, dot: true }).map((name) => [
      name,
      readFileSync(join(cwd, name), "latin1"),
    ]),
  );
const holding = (cwd, text) => Object.values(contents(cwd)).filter((file) => file.includes(text));

test("a rebuild removes its own old files and no others", async () => {
  const folder = writeFiles({ ...SETTINGS, "a.md": answered });
  const out = writeFiles({ CNAME: "MINE", "assets/lessons/notes.json": "MINE" });
  await build(folder, out);
  expect(holding(out, "THE_ANSWER")).toHaveLength(1);
  await build(folder, out, { solutions: false });
  expect(holding(out, "THE_ANSWER")).toHaveLength(0);
  expect(holding(out, "MINE")).toHaveLength(2);
});

test("a failed build leaves the last good one", async () => {
  const folder = writeFiles({ ...SETTINGS, "a.md": "# Good" });
  const out = writeFiles({});
  await build(folder, out);
  const before = contents(out);
  expect(await build(writeFiles({ "a.md": "```ts run" }, folder), out)).toMatchObject({
    written: false,
  });
  expect(contents(out)).toEqual(before);
});

test.each(["folder", "single-file", "scorm"])(
  "a %s build replaces only a build",
  async (delivery) => {
    const folder = writeFiles({ ...SETTINGS, "a.md": "# A" });
    const home = writeFiles({ "index.html": "MINE" });
    const taken = delivery === "folder" ? home : join(home, "index.html");
    await expect(build(folder, taken, { delivery })).rejects.toThrow("no build wrote it");
    expect(contents(home)).toEqual({ "index.html": "MINE" });

    const out = join(home, "new", "out");
    await build(folder, out, { delivery });
    expect(await build(writeFiles({ "a.md": "# B" }, folder), out, { delivery })).toMatchObject({
      written: true,
    });
  },
);

test("a build needs an id", async () => {
  const folder = writeFiles({ "a.md": "# A" });
  const { written, problems } = await build(folder, join(folder, "out"));
  expect(written).toBe(false);
  expect(shortProblems(problems, folder)[0]).toMatch(/^course.yaml:1: The course needs an id/);
});

test("--no-solutions names a solution that a later sandbox gives away", async () => {
  const folder = writeFiles({
    ...SETTINGS,
    "a.md": answered + fence("ts run", 'import "#lib/a";'),
    "_lib/a.ts": "THE_ANSWER\n",
  });
  const { problems } = await build(folder, join(folder, "out"), { solutions: false });
  expect(shortProblems(problems, folder)).toEqual([expect.stringMatching(/^_lib.a.ts:1: .*"a"/)]);
});

test("a SCORM manifest lists every file of its zip, under plain names", async () => {
  const folder = writeFiles({ ...SETTINGS, "日本 é.md": "# A" });
  await build(folder, join(folder, "out.zip"), { delivery: "scorm" });
  const { "imsmanifest.xml": xml, ...files } = unzipSync(readFileSync(join(folder, "out.zip")));
  const manifest = strFromU8(xml);
  const listed = [...manifest.matchAll(/<file href="([\w./-]+)"/g)].map(([, path]) => path);
  expect(listed).toEqual(Object.keys(files));
  expect(manifest).toContain("<title>A &#60;b&#62; &#38; $&#38; &#60;/title&#62;</title>");
});

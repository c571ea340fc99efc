import { expect, test } from "@playwright/test";
import { unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildCourse, cli, startServer, tempFolder } from "./support/course";
import { BUSY_PROGRAM, traceInNode } from "./support/traces";

// Playwright sets FORCE_COLOR, and Node warns of having both.
delete process.env.NO_COLOR;

test("a new course passes check, builds three ways, and is served", async () => {
  const folder = join(tempFolder(), "my-course");
  // Nothing on standard error, so none of Node's warnings either.
  expect(await cli("new", folder)).toMatchObject({ code: 0, stderr: "" });
  expect(await cli("check", folder)).toMatchObject({ code: 0, stderr: "" });

  const file = readFileSync(await buildCourse(folder, ["--single-file"]), "utf8");
  expect(file.includes("first-call")).toBe(true);
  const zip = unzipSync(readFileSync(await buildCourse(folder, ["--scorm"])));
  expect(Object.keys(zip)).toEqual(expect.arrayContaining(["imsmanifest.xml", "index.html"]));

  for (const args of [
    ["serve", await buildCourse(folder)],
    ["dev", folder],
  ]) {
    const server = await startServer(...args);
    expect(await (await fetch(server.url)).text(), args[0]).toContain("<title>My course</title>");
    await server.close();
  }
});

test("run gives the same trace again, and under the Node that OTHER_NODE names", async () => {
  const trace = await traceInNode(BUSY_PROGRAM);
  expect(trace.filter(({ type }) => type === "request")).toHaveLength(26);
  expect(await traceInNode(BUSY_PROGRAM, process.env.OTHER_NODE)).toEqual(trace);
});

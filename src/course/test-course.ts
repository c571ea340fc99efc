// For tests: courses written to a temporary folder.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { Compiler } from "./compile/compiler";
import { formatProblem, type Problem } from "./compile/problem";
import type { Course, Lesson } from "./course";
import { courseAssets } from "./deliver/course-assets";
import { withHiddenFiles } from "./hidden-files";

type Files = Record<string, string | Uint8Array>;

export function writeFiles(files: Files, folder?: string): string {
  if (!folder) {
    const made = (folder = mkdtempSync(join(tmpdir(), "harness school é ")));
    onTestFinished(() => rmSync(made, { recursive: true }));
  }
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Three lines and an empty one, for a body of one line. */
export const fence = (info: string, body = "") => `\`\`\`${info}\n${body}\n\`\`\`\n\n`;

export function shortProblems(problems: Problem[], folder: string): string[] {
  return problems.map((problem) => formatProblem(problem).replaceAll(join(folder, "/"), ""));
}

/** What learners would get of these files, and the problems found in them. */
export function compileFiles(files: Files, solutions = true) {
  const folder = writeFiles({ "course.yaml": "id: test\ntitle: Test", ...files });
  const compiled = new Compiler(folder).compile();
  const made = courseAssets(compiled, { id: "test", delivery: "folder", solutions });
  const assets = Object.fromEntries([...made].map(([name, read]) => [name, read()]));
  const course = JSON.parse(assets["course.json"]!) as Course;
  const lessons = course.lessons.map(({ slug }) =>
    withHiddenFiles(
      JSON.parse(assets[`lessons/${slug}.json`]!) as Lesson,
      JSON.parse(assets[`hidden/${slug}.json`]!),
    ),
  );
  return { compiled, assets, course, lessons, problems: shortProblems(compiled.problems, folder) };
}

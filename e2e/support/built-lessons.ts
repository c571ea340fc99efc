import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import type { SandboxSpec } from "../../src/course/course";
import { withHiddenFiles } from "../../src/course/hidden-files";
import { LESSONS } from "./course";

/** Of the project's own course, in order. */
export const SLUGS = globSync("*/[0-9]*.md", { cwd: LESSONS })
  .sort()
  .map((file) => basename(file, ".md").replace(/^\d+-/, ""));

/** A lesson's sandboxes and quizzes, read from a course that was built into the folder `out`. */
export function widgetsIn(out: string, slug: string) {
  const [lesson, hidden] = ["lessons", "hidden"].map((folder) => {
    const [file] = globSync(`assets/${folder}/${slug}-+([0-9a-f]).json`, { cwd: out });
    return JSON.parse(readFileSync(join(out, file!), "utf8"));
  });
  return withHiddenFiles(lesson, hidden).widgets;
}

export const sandboxesIn = (out: string, slug: string): SandboxSpec[] =>
  widgetsIn(out, slug).filter((widget) => widget.kind !== "quiz");

export const exercisesIn = (out: string, slug: string) =>
  sandboxesIn(out, slug).filter(({ kind }) => kind === "exercise");

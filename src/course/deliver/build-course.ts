import { join } from "node:path";
import { Compiler, type CompileOptions } from "../compile/compiler";
import { tidyProblems, type Problem } from "../compile/problem";
import { createHighlight } from "../compile/prose/highlight";
import { SETTINGS_FILE } from "../compile/settings";
import { courseAssets, findExposedSolutions, type Edition } from "./course-assets";
import { buildScorm } from "./scorm";
import { buildSingleFile } from "./single-file";
import { buildSite, withServiceWorker } from "./site";
import { writeFolder, writeSingleFile } from "./write";

export interface BuildOptions extends Omit<Edition, "id">, Pick<CompileOptions, "onProgress"> {
  out: string;
}

export interface BuildResult {
  /** False where a problem stopped the build. Then `out` is as it was. */
  written: boolean;
  lessons: number;
  problems: Problem[];
}

export async function buildCourse(folder: string, options: BuildOptions): Promise<BuildResult> {
  const { out, delivery, solutions, onProgress } = options;
  const course = new Compiler(folder, await createHighlight()).compile({ onProgress });
  const { settings } = course;
  const problems = tidyProblems([
    ...course.problems,
    ...(solutions ? [] : findExposedSolutions(course)),
  ]);
  const result = { written: false, lessons: course.lessons.length, problems };

  const file = join(folder, SETTINGS_FILE);
  if (!settings.id && !problems.some((problem) => problem.file === file)) {
    const message = `The course needs an id, which learners' work is saved under. Write "id: some-name" in this file, and never change it.`;
    problems.push({ file, line: 1, message });
  }
  if (!settings.id || problems.some(({ minor }) => !minor)) return result;

  const assets = courseAssets(course, { id: settings.id, delivery, solutions });
  if (delivery === "single-file") {
    writeSingleFile(out, buildSingleFile(settings, assets));
  } else {
    const site = buildSite(settings, assets);
    if (delivery === "scorm") writeSingleFile(out, buildScorm(site, settings.id, settings.title));
    else writeFolder(out, withServiceWorker(site));
  }
  return { ...result, written: true };
}

import { Option, type Command } from "commander";

import { count, showProgress } from "./terminal";

interface Options {
  out: string;
  singleFile?: boolean;
  scorm?: boolean;
  solutions: boolean;
}

export function addBuildCommand(program: Command): void {
  program
    .command("build")
    .description("make a static folder, one HTML file or a SCORM zip")
    .argument("[dir]", "the course's folder", "lessons")
    .requiredOption("--out <path>", "the folder or file to write")
    .addOption(
      new Option("--single-file", "one HTML file that opens from a disk").conflicts("scorm"),
    )
    .option("--scorm", "a SCORM 1.2 zip")
    .option("--no-solutions", "leave the solutions out")
    .action(build);
}

async function build(
  folder: string,
  { out, singleFile, scorm, solutions }: Options,
  command: Command,
) {
  if (out === "") command.error("--out needs a path.");
  const { buildCourse } = await import("../course/deliver/build-course");
  const { formatProblem } = await import("../course/compile/problem");
  const progress = showProgress("Compiling lesson");
  const { written, lessons, problems } = await buildCourse(folder, {
    out,
    solutions,
    delivery: singleFile ? "single-file" : scorm ? "scorm" : "folder",

    onProgress: progress.update,
  }).finally(progress.clear);

  for (const problem of problems) console.error(formatProblem(problem));
  const found = count(problems.length, "problem");
  if (!written) throw new Error(`${found}. Nothing was written.`);
  console.log(
    `Built ${count(lessons, "lesson")} into ${out}${problems[0] ? `, with ${found}` : ""}.`,
  );
}

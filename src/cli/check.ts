import type { Command } from "commander";
import { count, showProgress } from "./terminal";

interface Options {
  only?: string;
  json?: boolean;
}

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description("prove that a course's examples, exercises and links work")
    .argument("[dir]", "the course's folder", "lessons")
    .option("--only <slug-or-id>", "one lesson, or one exercise")
    .option("--json", "print the result as JSON")
    .action(check);
}

async function check(folder: string, { only, json }: Options, command: Command) {
  const { proveCourse, UnknownSelection } = await import("../course/prove/prove-course");
  const { formatProblem } = await import("../course/compile/problem");
  const progress = showProgress("Proving");
  const { problems, ...counts } = await proveCourse(folder, { only, onProgress: progress.update })
    .finally(progress.clear)
    .catch((error: unknown) => {
      if (error instanceof UnknownSelection) command.error(error.message);
      throw error;
    });

  const ok = problems.length === 0;
  process.exitCode = ok ? 0 : 1;
  if (json) {
    const listed = problems.map(({ file, line, message }) => ({ file, line, message }));
    return console.log(JSON.stringify({ ok, ...counts, problems: listed }, null, 2));
  }
  for (const problem of problems) console.log(`${formatProblem(problem)}\n`);
  console.log(
    `Checked ${count(counts.lessons, "lesson")}, ${count(counts.examples, "example")} and ${count(counts.exercises, "exercise")}: ${ok ? "all is well" : count(problems.length, "problem")}.`,
  );
}

import type { Command } from "commander";

export function addNewCommand(program: Command): void {
  program
    .command("new")
    .description("write a small course to start from")
    .argument("<dir>", "a new or empty folder")
    .action(create);
}

async function create(folder: string) {
  const { scaffoldCourse } = await import("../course/scaffold");
  scaffoldCourse(folder);
  const dir = /^[\p{L}\p{N}_./:-]+$/u.test(folder) ? folder : `"${folder}"`;
  console.log(`Wrote a course into ${folder}. Next:

  harness-school dev ${dir} --open
  harness-school check ${dir}
  harness-school build ${dir} --out course.html --single-file`);
}

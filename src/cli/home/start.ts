// The runner of a take-home project: `npm start` and `npm run live` both begin here.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type HomeSandbox, INPUT_FILE, SANDBOX_FILE, SCRATCH } from "../../course/home-project";
import { MAIN } from "../../runtime/program";
import { newCommandLine, runCommandLine } from "../command-line";
import { programOnDisk } from "../program-on-disk";
import { addRunOptions, type RunFlags } from "../run";
import { runInTerminal } from "../run-in-terminal";
import { Scratch } from "./scratch";

const inProject = (name: string) => join(import.meta.dirname, "..", name);
const read = (name: string) => new TextDecoder().decode(readFileSync(inProject(name)));

function typedLines(): string[] {
  const lines = existsSync(inProject(INPUT_FILE)) ? read(INPUT_FILE).split(/\r?\n/) : [];
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

async function start(flags: RunFlags): Promise<void> {
  const { setup, models } = JSON.parse(read(SANDBOX_FILE)) as HomeSandbox;
  const { program, report } = programOnDisk({
    entry: inProject(MAIN),
    // Deleting a setup file is the way to do without it.
    setup: setup.map(inProject).filter(existsSync),
  });
  const scratch = new Scratch(inProject(SCRATCH));
  const atHome = { ...program, models, input: typedLines(), disk: scratch.load() };
  const exitCode = await runInTerminal({ program: atHome, report }, flags, (changes) =>
    scratch.save(changes),
  );
  for (const line of scratch.report()) console.error(line);
  process.exitCode = exitCode || (scratch.savedAll ? 0 : 1);
}

await runCommandLine(
  addRunOptions(newCommandLine("npm start --"))
    .description(`Runs ${MAIN} in the simulator, with ${SCRATCH}/ as its working directory.`)
    .action(start),
);

import { type Command, InvalidArgumentError } from "commander";

export interface RunFlags {
  setup?: string;
  seed?: number;
  trace?: string;
}

function parseSeed(text: string): number {
  if (/^-?\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("A seed is a whole number.");
}

export function addRunCommand(program: Command): void {
  program
    .command("run")
    .description("run a program in the simulator")
    .argument("<FILE.ts>", "the program; standard input is its input")
    .option("--setup <FILE.ts>", "arrange the world first")
    .option("--seed <N>", "the seed of all chance in the run (default: 1)", parseSeed)
    .option("--trace <OUT.json>", "write the run's events to a file")
    .action(async (file: string, flags: RunFlags) => {
      const { runInTerminal } = await import("./run-in-terminal");
      process.exitCode = await runInTerminal(file, flags);
    });
}

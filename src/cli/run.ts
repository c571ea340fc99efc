import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_CAPS } from "../sandbox/live/budget";

export interface RunFlags {
  setup?: string;
  seed?: number;
  trace?: string;
  live?: boolean;
  maxRequests?: number;
  maxTokens?: number;
}

function parseSeed(text: string): number {
  if (/^-?\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("A seed is a whole number.");
}

export function parseCap(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("A cap is a whole number, 1 or more.");
}

/** The options of `run` that a take-home project's runner has too. */
export function addRunOptions(command: Command): Command {
  return command
    .option("--seed <N>", "the seed of all chance in the run (default: 1)", parseSeed)
    .option("--trace <OUT.json>", "write the run's events to a file")
    .option("--live", "send model calls to the real API, with ANTHROPIC_API_KEY or OPENAI_API_KEY")
    .option(
      "--max-requests <N>",
      `a live run's cap on requests (default: ${DEFAULT_CAPS.requests})`,
      parseCap,
    )
    .option(
      "--max-tokens <N>",
      `a live run's cap on tokens, in and out (default: ${DEFAULT_CAPS.tokens})`,
      parseCap,
    )
    .hook("preAction", () => {
      const { live, maxRequests, maxTokens } = command.opts<RunFlags>();
      if (!live && (maxRequests || maxTokens)) {
        command.error("error: --max-requests and --max-tokens cap a live run. Add --live.");
      }
    });
}

export function addRunCommand(program: Command): void {
  const command = program
    .command("run")
    .description("run a program in the simulator")
    .argument("<FILE.ts>", "the program; standard input is its input")
    .option("--setup <FILE.ts>", "arrange the world first");
  addRunOptions(command).action(async (entry: string, flags: RunFlags) => {
    const { programOnDisk } = await import("./program-on-disk");
    const { runInTerminal } = await import("./run-in-terminal");
    process.exitCode = await runInTerminal(programOnDisk({ entry, setup: flags.setup }), flags);
  });
}

import { Command, CommanderError } from "commander";

const FAILED = 1;
const WRONG_USAGE = 2;

export function newCommandLine(name: string): Command {
  return new Command(name).showHelpAfterError("Add --help to see how to use it.").exitOverride();
}

/** Does what the process's arguments ask, and turns an error into a message and an exit code. */
export async function runCommandLine(program: Command): Promise<void> {
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
    } else {
      console.error(error instanceof Error ? error.message : error);
      process.exitCode = FAILED;
    }
  }
}

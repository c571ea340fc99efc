#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { addApiCommand } from "./api";
import { addBuildCommand } from "./build";
import { addCheckCommand } from "./check";
import { addDevCommand } from "./dev";
import { addNewCommand } from "./new";
import { addServeCommand } from "./serve";
import { addRunCommand } from "./run";

const FAILED = 1;
const WRONG_USAGE = 2;

const program = new Command("harness-school")
  .description("Write, prove and deliver interactive courses on agent harnesses.")
  .version(version)
  .showHelpAfterError("Add --help to see how to use it.")
  .exitOverride();

// Each command imports its heavy parts inside its action, so that every command starts fast.
addNewCommand(program);
addDevCommand(program);
addCheckCommand(program);
addBuildCommand(program);
addServeCommand(program);
addRunCommand(program);
addApiCommand(program);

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

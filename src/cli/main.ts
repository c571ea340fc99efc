#!/usr/bin/env node
import { version } from "../../package.json";
import { addApiCommand } from "./api";
import { addBuildCommand } from "./build";
import { addCheckCommand } from "./check";
import { newCommandLine, runCommandLine } from "./command-line";
import { addDevCommand } from "./dev";
import { addNewCommand } from "./new";
import { addServeCommand } from "./serve";
import { addRunCommand } from "./run";

const program = newCommandLine("harness-school")
  .description("Write, prove and deliver interactive courses on agent harnesses.")
  .version(version);

// Each command imports its heavy parts inside its action, so that every command starts fast.
addNewCommand(program);
addDevCommand(program);
addCheckCommand(program);
addBuildCommand(program);
addServeCommand(program);
addRunCommand(program);
addApiCommand(program);

await runCommandLine(program);

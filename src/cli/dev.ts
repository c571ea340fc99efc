import type { Command } from "commander";
import { listen, LOOPBACK, parsePort } from "./listen";
import { showProgress } from "./terminal";

/** Not the port of `serve`, so that an author's tries stay apart from a class's work. */
const USUAL_PORT = 4700;

interface Options {
  host: string;
  port?: number;
  open?: boolean;
}

export function addDevCommand(program: Command): void {
  program
    .command("dev")
    .description("serve a course while you write it")
    .argument("[dir]", "the course's folder", "lessons")
    .option("--port <n>", `the port (default: ${USUAL_PORT}, or the next free one)`, parsePort)
    .option("--host <host>", "0.0.0.0 lets the whole network in", LOOPBACK)
    .option("--open", "open the course in a browser")
    .action(dev);
}

async function dev(folder: string, options: Options) {
  const { addressesOf } = await import("./server/addresses");
  const { createDevServer } = await import("./server/dev-server");
  const progress = showProgress("Compiling lesson");
  const server = await createDevServer(folder, progress.update).finally(progress.clear);

  const addresses = addressesOf(options.host, await listen(server, options, USUAL_PORT));
  console.log(`Serving ${folder} at ${addresses.join(" and ")}`);
  console.log("The page follows each save. Press Ctrl-C to stop.");
  if (!options.open) return;
  const { default: open } = await import("open");
  const apologise = () => console.error("No browser could be opened. Open the address yourself.");
  await open(addresses[0]!).then((browser) => browser.on("error", apologise), apologise);
}

import type { Command } from "commander";
import { listen, LOOPBACK, parsePort } from "./listen";

const USUAL_PORT = 8080;

interface Options {
  host: string;
  port?: number;
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("serve a built course")
    .argument("<path>", "a built folder or HTML file")
    .option("--port <n>", `the port (default: ${USUAL_PORT}, or the next free one)`, parsePort)
    .option("--host <host>", "0.0.0.0 lets the whole network in", LOOPBACK)
    .action(serve);
}

async function serve(path: string, options: Options) {
  const { createServer } = await import("node:http");
  const { addressesOf } = await import("./server/addresses");
  const { builtCourse } = await import("./server/built-course");
  const { sendFiles } = await import("./server/send-files");

  const server = createServer(sendFiles(builtCourse(path)));
  const port = await listen(server, options, USUAL_PORT);
  console.log(`Serving ${path} at ${addressesOf(options.host, port).join(" and ")}`);
  if (options.port === undefined && port !== USUAL_PORT) {
    console.log(`Port ${USUAL_PORT} is taken. Work that was saved there does not show on ${port}.`);
  }
  if (options.host === LOOPBACK) console.log("For other machines, add --host 0.0.0.0.");
}

import type { Command } from "commander";
import { KEEP_ALIVE_MS, listen, LOOPBACK, parsePort } from "./listen";
import { addRelayOptions, type RelayFlags } from "./relay/options";

const USUAL_PORT = 8080;

interface Options extends Partial<RelayFlags> {
  host: string;
  port?: number;
}

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("serve a built course")
    .argument("<path>", "a built folder or HTML file")
    .option("--port <n>", `the port (default: ${USUAL_PORT}, or the next free one)`, parsePort)
    .option("--host <host>", "0.0.0.0 lets the whole network in", LOOPBACK);
  addRelayOptions(command).action(serve);
}

async function serve(path: string, options: Options) {
  const { createServer } = await import("node:http");
  const { addressesOf } = await import("./server/addresses");
  const { builtCourse } = await import("./server/built-course");
  const { sendFiles } = await import("./server/send-files");

  const files = sendFiles(builtCourse(path));
  const lent =
    options.relay &&
    (await import("./relay/open-relay")).openRelay(options as RelayFlags, process.env);
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS },
    lent?.relay.before(files) ?? files,
  );
  const port = await listen(server, options, USUAL_PORT);
  const addresses = addressesOf(options.host, port);
  console.log(`Serving ${path} at ${addresses.join(" and ")}`);
  if (options.port === undefined && port !== USUAL_PORT) {
    console.log(`Port ${USUAL_PORT} is taken. Work that was saved there does not show on ${port}.`);
  }
  if (options.host === LOOPBACK) console.log("For other machines, add --host 0.0.0.0.");
  if (lent) console.log(lent.describe(addresses.at(-1)!));
}

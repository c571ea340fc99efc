import { type Command, InvalidArgumentError } from "commander";
import { PRACTICE_KEY } from "../trace/events";
import { listen, LOOPBACK, parsePort } from "./listen";

const USUAL_PORT = 4000;

interface Options {
  host: string;
  port?: number;
  setup?: string;
  key: string;
}

export function parseKey(text: string): string {
  if (/^[!-~]+$/.test(text)) return text;
  throw new InvalidArgumentError("A key travels in a header: use ASCII, with no spaces.");
}

export function addApiCommand(program: Command): void {
  program
    .command("api")
    .description("serve the simulated model APIs over HTTP, for programs in any language")
    .option("--port <n>", `the port (default: ${USUAL_PORT}, or the next free one)`, parsePort)
    .option("--host <host>", "0.0.0.0 lets the whole network in", LOOPBACK)
    .option("--setup <FILE.ts>", "arrange faults, limits, routes and scripted replies first")
    .option("--key <KEY>", "the one key to accept", parseKey, PRACTICE_KEY)
    .action(api);
}

async function api(options: Options) {
  const { createApiServer } = await import("./api-server/api-server");
  const { addressesOf } = await import("./server/addresses");
  const { defaultModels } = await import("../sim/catalog/catalog");

  const setup = options.setup && (await import("./api-server/setup")).setupIn(options.setup);
  const { server, network, apis } = createApiServer({
    key: options.key,
    onError: (error) => console.error(setup ? setup.describe(error) : error),
  });
  if (setup) await setup.run({ network, apis });

  const addresses = addressesOf(options.host, await listen(server, options, USUAL_PORT));
  const base = addresses.at(-1)!.slice(0, -1);
  // A key that the user chose may be a real one, so it is not printed.
  const key = options.key === PRACTICE_KEY ? PRACTICE_KEY : "<your --key>";
  console.log(`The simulated APIs are at ${addresses.join(" and ")}

  ANTHROPIC_BASE_URL=${base} ANTHROPIC_API_KEY=${key}
  OPENAI_BASE_URL=${base}/v1 OPENAI_API_KEY=${key}

Try the models ${defaultModels.anthropic} and ${defaultModels.openai}; GET /v1/models lists them all.`);
}

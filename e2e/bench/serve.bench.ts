import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { buildCourse, startServer, startServerWith } from "../support/course";
import { PRACTICE_KEY } from "../../src/trace/events";
import { madeUpCourse } from "./made-up-course";
import { compare, timed } from "./measure";
import { modelRequest } from "./model-requests";
import { startBareServer } from "./peers";
import type { Row } from "./table";
import { ratesOf, requestFile } from "./wrk";

const BARE = "node:http with no logic";
const CLASS_CODE = "a-class-code-for-the-benchmark";

async function untilFirstReply(start: () => ReturnType<typeof startServer>): Promise<number> {
  let close = async () => {};
  const ms = await timed(async () => {
    const server = await start();
    close = server.close;
    await (await fetch(server.url)).arrayBuffer();
  });
  await close();
  return ms;
}

async function* files(site: string): AsyncIterable<Row> {
  const start = await compare(5, {
    ours: () => untilFirstReply(() => startServer("serve", site)),
    baseline: () => untilFirstReply(() => startBareServer(1000)),
  });
  yield { what: "`serve`, start to first page", against: BARE, unit: "ms", ...start };

  const sizeOf = (path: string) => statSync(join(site, path)).size;
  const paths = readdirSync(site, { recursive: true, encoding: "utf8" });
  const largest = paths.reduce((a, b) => (sizeOf(a) > sizeOf(b) ? a : b));
  const lesson = paths.find((path) => path.includes("lesson-1-"))!;
  const served = { "a lesson": lesson, "the largest file": largest };
  for (const [name, path] of Object.entries(served)) {
    const file = requestFile([{ path: `/${path}` }]);
    const [ours, bare] = [await startServer("serve", site), await startBareServer(sizeOf(path))];
    const rates = await ratesOf({ ours: [ours, file], baseline: [bare, file] }, { seconds: 1 });
    await Promise.all([ours.close(), bare.close()]);
    const what = `\`serve\`, ${name} (${Math.round(sizeOf(path) / 1000).toLocaleString("en")} kB)`;
    yield { what, against: BARE, unit: "/s", ...rates };
  }
}

/** The relay's provider is our own `api`, and it is given no other variable. */
async function* relay(site: string): AsyncIterable<Row> {
  const api = await startServer("api");
  const env = { ANTHROPIC_BASE_URL: api.url, ANTHROPIC_API_KEY: PRACTICE_KEY };
  const flags = `--relay anthropic --class-code ${CLASS_CODE} --model claude-sonnet-4-6 --rate 1000000 --token-budget 1000000000`;
  const lender = await startServerWith({ env }, "serve", site, ...flags.split(" "));

  for (const [name, turns] of [["a small call", 0] as const, ["a 200-turn call", 200] as const]) {
    const call = (base: string, key: string) => () => {
      const { path, headers, body } = modelRequest({ api: "messages", turns, key });
      return timed(async () => {
        const response = await fetch(base + path.slice(1), { method: "POST", headers, body });
        const text = await response.text();
        if (!response.ok) throw new Error(text);
      });
    };
    const figures = await compare(300, {
      ours: call(`${lender.url}relay/`, CLASS_CODE),
      baseline: call(api.url, PRACTICE_KEY),
    });
    yield { what: `The relay, ${name} to \`api\``, against: "direct", unit: "ms", ...figures };
  }
  await Promise.all([lender.close(), api.close()]);
}

export default async function* (): AsyncIterable<Row> {
  const site = await buildCourse(madeUpCourse(24));
  yield* files(site);
  yield* relay(site);
}

import { join } from "node:path";
import { startServer, writeCourse } from "../support/course";
import { times } from "./made-up";
import { modelRequest } from "./model-requests";
import { startAimock, startBareServer } from "./peers";
import type { Row } from "./table";
import { ratesOf, requestFile } from "./wrk";

const LOADS = [
  { name: "small requests", count: 50_000, shape: {}, better: 2, ceiling: true },
  { name: "streams", count: 50_000, shape: { stream: true }, better: 1 },
  { name: "200-turn histories", count: 500, shape: { turns: 200 }, better: 1 },
];

/** What aimock is asked to do: the same reply to everything. Requests are still validated. */
const FIXED_REPLY = `
  import { sim } from "harness-school";
  const turn = () => (sim.model.reply(turn), "This is a fixed reply, about as long as a short answer would be.");
  sim.model.reply(turn);`;

export default async function* (): AsyncIterable<Row> {
  const setup = join(writeCourse({ "setup.ts": FIXED_REPLY }), "setup.ts");
  for (const { name, count, shape, better, ceiling } of LOADS) {
    const file = requestFile(times(count, () => modelRequest(shape)));
    const servers = await Promise.all([
      startServer("api"),
      startServer("api", "--setup", setup),
      startAimock(),
      startBareServer(900),
    ]);
    const { model, scripted, aimock, bare } = await ratesOf({
      model: [servers[0], file],
      scripted: [servers[1], file],
      aimock: [servers[2], file],
      ...(ceiling && { bare: [servers[3], file] }),
    });
    for (const server of servers) await server.close();

    const what = `\`api\`, ${name}`;
    const row = { what, unit: "/s", ours: model, against: "aimock", baseline: aimock } as const;
    yield { ...row, target: { better } };
    yield { ...row, what: `${what}, a fixed reply as aimock gives`, ours: scripted };
    if (ceiling) yield { ...row, against: "node:http with no logic", baseline: bare };
  }
}

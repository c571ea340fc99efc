import { startServer } from "../support/course";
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

export default async function* (): AsyncIterable<Row> {
  for (const { name, count, shape, better, ceiling } of LOADS) {
    const file = requestFile(times(count, () => modelRequest(shape)));
    const servers = await Promise.all([startServer("api"), startAimock(), startBareServer(500)]);
    const { ours, aimock, bare } = await ratesOf({
      ours: [servers[0], file],
      aimock: [servers[1], file],
      ...(ceiling && { bare: [servers[2], file] }),
    });
    for (const server of servers) await server.close();

    const row = { what: `\`api\`, ${name}`, unit: "/s", ours } as const;
    yield { ...row, against: "aimock", baseline: aimock, target: { better } };
    if (ceiling) yield { ...row, against: "node:http with no logic", baseline: bare };
  }
}

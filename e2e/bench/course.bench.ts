import { join } from "node:path";
import { LESSONS, tempFolder } from "../support/course";
import { command, costsOf } from "./command";
import { madeUpCourse } from "./made-up-course";
import type { Row } from "./table";

const COMMANDS = [
  { name: "build", rounds: 3, flags: () => ["--out", join(tempFolder(), "site")] },
  { name: "check", rounds: 1, flags: () => [] },
];

export default async function* (): AsyncIterable<Row> {
  const [small, large] = [madeUpCourse(24), madeUpCourse(240)];
  for (const { name, rounds, flags } of COMMANDS) {
    const on = (folder: string) => () => command(name, folder, ...flags());
    const { time, memory } = await costsOf(rounds, { ours: on(large), baseline: on(small) });
    const row = { against: "24 lessons", target: { atMost: 11 } };
    yield { ...row, what: `\`${name}\`, 240 lessons`, ...time };
    yield { ...row, what: `\`${name}\`, 240 lessons, peak memory`, ...memory };

    const { ms } = await on(LESSONS)();
    const what = `\`${name}\`, this course`;
    yield { ...time, what, ours: ms, against: "24 generated lessons" };
  }
}

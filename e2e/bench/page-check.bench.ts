import { execFile } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { build } from "rolldown";
import type { SandboxSpec } from "../../src/course/course";
import { exercisesIn } from "../support/built-lessons";
import { LESSONS, serveCourse, writeCourse } from "../support/course";
import { button, expectPassed, openLesson, sandboxOn, setCode } from "../support/page";
import { compare, timed } from "./measure";
import {
  editorReady,
  freshPage,
  launch,
  REACH_MS,
  REST_MS,
  SETTLED,
  timeClick,
} from "./page/browser";
import type { Row } from "./table";

const ID = "core-loop";

/** The simulator is a bundled package there, so that Vitest has only the exercise to transform. */
async function vitestProject({ program, solution = "" }: SandboxSpec): Promise<string> {
  const test = { include: program.checks, alias: { "node:timers/promises": "harness-school" } };
  const folder = writeCourse({
    ...program.files,
    "main.ts": solution,
    "package.json": JSON.stringify({ type: "module", imports: { "#lib/*": "./_lib/*.ts" } }),
    "vitest.config.js": `export default ${JSON.stringify({ test })};`,
    "node_modules/harness-school/package.json": '{ "type": "module", "main": "index.js" }',
  });
  symlinkSync(resolve("node_modules/vitest"), join(folder, "node_modules/vitest"), "junction");
  await build({
    input: "e2e/bench/page/vitest-school.ts",
    platform: "node",
    external: ["vitest"],
    output: { file: join(folder, "node_modules/harness-school/index.js") },
  });
  return folder;
}

export default async function* (): AsyncIterable<Row> {
  const [site, browser] = await Promise.all([serveCourse(LESSONS), launch()]);
  const exercise = exercisesIn(site.out, ID).find(({ id }) => id === ID)!;
  const cwd = await vitestProject(exercise);
  const page = await freshPage(browser);
  await openLesson(page, site.url, ID);
  const sandbox = sandboxOn(page, ID);
  await editorReady(sandbox);

  const times = await compare(7, {
    async ours(round) {
      await setCode(sandbox, `${exercise.solution}\nexport const attempt = ${round};`);
      await page.waitForTimeout(REACH_MS);
      const shown = `${SETTLED}[data-sandbox="${ID}"]`;
      const ms = await timeClick(button(sandbox, "Check"), { shown, text: "All 10 checks passed" });
      await expectPassed(sandbox);
      await page.waitForTimeout(REST_MS);
      return ms;
    },
    baseline: () =>
      timed(async () => {
        const vitest = ["node_modules/vitest/vitest.mjs", "run", "--no-color"];
        const { stdout } = await promisify(execFile)(process.execPath, vitest, { cwd });
        if (!stdout.includes("10 passed")) throw new Error(stdout);
      }),
  });
  const what = `Check: ten checks on the \`${ID}\` exercise`;
  yield { what, against: "`vitest run`", unit: "ms", ...times, target: { better: 10 } };
  await Promise.all([browser.close(), site.close()]);
}

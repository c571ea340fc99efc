import { join } from "node:path";
import { LESSONS, serveCourse } from "../support/course";
import { BUDGET_KB, downloadsOf, gzippedKb, heaviestTo } from "../support/downloads";
import { button } from "../support/page";
import { freshPage, launch, timeClick } from "./page/browser";
import { serveMonaco } from "./page/monaco-playground";
import type { Row } from "./table";

export default async function* (): AsyncIterable<Row> {
  const [site, monaco, browser] = await Promise.all([
    serveCourse(LESSONS),
    serveMonaco('console.log("ran");'),
    launch(),
  ]);
  const peer = await freshPage(browser);
  const paths = new Set<string>();
  peer.on("request", (request) => paths.add(request.url()));
  await peer.goto(monaco.url);
  await timeClick(button(peer, "Run"), { shown: "#output", text: "ran" });
  const baseline = [...paths]
    .filter((url) => url.startsWith(`${monaco.url}vs/`))
    .reduce((sum, url) => sum + gzippedKb(join(monaco.folder, url.slice(monaco.url.length))), 0);
  const same = { against: "Monaco with its TypeScript worker", unit: "kB", baseline } as const;

  for (const step of ["read", "run"] as const) {
    const slug = heaviestTo(step, site.out);
    const kb = await downloadsOf(await freshPage(browser), site, slug);
    const what = `Gzipped bytes before the heaviest lesson (\`${slug}\`) can be ${step}`;
    yield { what, ...same, ours: kb[step], target: { budget: BUDGET_KB[step] } };
    if (step === "read") continue;
    yield {
      what: "The same, with the libraries that it imports",
      ...same,
      ours: kb.run + kb.libraries,
    };
  }
  await Promise.all([browser.close(), site.close(), monaco.close()]);
}

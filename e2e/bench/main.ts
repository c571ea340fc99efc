// Prints the table of docs/performance.md. With names as arguments, runs only those benchmarks.
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg, totalmem, type } from "node:os";
import { formatRow, HEAD, type Benchmark } from "./table";

const SUFFIX = ".bench.ts";
const PEERS = [
  "@copilotkit/aimock",
  "@sinonjs/fake-timers",
  "monaco-editor",
  "vitest",
  "@playwright/test",
];

function versionOf(name: string): string {
  const manifest = new URL(`../../node_modules/${name}/package.json`, import.meta.url);
  return `${name} ${JSON.parse(readFileSync(manifest, "utf8")).version}`;
}

const known = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !known.includes(name));
if (unknown) {
  console.error(`No benchmark is called "${unknown}". There are: ${known.join(", ")}.`);
  process.exit(2);
}

const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory} GB, ${type()}, load ${loadavg()[0]} at the start.
Node ${process.versions.node}, ${PEERS.map(versionOf).join(", ")}.

${HEAD}`);

for (const name of wanted.length > 0 ? wanted : known) {
  try {
    const { default: rows } = (await import(`./${name}${SUFFIX}`)) as { default: Benchmark };
    for await (const row of rows()) console.log(formatRow(row));
  } catch (error) {
    // A missed target is a figure. A benchmark that cannot run is a failure.
    console.error(`The benchmark "${name}" could not run:`, error);
    process.exitCode = 1;
  }
}
// One that broke may have left a server running, which the exit handlers stop.
process.exit();

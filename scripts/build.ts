// Builds `dist`. With step names as arguments, builds only those.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import type { Step } from "./step";

const STAMPS = "dist/.stamps";
const wanted = process.argv.slice(2);

function fingerprint(globs: string[]): string {
  const hash = createHash("sha1");
  for (const file of globSync(globs, { ignore: ["**/*.test.ts"] }).sort()) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

mkdirSync(STAMPS, { recursive: true });
for (const script of globSync("scripts/steps/*.ts").sort()) {
  const { default: step } = (await import(`../${script}`)) as { default: Step };
  if (wanted.length > 0 && !wanted.includes(step.name)) continue;

  const stamp = `${STAMPS}/${step.name}`;
  const current = fingerprint([...step.inputs, script, "scripts/step.ts", "package-lock.json"]);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) continue;

  // Standard output stays clean: `npm pack` prints the tarball's name there.
  console.error(`Building ${step.name}`);
  rmSync(stamp, { force: true });
  await step.run();
  writeFileSync(stamp, current);
}

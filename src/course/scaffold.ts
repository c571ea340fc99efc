import { slug } from "github-slugger";
import { randomBytes } from "node:crypto";
import { cpSync, existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { stringify } from "yaml";
import { titleFromName } from "./compile/outline";
import { SETTINGS_FILE } from "./compile/settings";
import { distPath } from "./dist";

/** What `git init`, `npm install` or a file manager leaves in a folder that is otherwise empty. */
const HARMLESS = /^\.|^(node_modules|package(-lock)?\.json|desktop\.ini|Thumbs\.db)$/;

/** Writes the package's template course into a folder that holds no work. */
export function scaffoldCourse(folder: string): void {
  const inUse =
    existsSync(folder) &&
    (!statSync(folder).isDirectory() || !readdirSync(folder).every((name) => HARMLESS.test(name)));
  if (inUse) throw new Error(`${folder} is not an empty folder. Name a new or empty one.`);

  const name = basename(resolve(folder));
  // Two courses on one host must not share saved work, even if both are called "course".
  const id = `${slug(name) || "course"}-${randomBytes(3).toString("hex")}`;
  cpSync(distPath("..", "template"), folder, { recursive: true });
  writeFileSync(
    join(folder, SETTINGS_FILE),
    `# Learners' work is saved under the id. Do not change it once they have begun.
${stringify({ id, title: titleFromName(name), lang: "en" })}`,
  );
}

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import type { Step } from "../step";

const SOURCES = ["src/**/*.{ts,svelte}", "!**/*.test.ts", "!**/test-*", "!**/testing/**"];
const IMPORTED_PACKAGE = /(?:from |import\(?) ?"((?:@[\w.-]+\/)?[\w][\w.-]*)[/"]/g;
/** Shipped without being named in any import. */
const ALSO_SHIPPED = ["readable-stream", "typescript", "@types/node"];

interface Locked {
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
}

/** The folders of the packages that the source imports, and of all that they depend on. */
function shippedFolders(locked: Record<string, Locked>): Set<string> {
  const imported = globSync(SOURCES).flatMap((file) =>
    Array.from(readFileSync(file, "utf8").matchAll(IMPORTED_PACKAGE), ([, name]) => name),
  );
  const top = [...imported, ...ALSO_SHIPPED].map((name) => `node_modules/${name}`);
  const folders = new Set(top.filter((folder) => folder in locked));
  for (const folder of folders) {
    for (const name of Object.keys(locked[folder]!.dependencies ?? {})) {
      const found = [`${folder}/node_modules/${name}`, `node_modules/${name}`].find(
        (f) => f in locked,
      );
      if (found) folders.add(found);
    }
  }
  return folders;
}

// Bundling drops the libraries' notices, and their licences ask that every copy carry them.
export default {
  name: "licenses",
  inputs: ["LICENSE", ...SOURCES],
  async run() {
    const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8")) as {
      packages: Record<string, Locked>;
    };
    const holders = new Map([[readFileSync("LICENSE", "utf8"), ["harness-school"]]]);
    for (const folder of [...shippedFolders(packages)].sort()) {
      const { version, license } = packages[folder]!;
      const files = globSync(`${folder}/{licen[cs]e,notice}*`, {
        caseSensitiveMatch: false,
        expandDirectories: false,
      });
      const text = files.map((file) => readFileSync(file, "utf8")).join("\n") || `${license}\n`;
      const name = `${folder.split("node_modules/").at(-1)} ${version}`;
      holders.set(text, [...(holders.get(text) ?? []), name]);
    }
    const sections = [...holders].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}`);
    mkdirSync("dist/assets", { recursive: true });
    writeFileSync("dist/assets/licenses.txt", sections.join("\n"));
  },
} satisfies Step;

import {
  type HomeSandbox,
  INPUT_FILE,
  type Kit,
  KIT_ASSET,
  RUNNER_ENTRY,
  SANDBOX_FILE,
  SCRATCH,
} from "../../course/home-project";
import { COMPILER_OPTIONS } from "../../course/type-library";
import { importedFile, specifiersIn } from "../../runtime/modules/imported-file";
import { LIB_FOLDER, MAIN, type Program } from "../../runtime/program";
import { readmeFor } from "./readme";

export interface Homeward {
  /** The sandbox's id. */
  id: string;
  /** With the learner's code as `main.ts`. */
  program: Program;
  /** The files that have a tab. */
  shown: string[];
}

export interface Project {
  /** Fit for a folder and for npm. */
  name: string;
  /** Texts by path. */
  files: Record<string, string>;
}

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** These files and all that they import. Checks, and what only checks or hints name, stay behind. */
function reachedFrom(roots: string[], { files, checks }: Program): Record<string, string> {
  const names = Object.keys(files).filter((name) => !checks.includes(name));
  const reached = new Set(roots.filter((name) => names.includes(name)));
  for (const name of reached) {
    for (const specifier of specifiersIn(files[name]!)) {
      const file = importedFile(specifier, name, names);
      if (file) reached.add(file);
    }
  }
  return Object.fromEntries([...reached].map((name) => [name, files[name]!]));
}

/** Lets Node and TypeScript find `#lib/x` in each spelling that the sandbox takes. */
function importsMap(sources: Record<string, string>): Record<string, string> {
  const target = `./${LIB_FOLDER}*.ts`;
  const folders = Object.keys(sources).flatMap((file) => {
    const specifier = file.replace(LIB_FOLDER, "#lib/").replace(/\/index\.ts$/, "");
    const named = importedFile(specifier, MAIN, Object.keys(sources));
    return file.endsWith("/index.ts") && named === file ? [[specifier, `./${file}`]] : [];
  });
  return {
    "#lib/*": target,
    "#lib/*.ts": target,
    "#lib/*.js": target,
    ...Object.fromEntries(folders),
  };
}

function nameFor(id: string): string {
  const words = id.toLowerCase().match(/[a-z\d]+/g) ?? ["harness"];
  return words.join("-").slice(0, 60);
}

/** A sandbox as a Node project that runs with no install and no network. */
export async function projectOf(
  { id, program, shown }: Homeward,
  loadAsset: (name: string) => Promise<string>,
): Promise<Project> {
  const kit = JSON.parse(await loadAsset(KIT_ASSET)) as Kit;
  const runner = await Promise.all(
    Object.entries(kit.files).map(async ([path, asset]) => [path, await loadAsset(asset)]),
  );
  const { setup, input, models } = program;
  const name = nameFor(id);
  const sources = reachedFrom([MAIN, ...setup, ...shown], program);
  const own = reachedFrom([MAIN], program);
  const files = {
    ...sources,
    ...(input.length > 0 && { [INPUT_FILE]: `${input.join("\n")}\n` }),
    "README.md": readmeFor({ name, program, sources, own, versions: kit.versions }),
    "package.json": json({
      name,
      private: true,
      type: "module",
      engines: { node: ">=20.19" },
      scripts: { start: `node ${RUNNER_ENTRY}`, live: `node ${RUNNER_ENTRY} --live` },
      imports: importsMap(sources),
    }),
    "tsconfig.json": json({
      compilerOptions: { ...COMPILER_OPTIONS, types: ["node"] },
      files: [MAIN],
    }),
    ".gitignore": `node_modules/\n${SCRATCH}/\n.env\n`,
    [SANDBOX_FILE]: json({ setup, models } satisfies HomeSandbox),
    ...Object.fromEntries(runner),
  };
  return { name, files };
}

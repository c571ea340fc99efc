import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { specifiersIn, stemOf } from "../runtime/modules/imported-file";
import { type Failure, LIB_FOLDER, type Program } from "../runtime/program";

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();

/** The nearest folder, from `folder` upwards, that has a `_lib/`. */
function courseRoot(folder: string): string {
  const isTop = dirname(folder) === folder;
  return isTop || existsSync(join(folder, LIB_FOLDER)) ? folder : courseRoot(dirname(folder));
}

/** Reads a program's entry and setup files, and every file that those import. */
export function programOnDisk(paths: { entry?: string; setup?: string | string[] }) {
  const setup = [paths.setup ?? []].flat();
  const folder = dirname(resolve(paths.entry ?? setup[0] ?? "."));
  const pathOf = (name: string) =>
    join(name.startsWith(LIB_FOLDER) ? courseRoot(folder) : folder, name);
  const files: Record<string, string> = {};

  function add(name: string): string {
    if (Object.hasOwn(files, name)) return name;
    const text = (files[name] = new TextDecoder().decode(readFileSync(pathOf(name))));
    for (const stem of specifiersIn(text).flatMap((each) => stemOf(name, each) ?? [])) {
      const found = [`${stem}.ts`, `${stem}/index.ts`].find((file) => isFile(pathOf(file)));
      if (found) add(found);
    }
    return name;
  }

  function addNamed(path: string): string {
    if (!isFile(path)) throw new Error(`${path}: there is no such file.`);
    const parts = [...relative(folder, dirname(resolve(path))).split(sep), basename(path)];
    return add(parts.filter(Boolean).join("/"));
  }

  const program: Program = {
    entry: paths.entry && addNamed(paths.entry),
    setup: setup.map(addNamed),
    files,
    checks: [],
    input: [],
    exercise: false,
  };

  /** A failure as text, with paths that the user's terminal can open. */
  function report({ message, stack }: Pick<Failure, "message" | "stack">): string {
    const [place, ...callers] = stack.map(
      ({ file, line }) => `${relative(".", pathOf(file))}:${line}`,
    );
    return [place ? `${place}: ${message}` : message, ...callers].join("\n    called from ");
  }
  return { program, report };
}

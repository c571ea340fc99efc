import path from "path-browserify";
import { LIB_FOLDER } from "../program";

const IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?(["'`])([^"'`\n]+)\1/g;

/** All that a file may import, `import()` and types included. It need not compile. */
export function specifiersIn(source: string): string[] {
  return [...source.matchAll(IMPORT)].map((match) => match[2]!);
}

/** The name, less extension, of the program's file that an import means; none for a package. */
export function stemOf(from: string, specifier: string): string | undefined {
  if (!/^(\.\.?\/|#lib\/)/.test(specifier)) return undefined;
  const named = specifier.startsWith("#")
    ? specifier.replace("#lib/", LIB_FOLDER)
    : path.join(path.dirname(from), specifier);
  return named.replace(/\.[jt]s$/, "").normalize();
}

/** The one of `files` that an import in the file `from` stands for. */
export function importedFile(specifier: string, from: string, files: string[]): string | undefined {
  const stem = stemOf(from, specifier);
  if (stem === undefined) return undefined;
  const find = (wanted: string) => files.find((file) => file.normalize() === wanted);
  return find(`${stem}.ts`) ?? find(`${stem}/index.ts`);
}

import path from "path-browserify";
import { LIB_FOLDER } from "../program";

/** Whether an import names a file of the sandbox, as opposed to a library. */
export const namesFile = (specifier: string) => /^(\.\.?\/|#lib\/)/.test(specifier);

/** The one of `files` that an import in the file `from` stands for. */
export function importedFile(specifier: string, from: string, files: string[]): string | undefined {
  if (!namesFile(specifier)) return undefined;
  const named = specifier.startsWith("#")
    ? specifier.replace("#lib/", LIB_FOLDER)
    : path.join(path.dirname(from), specifier);
  const stem = named.replace(/\.[jt]s$/, "").normalize();
  const find = (wanted: string) => files.find((file) => file.normalize() === wanted);
  return find(`${stem}.ts`) ?? find(`${stem}/index.ts`);
}

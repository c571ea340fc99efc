import { join } from "node:path";
import { globSync } from "tinyglobby";
import { LIB_FOLDER } from "../../runtime/program";
import { importedFile } from "../../runtime/modules/imported-file";
import { attempt, type Problem } from "./problem";
import type { Reader, Source } from "./source";

/**
 * Anything that may name a shared file: `#lib/x` or `_lib/x` wherever it stands, and a relative
 * path in quotes. Naming too many costs a few bytes; naming too few would break a program.
 */
const MENTION = /(["'`])((?:#lib|\.\.?)\/[^"'`\n]+)\1|[#_]lib\/([\p{L}\p{N}_./-]*[\p{L}\p{N}_])/gu;

/** The course's shared files, by their names in a program. */
export class Library {
  readonly files = new Map<string, Source>();
  readonly #imports = new Map<string, string[]>();

  constructor(folder: string, reader: Reader, problems: Problem[]) {
    for (const name of globSync(`${LIB_FOLDER}**/*.ts`, { cwd: folder }).sort()) {
      const source = attempt(problems, () => reader.text(join(folder, name)));
      if (source) this.files.set(name.normalize(), source);
    }
    for (const [name, { text }] of this.files) this.#imports.set(name, this.namedIn(text, name));
  }

  /** The shared files that a text names. `from` is the text's own name in a program. */
  namedIn(text: string, from = ""): string[] {
    const names = [...this.files.keys()];
    return [...text.matchAll(MENTION)].flatMap(
      ([, , quoted, bare]) => importedFile(quoted ?? `#lib/${bare}`, from, names) ?? [],
    );
  }

  /** These files and all that they import. */
  reach(names: string[]): Map<string, Source> {
    const reached = new Set(names);
    for (const name of reached) for (const next of this.#imports.get(name)!) reached.add(next);
    return new Map([...reached].sort().map((name) => [name, this.files.get(name)!]));
  }
}

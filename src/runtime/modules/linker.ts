import { FailureError } from "../failure";
import { sourceUrl } from "../globals/stacks";
import { LIB_FOLDER, MAIN, type Program } from "../program";
import { importedFile, stemOf } from "./imported-file";
import { IMPORTABLE, type Libraries, libraryId, type Namespace } from "./libraries";
import { type Import, syntaxError, transpile, type Transpiled } from "./transpile";

export const COURSE_API = "harness-school";

export type Target = { file: string } | { library: string } | typeof COURSE_API;

export interface LinkedModule {
  imports: (Import & { target: Target })[];
  body(
    exports: Namespace,
    require: (specifier: string) => Namespace,
    $mport: unknown,
  ): Promise<void>;
}

/** Each file as it was last compiled, which is usually while the worker waited for its job. */
const compiled = new Map<string, Transpiled & { source: string; body?: LinkedModule["body"] }>();

function transpiled(file: string, source: string) {
  if (compiled.get(file)?.source !== source)
    compiled.set(file, { source, ...transpile(file, source) });
  return compiled.get(file)!;
}

/** Compiles a program's files, each once, and loads the libraries that they import. */
export class Linker {
  #modules = new Map<string, LinkedModule>();

  constructor(
    readonly program: Program,
    readonly libraries: Libraries,
  ) {}

  /** A file that has been linked. */
  get(file: string): LinkedModule {
    return this.#modules.get(file)!;
  }

  /** Whether any linked file may use this export of `harness-school`. */
  usesFromApi(name: string): boolean {
    return [...this.#modules.values()].some(({ imports }) =>
      imports.some(
        ({ target, names }) => target === COURSE_API && (names.has(name) || names.size === 0),
      ),
    );
  }

  /** Links a file and all that it imports, so that none of it runs unless all of it can. */
  async link(file: string): Promise<void> {
    if (this.#modules.has(file)) return;
    const unit = transpiled(file, this.program.files[file] ?? "");
    const targets = unit.imports.map((found) => ({
      ...found,
      target: this.resolve(file, found.specifier, found.line),
    }));
    unit.body ??= await this.#compile(file, unit.code);
    this.#modules.set(file, { imports: targets, body: unit.body });
    for (const { target } of targets) await this.linkTarget(target);
  }

  async linkTarget(target: Target): Promise<void> {
    if (target === COURSE_API) return;
    await ("file" in target ? this.link(target.file) : this.libraries.load(target.library));
  }

  resolve(from: string, specifier: string, line: number): Target {
    const { files, setup, checks, exercise } = this.program;
    const refuse = (why: string) =>
      new FailureError({
        kind: "import",
        message: `Cannot import "${specifier}": ${why}`,
        stack: [{ file: from, line }],
      });

    if (specifier === COURSE_API) {
      if (!exercise || from !== MAIN) return COURSE_API;
      throw refuse("it controls the simulator, which an exercise's own code may not do.");
    }
    if (stemOf(from, specifier) === undefined) {
      const library = libraryId(specifier);
      if (library) return { library };
      throw refuse(`there is no such module here. You can import ${IMPORTABLE.join(", ")}.`);
    }
    const importable = Object.keys(files).filter((f) => !setup.includes(f) && !checks.includes(f));
    const file = importedFile(specifier, from, importable);
    if (file) return { file };
    const names = importable.map((name) => name.replace(LIB_FOLDER, "#lib/"));
    throw refuse(`there is no such file. This sandbox has ${names.join(", ")}.`);
  }

  async #compile(file: string, code: string): Promise<LinkedModule["body"]> {
    // All on the first line, so that the engine's line numbers are the source's.
    const script = `(async function (exports, require, $mport) {${code}\n})`;
    try {
      return this.libraries.runScript(`${script}\n//# sourceURL=${sourceUrl(file)}`);
    } catch (error) {
      // The engine finds errors that sucrase lets by, such as a name declared twice, but not where.
      const { lineOfError } =
        await this.libraries.bundle<typeof import("../libraries/acorn")>("acorn");
      throw syntaxError(file, (error as Error).message, lineOfError(script));
    }
  }
}

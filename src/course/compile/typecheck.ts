import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import type TypeScript from "typescript";
import { importedFile } from "../../runtime/modules/imported-file";
import { bundleAssetName, COMPILER_OPTIONS, GLOBALS_FILE, TypeLibrary } from "../type-library";

/** The files of one sandbox, named as in `Program.files`, and those whose problems count. */
export interface FileSet {
  files: Record<string, string>;
  report: string[];
}

export interface TypeProblem {
  /** An index into the sets. */
  set: number;
  file: string;
  line: number;
  message: string;
}

/** A file as the compiler sees it: one for all the sets that agree on it and all that it imports. */
interface Unit {
  name: string;
  text: string;
  /** The path of the file behind one of its imports. */
  resolve(specifier: string): string | undefined;
}

/** Code like this changes the types of other files, so its set needs a program to itself. */
const AUGMENTS = /\bdeclare\s+(global|module)\b|<reference\s+lib/;

function memoize<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}

const digest = (text: string) => createHash("sha1").update(text).digest("hex");

/** Type-checks many sandboxes at once. Each sees only its own files. */
export async function typecheck(
  sets: FileSet[],
  loadAsset: (name: string) => string,
): Promise<TypeProblem[]> {
  if (sets.every(({ report }) => report.length === 0)) return [];
  // `import` would first scan the compiler's 9 MB for the names of its exports.
  const ts = createRequire(import.meta.url)("typescript") as typeof TypeScript;
  const library = new TypeLibrary();
  const units = new Map<string, Unit>();

  const scan = memoize((text) => {
    const imports = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
    for (const name of library.missing(imports))
      library.add(name, loadAsset(bundleAssetName(name)));
    return { imports, hash: digest(text), augments: AUGMENTS.test(text) };
  });

  const placed = sets.map(({ files, report }, set) => {
    const sources = new Map(Object.entries(files));
    const names = [...sources.keys()];
    let augments = false;
    const pathOf = memoize((name): string | undefined => {
      const text = sources.get(name);
      if (text === undefined) return undefined;
      const reached = new Set([name]);
      let identity = "";
      for (const file of reached) {
        const facts = scan(sources.get(file)!);
        augments ||= facts.augments;
        identity += `${file}\0${facts.hash}`;
        for (const specifier of facts.imports) {
          reached.add(importedFile(specifier, file, names) ?? file);
        }
      }
      const path = `/${digest(identity)}/${name}`;
      const resolve = (specifier: string) => {
        const file = importedFile(specifier, name, names);
        return file && pathOf(file);
      };
      if (!units.has(path)) units.set(path, { name, text, resolve });
      return path;
    });
    const roots = report.flatMap((name) => pathOf(name) ?? []);
    return { set, roots, augments };
  });

  const { options } = ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, "/");
  const files = library.host({
    read: (path) => units.get(path)?.text,
    resolve: (specifier, from) => units.get(from)?.resolve(specifier),
  });
  const host: TypeScript.CompilerHost = {
    ...files,
    getSourceFile: memoize((path) => {
      const text = files.readFile(path);
      if (text === undefined) return undefined;
      return ts.createSourceFile(path, text, {
        languageVersion: ts.ScriptTarget.Latest,
        jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
        // A file with no import or export is a module too, as `moduleDetection` asks.
        setExternalModuleIndicator: units.has(path)
          ? (file) => Object.assign(file, { externalModuleIndicator: true })
          : undefined,
      });
    }),
    getCanonicalFileName: (path) => path,
    getNewLine: () => "\n",
    writeFile() {},
  };

  function check(group: typeof placed): TypeProblem[] {
    if (group.length === 0) return [];
    const paths = new Set(group.flatMap(({ roots }) => roots));
    const program = ts.createProgram([GLOBALS_FILE, ...paths], options, host);
    const problemsOf = memoize((path) => {
      const source = program.getSourceFile(path)!;
      const syntax = program.getSyntacticDiagnostics(source);
      const found = syntax.length > 0 ? syntax : program.getSemanticDiagnostics(source);
      return found.map(({ start = 0, messageText }) => ({
        file: units.get(path)!.name,
        line: source.getLineAndCharacterOfPosition(start).line + 1,
        message: ts
          .flattenDiagnosticMessageText(messageText, "\n")
          .replace(/\/[\da-f]{40}\//g, "./"),
      }));
    });
    return group.flatMap(({ set, roots }) =>
      roots.flatMap(problemsOf).map((problem) => ({ set, ...problem })),
    );
  }

  const apart = placed.filter(({ augments }) => augments).map((entry) => [entry]);
  const together = placed.filter(({ augments }) => !augments);
  return [together, ...apart].flatMap(check).sort((a, b) => a.set - b.set);
}

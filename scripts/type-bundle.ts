import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { relative, sep } from "node:path";
import type TypeScript from "typescript";
import { bundleAssetName, COMPILER_OPTIONS, type TypeBundle } from "../src/course/type-library";

/** Packages that have a bundle of their own, which other bundles refer to and leave out. */
const SHARED = /^\/node_modules\/(typescript|@types\/node|undici-types|zod)\//;

/** A file's path in a bundle. The project's own sources stand there as a package. */
export function bundlePath(file: string): string {
  const inModules = relative(realpathSync("node_modules"), realpathSync(file));
  const path = inModules.startsWith("..") ? `harness-school/${relative("src", file)}` : inModules;
  return `/node_modules/${path.replaceAll(sep, "/")}`;
}

/** Gathers all that the compiler reads for some files, given by the specifier of each. */
export function gatherTypes(entries: Record<string, string>, own?: RegExp): TypeBundle {
  const ts = createRequire(import.meta.url)("typescript") as typeof TypeScript;
  const { options } = ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, ".");
  const imports = new Map<string, Record<string, string>>();
  const cache = ts.createModuleResolutionCache(process.cwd(), String, options);
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  host.resolveModuleNameLiterals = (literals, from) =>
    literals.map(({ text }) => {
      if (isBuiltin(text)) return { resolvedModule: undefined };
      const result = ts.resolveModuleName(text, from, options, host, cache);
      const file = result.resolvedModule?.resolvedFileName;
      if (file?.endsWith("ts")) {
        const path = bundlePath(from);
        imports.set(path, { ...imports.get(path), [text]: bundlePath(file) });
      }
      return result;
    });

  const files: TypeBundle["files"] = {};
  const program = ts.createProgram(Object.values(entries), options, host);
  for (const { fileName, text } of program.getSourceFiles()) {
    const path = bundlePath(fileName);
    if (!SHARED.test(path) || own?.test(path)) {
      files[path] = { text, imports: imports.get(path) ?? {} };
    }
  }
  const modules = Object.entries(entries).map(([specifier, file]) => [specifier, bundlePath(file)]);
  return { modules: Object.fromEntries(modules), files };
}

export function writeBundle(name: string, bundle: TypeBundle): void {
  mkdirSync("dist/assets/types", { recursive: true });
  writeFileSync(`dist/assets/${bundleAssetName(name)}`, JSON.stringify(bundle));
}

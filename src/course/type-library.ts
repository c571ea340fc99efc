import type ts from "typescript";

/** As in a `tsconfig.json`. The editor and `check` both use these, so they agree on every error. */
export const COMPILER_OPTIONS = {
  strict: true,
  target: "es2024",
  // Node's own `fetch` types make `response.json()` unknown; the worker's make it `any`.
  lib: ["es2024", "webworker", "webworker.iterable", "webworker.asynciterable"],
  module: "preserve",
  moduleResolution: "bundler",
  moduleDetection: "force",
  allowImportingTsExtensions: true,
  types: [],
  skipLibCheck: true,
  noEmit: true,
};

/** The asset `types/<name>.json`. Every path starts with `/node_modules/`. */
export interface TypeBundle {
  /** The file behind each specifier that a program may import. */
  modules: Record<string, string>;
  /** `imports` holds the file behind each of the file's own imports, resolved by the build. */
  files: Record<string, { text: string; imports: Record<string, string> }>;
}

export const BASE_BUNDLE = "base";
/** The root of every program, in the base bundle: it brings in the globals. */
export const GLOBALS_FILE = "/node_modules/globals.d.ts";
export const bundleAssetName = (bundle: string) => `types/${bundle}.json`;

const BUNDLE_PATTERNS = Object.entries({
  anthropic: /^@anthropic-ai\/sdk(\/|$)/,
  openai: /^openai(\/|$)/,
  // The SDKs' helpers for zod need its types too.
  zod: /(^|\/)zod(\/|$|\.)/,
  "harness-school": /^harness-school$/,
});

function bundlesFor(specifier: string): string[] {
  if (/^[.#]/.test(specifier)) return [];
  return BUNDLE_PATTERNS.filter(([, pattern]) => pattern.test(specifier)).map(([name]) => name);
}

/** Where the files of sandboxes stand, for the compiler. */
export interface SandboxFiles {
  read(path: string): string | undefined;
  /** The path behind a sandbox file's import of another. */
  resolve(specifier: string, from: string): string | undefined;
}

/** The type bundles loaded so far, as a file system for the compiler. */
export class TypeLibrary {
  readonly #loaded = new Set<string>();
  readonly #modules = new Map<string, string>();
  readonly #files = new Map<string, TypeBundle["files"][string]>();

  /** The bundles that these imports need and that have yet to be added. */
  missing(specifiers: string[]): string[] {
    const needed = new Set([BASE_BUNDLE, ...specifiers.flatMap(bundlesFor)]);
    return [...needed].filter((name) => !this.#loaded.has(name));
  }

  add(name: string, json: string): void {
    const { modules, files } = JSON.parse(json) as TypeBundle;
    for (const entry of Object.entries(modules)) this.#modules.set(...entry);
    for (const entry of Object.entries(files)) this.#files.set(...entry);
    this.#loaded.add(name);
  }

  has(path: string): boolean {
    return this.#files.has(path);
  }

  /** What a compiler host and a language service host have in common. */
  host(sandboxes: SandboxFiles) {
    const readFile = (path: string) => this.#files.get(path)?.text ?? sandboxes.read(path);
    const resolve = (specifier: string, from: string) =>
      this.#files.has(from)
        ? this.#files.get(from)?.imports[specifier]
        : (sandboxes.resolve(specifier, from) ??
          this.#modules.get(specifier.replace(/\.m?js$/, "")));

    return {
      readFile,
      fileExists: (path: string) => readFile(path) !== undefined,
      getCurrentDirectory: () => "/",
      getDefaultLibFileName: () => "/node_modules/typescript/lib/lib.d.ts",
      useCaseSensitiveFileNames: () => true,
      resolveModuleNameLiterals: (literals: readonly ts.StringLiteralLike[], from: string) =>
        literals.map(({ text }): ts.ResolvedModuleWithFailedLookupLocations => {
          const path = resolve(text, from);
          if (path === undefined || readFile(path) === undefined) {
            return { resolvedModule: undefined };
          }
          const extension = /(\.d)?\.[cm]?ts$/.exec(path)?.[0] ?? ".ts";
          const isExternalLibraryImport = this.has(path);
          return { resolvedModule: { resolvedFileName: path, extension, isExternalLibraryImport } };
        }),
    };
  }
}

// The worker behind Monaco's TypeScript features. It stands in for Monaco's own, so that it runs
// the compiler that `check` runs, keeps sandboxes apart and fetches types only as they are imported.
import { wrap } from "comlink";
import { initialize } from "monaco-editor/internal/common/initialize";
import ts from "typescript";
import {
  bundleAssetName,
  COMPILER_OPTIONS,
  GLOBALS_FILE,
  TypeLibrary,
} from "../../../course/type-library";
import { importedFile } from "../../../runtime/modules/imported-file";
import { INDENT } from "../stage";

/** What the worker asks of the page. */
export interface TypeSource {
  loadAsset(name: string): Promise<string>;
  /** The open file's sandbox, with its text as it is now; nothing once the editor is gone. */
  sandboxOf(uri: string): { name: string; files: Record<string, string> } | undefined;
}

const library = new TypeLibrary();
const { options } = ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, "/");

/** The compiler sees one sandbox at a time: that of the request in hand, each file at `/NAME`. */
let sandbox = new Map<string, string>();
let root = "";

const fileOf = (specifier: string, from: string) =>
  importedFile(specifier, from, [...sandbox.keys()]);

const files = library.host({
  read: (path) => sandbox.get(path.slice(1)),
  resolve(specifier, from) {
    const name = fileOf(specifier, from.slice(1));
    return name && `/${name}`;
  },
});

// An SDK's types stay parsed while the learner is in a sandbox that does not import them.
const registry = ts.createDocumentRegistry(true, "/");
const release = registry.releaseDocumentWithKey as (path: string, ...rest: unknown[]) => void;
registry.releaseDocumentWithKey = (path: string, ...rest: unknown[]) => {
  if (!library.has(path)) release(path, ...rest);
};

const service = ts.createLanguageService(
  {
    ...files,
    getCompilationSettings: () => options,
    getScriptFileNames: () => [GLOBALS_FILE, root],
    // The names count too: they decide what the imports of an unchanged text resolve to.
    getScriptVersion: (path) =>
      library.has(path) ? "1" : [...sandbox.keys(), files.readFile(path)].join("\0"),
    getScriptSnapshot(path) {
      const text = files.readFile(path);
      return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
    },
  },
  registry,
);

/** Only these fields can cross to the page. */
const portable = (diagnostics: ts.Diagnostic[]) =>
  diagnostics.map((found) => ({ ...found, file: undefined, relatedInformation: undefined }));

const FORMAT = { ...ts.getDefaultFormatCodeSettings("\n"), indentSize: INDENT.length };
const RENAME = { providePrefixAndSuffixTextForRename: true };

/** The calls that Monaco makes, less their first argument: the open file. */
const answers = {
  getSyntacticDiagnostics: () => portable(service.getSyntacticDiagnostics(root)),
  getSemanticDiagnostics: () => portable(service.getSemanticDiagnostics(root)),
  getCompletionsAtPosition: (at: number) => service.getCompletionsAtPosition(root, at, {}),
  getCompletionEntryDetails: (at: number, entry: string) =>
    service.getCompletionEntryDetails(root, at, entry, FORMAT, undefined, {}, undefined),
  getSignatureHelpItems: (at: number, reason: ts.SignatureHelpItemsOptions) =>
    service.getSignatureHelpItems(root, at, reason),
  getQuickInfoAtPosition: (at: number) => service.getQuickInfoAtPosition(root, at),
  getFormattingEditsForRange: (start: number, end: number) =>
    service.getFormattingEditsForRange(root, start, end, FORMAT),
  findRenameLocations(at: number) {
    if (!service.getRenameInfo(root, at, RENAME).canRename) return undefined;
    const places = service.findRenameLocations(root, at, false, false, RENAME);
    return places?.every(({ fileName }) => fileName === root) ? places : undefined;
  },
};

const importsOf = (text: string) =>
  ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);

function serve(port: MessagePort) {
  const page = wrap<TypeSource>(port);

  async function enter(uri: string): Promise<boolean> {
    const open = await page.sandboxOf(uri);
    if (!open) return false;
    sandbox = new Map(Object.entries(open.files));
    root = `/${open.name}`;

    const reached = new Set([open.name]);
    for (const name of reached) {
      const imports = importsOf(sandbox.get(name) ?? "");
      for (const specifier of imports) reached.add(fileOf(specifier, name) ?? name);
      const loads = library.missing(imports).map(async (bundle) => {
        library.add(bundle, await page.loadAsset(bundleAssetName(bundle)));
      });
      await Promise.all(loads);
    }
    return true;
  }

  let queue: Promise<unknown> = Promise.resolve();
  const calls = Object.entries(answers).map(([method, answer]) => {
    const nothing = method.endsWith("Diagnostics") ? [] : undefined;
    const call = (uri: string, ...rest: unknown[]) => {
      // Without its types, as when the network is down, right code would be marked wrong.
      const result = queue
        .then(() => enter(uri).catch(() => false))
        .then((ready) => (ready ? Reflect.apply(answer, undefined, rest) : nothing));
      queue = result.catch(() => {});
      return result;
    };
    return [method, call];
  });
  return Object.fromEntries(calls);
}

// The page's port comes first; Monaco then sends one message to skip before its own greeting.
self.onmessage = ({ data: port }: MessageEvent<MessagePort>) => {
  self.onmessage = () => initialize(() => serve(port));
};

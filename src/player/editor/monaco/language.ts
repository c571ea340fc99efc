import { editor, languages, Range } from "monaco-editor/editor";
import { conf } from "monaco-editor/languages/definitions/typescript/typescript";
import {
  getTypeScriptWorker,
  typescriptDefaults,
} from "monaco-editor/languages/features/typescript/register";
import type ts from "typescript";
import { COLOURS, highlightLine } from "../highlight";

export const LANGUAGE = "typescript";

class LineState implements languages.IState {
  constructor(readonly open: string) {}
  clone = () => this;
  equals = (other: LineState) => other.open === this.open;
}

function tokenize(line: string, state: LineState): languages.ILineTokens {
  const { spans, open } = highlightLine(line, state.open);
  let end = 0;
  const tokens = spans.map(({ text, colour }) => {
    end += text.length;
    return { startIndex: end - text.length, scopes: colour };
  });
  return { tokens, endState: new LineState(open) };
}

/** Monaco's own rename turns `{ messages }` into `{ history }`, which changes the object's key. */
const rename: languages.RenameProvider = {
  async provideRenameEdits(model, position, name) {
    const versionId = model.getVersionId();
    const worker = await (await getTypeScriptWorker())(model.uri);
    const at = model.getOffsetAt(position);
    const places: readonly ts.RenameLocation[] | undefined = await worker.findRenameLocations(
      model.uri.toString(),
      at,
      false,
      false,
      true,
    );
    if (!places) return { edits: [], rejectReason: "Only names from this file can be renamed." };
    const edits = places.map(
      ({ textSpan: { start, length }, prefixText = "", suffixText = "" }) => {
        const range = Range.fromPositions(
          model.getPositionAt(start),
          model.getPositionAt(start + length),
        );
        return {
          resource: model.uri,
          versionId,
          textEdit: { range, text: prefixText + name + suffixText },
        };
      },
    );
    return { edits };
  },
};

export function registerLanguage(): void {
  typescriptDefaults.setModeConfiguration({
    completionItems: true,
    diagnostics: true,
    documentRangeFormattingEdits: true,
    hovers: true,
    signatureHelp: true,
  });
  typescriptDefaults.setDiagnosticsOptions({ noSuggestionDiagnostics: true });

  languages.register({ id: LANGUAGE });
  languages.setLanguageConfiguration(LANGUAGE, conf);
  languages.setTokensProvider(LANGUAGE, { getInitialState: () => new LineState(""), tokenize });
  languages.registerRenameProvider(LANGUAGE, rename);
}

/** Gives every editor the page's present colours. */
export function setTheme(dark: boolean): void {
  const page = getComputedStyle(document.documentElement);
  const rules = Object.entries(COLOURS).map(([token, variable]) => ({
    token,
    foreground: page.getPropertyValue(variable).trim(),
  }));
  editor.defineTheme("page", { base: dark ? "vs-dark" : "vs", inherit: true, rules, colors: {} });
  editor.setTheme("page");
}

import { editor, Range, Selection, type Uri } from "monaco-editor/editor";
import { INDENT, LAYOUT, type Stage, type View } from "../stage";
import { LANGUAGE } from "./language";

export interface StageOptions {
  /** Earlier texts for Undo to go back through, then the text to show. */
  history: string[];
  view: View;
  label: string;
  readOnly: boolean;
  onChange(text: string): void;
}

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  lineNumbersMinChars: 4,
  lineDecorationsWidth: LAYOUT.gutterGap,
  renderFinalNewline: "on",
  glyphMargin: false,
  folding: false,
  minimap: { enabled: false },
  padding: { top: LAYOUT.top, bottom: LAYOUT.bottom },
  scrollBeyondLastLine: false,
  scrollbar: {
    alwaysConsumeMouseWheel: false,
    ignoreHorizontalScrollbarInContentHeight: true,
    horizontal: "visible",
    vertical: "visible",
    horizontalScrollbarSize: 8,
    verticalScrollbarSize: 8,
    useShadows: false,
  },
  overviewRulerLanes: 0,
  overviewRulerBorder: false,
  renderLineHighlight: "none",
  guides: { indentation: false },
  fixedOverflowWidgets: true,
  // One way of input in every browser, and a real text area for assistive technology.
  editContext: false,
  wordBasedSuggestions: "off",
  quickSuggestions: { other: true, strings: true, comments: false },
  acceptSuggestionOnEnter: "smart",
  find: { addExtraSpaceOnTop: false },
  readOnlyMessage: { value: "This file is part of the lesson and cannot be changed." },
};

function pushText(model: editor.ITextModel, text: string): void {
  if (text === model.getValue()) return;
  model.pushStackElement();
  model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
  model.pushStackElement();
}

const MOST_LINES_COLOURED_AT_ONCE = 300;

/** Monaco colours in idle time, of which a busy machine has none. Its types leave this call out. */
function colourNow(model: editor.ITextModel): void {
  const { tokenization } = model as unknown as {
    tokenization: { forceTokenization(line: number): void };
  };
  tokenization.forceTokenization(Math.min(model.getLineCount(), MOST_LINES_COLOURED_AT_ONCE));
}

export class MonacoStage implements Stage {
  readonly #editor: editor.IStandaloneCodeEditor;
  readonly #model: editor.ITextModel;
  readonly #marks: editor.IEditorDecorationsCollection;

  constructor(element: HTMLElement, uri: Uri, options: StageOptions) {
    const [first = "", ...later] = options.history;
    const model = (this.#model = editor.createModel(first, LANGUAGE, uri));
    model.setEOL(editor.EndOfLineSequence.LF);
    model.updateOptions({
      tabSize: INDENT.length,
      indentSize: INDENT.length,
      insertSpaces: true,
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    });
    for (const text of later) pushText(model, text);
    colourNow(model);

    const { fontFamily, fontSize, lineHeight } = getComputedStyle(element);
    this.#editor = editor.create(element, {
      ...OPTIONS,
      model,
      fontFamily,
      fontSize: parseFloat(fontSize),
      lineHeight: parseFloat(lineHeight),
      ariaLabel: options.label,
      readOnly: options.readOnly,
      domReadOnly: options.readOnly,
    });
    this.#marks = this.#editor.createDecorationsCollection();
    this.#restore(options.view);

    model.onDidChangeContent(() => options.onChange(model.getValue()));
    addEventListener("scroll", this.#followPage, { passive: true });
  }

  #restore({ anchor, head, scrollTop, scrollLeft }: View): void {
    const model = this.#model;
    const selection = Selection.fromPositions(
      model.getPositionAt(anchor),
      model.getPositionAt(head),
    );
    this.#editor.setSelection(selection);
    // How far there is to scroll sideways is known only once the lines have been drawn.
    this.#editor.setScrollTop(scrollTop);
    this.#editor.render(true);
    this.#editor.setScrollLeft(scrollLeft);
  }

  /** Completions and hints are placed against the window, so must be placed anew as it scrolls. */
  readonly #followPage = () => {
    if (this.#editor.hasWidgetFocus()) this.#editor.render(true);
  };

  replace(text: string): void {
    pushText(this.#model, text);
    this.#editor.setPosition({ lineNumber: 1, column: 1 });
  }

  focus(line?: number): void {
    if (line) this.#editor.setPosition({ lineNumber: line, column: 1 });
    this.#editor.focus();
  }

  scrollTo(line: number): void {
    this.#editor.revealLineInCenterIfOutsideViewport(line, editor.ScrollType.Immediate);
  }

  mark(lines: Record<"active" | "error", number | undefined>): void {
    const marks = Object.entries(lines).flatMap(([kind, line]) => {
      if (!line || line > this.#model.getLineCount()) return [];
      const options = {
        isWholeLine: true,
        className: `${kind}-line`,
        marginClassName: `${kind}-gutter`,
      };
      return { range: new Range(line, 1, line, 1), options };
    });
    this.#marks.set(marks);
  }

  dispose(): void {
    removeEventListener("scroll", this.#followPage);
    this.#editor.dispose();
    this.#model.dispose();
  }
}

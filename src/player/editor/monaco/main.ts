// The entry of the asset `editor/monaco.js`. The player imports only types from this folder.
import "./features";
import "./monaco.css";
import { expose } from "comlink";
import { editor, KeyCode, KeyMod, Uri } from "monaco-editor/editor";
import { registerLanguage, setTheme } from "./language";
import { MonacoStage, type StageOptions } from "./monaco-stage";
import type { TypeSource } from "./type-worker";

export interface Host {
  loadAsset(name: string): Promise<string>;
  startWorker(asset: string): Promise<Worker>;
}

export interface OpenFile {
  name: string;
  /** The files of its sandbox, as they are now. */
  files(): Record<string, string>;
}

export function start({ loadAsset, startWorker }: Host) {
  const open = new WeakMap<editor.ITextModel, OpenFile>();
  let opened = 0;

  const types: TypeSource = {
    loadAsset,
    sandboxOf(uri) {
      const model = editor.getModel(Uri.parse(uri));
      const file = model && open.get(model);
      if (!file) return undefined;
      return { name: file.name, files: { ...file.files(), [file.name]: model.getValue() } };
    },
  };

  self.MonacoEnvironment = {
    async getWorker(_, label) {
      if (label !== "typescript") return startWorker("editor/editor-worker.js");
      const worker = await startWorker("editor/type-worker.js");
      const { port1, port2 } = new MessageChannel();
      expose(types, port1);
      worker.postMessage(port2, [port2]);
      return worker;
    },
  };
  registerLanguage();
  // Left alone, F8 goes on to the errors of another sandbox, which it cannot open.
  editor.addKeybindingRules([
    { keybinding: KeyCode.F8, command: "editor.action.marker.next" },
    { keybinding: KeyMod.Shift | KeyCode.F8, command: "editor.action.marker.prev" },
  ]);

  return {
    setTheme,
    createStage(element: HTMLElement, file: OpenFile, options: StageOptions): MonacoStage {
      const uri = Uri.file(`/${++opened}.ts`);
      const stage = new MonacoStage(element, uri, options);
      open.set(editor.getModel(uri)!, file);
      return stage;
    },
  };
}

export type Monaco = ReturnType<typeof start>;

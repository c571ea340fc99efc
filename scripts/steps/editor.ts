import type { Plugin } from "vite";
import { bundleAsset, type Step } from "../step";

const SOURCE = "src/player/editor";

const trimMonaco = {
  name: "trim-monaco",
  enforce: "pre",
  transform: {
    filter: { id: /monaco-editor.*\.js$/ },
    handler(code, id) {
      // This module imports every feature there is; `features.ts` makes the choice instead.
      if (id.endsWith("/internal/common/workers.js")) return code.replace(/^import '.*$/gm, "");
      // The addresses of Monaco's default workers, which Vite would bundle too.
      return code.replaceAll("import.meta.url", "location.href");
    },
  },
} satisfies Plugin;

export default {
  name: "editor",
  inputs: [
    `${SOURCE}/monaco`,
    `${SOURCE}/{highlight,stage}.ts`,
    "src/course/type-library.ts",
    "src/runtime/modules/imported-file.ts",
  ],
  async run() {
    // Vite's library mode gathers Monaco's style sheets into one, with the icon font inlined.
    const { build } = await import("vite");
    await build({
      configFile: false,
      publicDir: false,
      logLevel: "warn",
      plugins: [trimMonaco],
      build: {
        outDir: "dist/assets/editor",
        reportCompressedSize: false,
        lib: {
          entry: `${SOURCE}/monaco/main.ts`,
          name: "harnessSchoolMonaco",
          formats: ["iife"],
          fileName: () => "monaco.js",
          cssFileName: "monaco",
        },
      },
    });
    await bundleAsset("monaco-editor/editor/editor.worker.js", "editor/editor-worker.js", {
      output: { name: "editorWorker" },
    });
    await bundleAsset(`${SOURCE}/monaco/type-worker.ts`, "editor/type-worker.js");
  },
} satisfies Step;

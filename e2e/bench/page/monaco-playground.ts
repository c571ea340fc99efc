import { cpSync } from "node:fs";
import { join } from "node:path";
import { startServer, writeCourse } from "../../support/course";

const MONACO = "node_modules/monaco-editor/min/vs";

const pageWith = (code: string) => `<!doctype html>
<div id="editor" style="height: 500px"></div><pre id="output"></pre>
<script src="vs/loader.js"></script>
<script>
  require.config({ paths: { vs: new URL("vs", location).href } });
  require(["vs/editor/editor.main"], () => {
    const { typescriptDefaults, getTypeScriptWorker, ScriptTarget } = monaco.typescript;
    typescriptDefaults.setCompilerOptions({ target: ScriptTarget.ESNext, strict: true });
    globalThis.model = monaco.editor.createModel(${JSON.stringify(code)}, "typescript", monaco.Uri.file("main.ts"));
    monaco.editor.create(document.getElementById("editor"), { model });
    const console = { log: (...values) => (output.textContent = values.join(" ")) };
    // Monaco refuses until it has loaded its TypeScript mode.
    const connect = () => getTypeScriptWorker().catch(() => new Promise((go) => setTimeout(go)).then(connect));
    const run = document.body.appendChild(document.createElement("button"));
    run.textContent = "Run";
    run.onclick = async () => {
      const worker = await (await connect())(model.uri);
      eval((await worker.getEmitOutput(model.uri.toString())).outputFiles[0].text);
    };
  });
</script>`;

/** Stock Monaco, whose Run button does what the TypeScript Playground's does: emit, then eval. */
export async function serveMonaco(code: string) {
  const folder = writeCourse({ "index.html": pageWith(code) });
  cpSync(MONACO, join(folder, "vs"), { recursive: true });
  return { ...(await startServer("serve", folder)), folder };
}

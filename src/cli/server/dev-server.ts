import { createServer, type Server, type ServerResponse } from "node:http";
import { Compiler, type CompileOptions } from "../../course/compile/compiler";
import { formatProblem } from "../../course/compile/problem";
import { createHighlight } from "../../course/compile/prose/highlight";
import { DEV_EVENTS } from "../../course/course";
import { Preview } from "../../course/deliver/preview";
import { FolderWatcher } from "./folder-watcher";
import { sendFiles } from "./send-files";

/** Serves a course from its sources, and tells open pages of each change and each problem. */
export async function createDevServer(
  folder: string,
  onProgress: CompileOptions["onProgress"],
): Promise<Server> {
  const preview = new Preview(new Compiler(folder, await createHighlight()));
  const pages = new Set<ServerResponse>();
  const tell = (page: ServerResponse) => page.write(`data: ${JSON.stringify(preview.state)}\n\n`);
  let printed = "";

  function refresh(options?: CompileOptions): void {
    // Before reading, so that no save can fall between the two.
    watcher.watchTree(folder);
    const changed = preview.refresh(options);
    watcher.watchFiles(preview.inputs);
    if (!changed) return;
    pages.forEach(tell);
    const report = preview.state.problems.map(formatProblem).join("\n");
    if (report !== printed) console.error(report || "No problems now.");
    printed = report;
  }

  const watcher = new FolderWatcher(refresh);
  refresh({ onProgress });

  const send = sendFiles((path) => preview.file(path));
  return createServer((request, response) => {
    if (request.url !== `/${DEV_EVENTS}`) return send(request, response);
    response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" });
    response.on("close", () => pages.delete(response));
    pages.add(response);
    tell(response);
  });
}

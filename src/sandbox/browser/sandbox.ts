import { createSandbox } from "../create-sandbox";
import type { Sandbox } from "../jobs";
import { Frame } from "./frame";

/** Runs programs cut off from the network and from the page's storage. */
export function createBrowserSandbox(loadAsset: (name: string) => Promise<string>): Sandbox {
  let runner: Promise<string> | undefined;
  let current: Frame | undefined;

  function retire(frame = current): void {
    frame?.retire();
    if (frame === current) current = undefined;
  }

  return createSandbox({
    loadAsset,
    close: retire,
    async spawn() {
      const frame = (current ??= new Frame((runner ??= loadAsset("runner.js"))));
      await frame.loaded.catch((error) => {
        runner = undefined;
        retire(frame);
        throw error;
      });
      const { port, end } = frame.startWorker();
      return {
        port,
        outOfMemory: new Promise(() => {}),
        died: () => frame.hasDied(),
        terminate(busy) {
          end();
          // A busy worker runs on for a while, and may yet bring its frame down.
          if (busy) retire(frame);
        },
      };
    },
  });
}

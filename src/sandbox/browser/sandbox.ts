import { createSandbox } from "../create-sandbox";
import type { Sandbox } from "../jobs";
import type { Frames } from "./frame";

/** Runs programs cut off from the network and from the page's storage. */
export function createBrowserSandbox(frames: Frames): Sandbox {
  return createSandbox({
    loadAsset: frames.loadAsset,
    close: () => frames.retire(),
    async spawn() {
      const frame = await frames.open();
      const { port, end } = frame.startWorker();
      return {
        port,
        outOfMemory: new Promise(() => {}),
        died: () => frame.hasDied(),
        terminate(busy) {
          end();
          // A busy worker runs on for a while, and may yet bring its frame down.
          if (busy) frames.retire(frame);
        },
      };
    },
  });
}

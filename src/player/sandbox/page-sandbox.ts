import type { Program } from "../../runtime/program";
import { Frames } from "../../sandbox/browser/frame";
import type { Sandbox } from "../../sandbox/jobs";
import { loadAsset } from "../assets";

let sandbox: Promise<Sandbox> | undefined;

async function load(): Promise<Sandbox> {
  const frames = new Frames(loadAsset);
  // The frame starts and the runner downloads meanwhile. If either fails, a job tries again.
  frames.open().catch(() => {});
  return (await import("../../sandbox/browser/sandbox")).createBrowserSandbox(frames);
}

/** The one sandbox of the page, loaded when it is first wanted. */
export const pageSandbox = () => (sandbox ??= load());

/** Has a worker started. A failure to load is told when the learner asks for a run. */
export function warmSandbox(program?: Program): void {
  pageSandbox().then(
    (sandbox) => sandbox.warm(program),
    () => {},
  );
}

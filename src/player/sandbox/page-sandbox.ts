import type { Sandbox } from "../../sandbox/jobs";
import { loadAsset } from "../assets";

let sandbox: Promise<Sandbox> | undefined;

const hosts = import.meta.glob<{ createBrowserSandbox(load: typeof loadAsset): Sandbox }>(
  "../../sandbox/browser/sandbox.ts",
);

/** The one sandbox of the page, loaded when it is first wanted. */
export function pageSandbox(): Promise<Sandbox> {
  sandbox ??= Object.values(hosts)[0]!().then(({ createBrowserSandbox }) =>
    createBrowserSandbox(loadAsset),
  );
  return sandbox;
}

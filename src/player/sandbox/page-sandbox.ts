import type { Sandbox } from "../../sandbox/jobs";
import { loadAsset } from "../assets";

let sandbox: Promise<Sandbox> | undefined;

/** The one sandbox of the page, loaded when it is first wanted. */
export function pageSandbox(): Promise<Sandbox> {
  sandbox ??= import("../../sandbox/browser/sandbox").then(({ createBrowserSandbox }) =>
    createBrowserSandbox(loadAsset),
  );
  return sandbox;
}

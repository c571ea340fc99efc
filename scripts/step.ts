import { build, type BuildOptions } from "rolldown";

/** One part of `dist`, rebuilt only when one of its inputs has changed. */
export interface Step {
  name: string;
  /** Globs. The lock file and the step's own script always count. */
  inputs: string[];
  run(): Promise<unknown>;
}

/** Bundles one named asset as a classic script: sandboxed and `file://` pages cannot load modules. */
export function bundleAsset(input: string, asset: string, options: BuildOptions = {}) {
  return build({
    input,
    platform: "browser",
    ...options,
    output: { file: `dist/assets/${asset}`, format: "iife", minify: true, ...options.output },
  });
}

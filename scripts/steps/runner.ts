import { build } from "rolldown";
import { plugins } from "../slim-runner";
import { bundleAsset, type Step } from "../step";

// Both runners use the browser builds of their packages, so that programs meet the same code in each.
export default {
  name: "runner",
  inputs: [
    "src/{trace,rules,sim,runtime,sandbox}/**",
    "!src/runtime/libraries",
    "scripts/slim-runner.ts",
  ],
  run: () =>
    Promise.all([
      bundleAsset("src/sandbox/browser/worker.ts", "runner.js", {
        plugins,
        output: { keepNames: true },
      }),
      build({
        input: "src/sandbox/runner.ts",
        platform: "browser",
        plugins,
        output: { file: "dist/node/runner.js", format: "cjs", minify: true, keepNames: true },
      }),
      build({
        input: "src/sandbox/node/worker.ts",
        platform: "node",
        output: { file: "dist/node/worker.cjs", format: "cjs" },
      }),
    ]),
} satisfies Step;

import { build } from "rolldown";
import { bundleAsset, type Step } from "../step";

// Both runners use the browser builds of their packages, so that programs meet the same code in each.
export default {
  name: "runner",
  inputs: ["src/{trace,rules,sim,runtime,sandbox}/**", "!src/runtime/libraries"],
  run: () =>
    Promise.all([
      bundleAsset("src/sandbox/browser/worker.ts", "runner.js", { output: { keepNames: true } }),
      build({
        input: "src/sandbox/runner.ts",
        platform: "browser",
        output: { file: "dist/node/runner.js", format: "cjs", minify: true, keepNames: true },
      }),
      build({
        input: "src/sandbox/node/worker.ts",
        platform: "node",
        output: { file: "dist/node/worker.cjs", format: "cjs" },
      }),
    ]),
} satisfies Step;

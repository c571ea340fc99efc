import { build } from "rolldown";
import { bundleAsset, type Step } from "../step";

// Both use the browser builds of their packages, so that programs meet the same code in each.
export default {
  name: "runner",
  inputs: ["src/{trace,rules,sim,runtime,sandbox}/**", "!src/runtime/libraries"],
  run: () =>
    Promise.all([
      bundleAsset("src/sandbox/browser/worker.ts", "runner.js", { output: { keepNames: true } }),
      build({
        input: "src/sandbox/node/worker.ts",
        platform: "browser",
        external: ["node:vm", "node:worker_threads"],
        output: { file: "dist/node/runner.cjs", format: "cjs", minify: true, keepNames: true },
      }),
    ]),
} satisfies Step;

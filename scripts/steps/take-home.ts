import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { type Kit, KIT_ASSET, RUNNER_ENTRY, RUNNER_FOLDER } from "../../src/course/home-project";
import { bundleAsset, type Step } from "../step";

const PACKAGES = ["@anthropic-ai/sdk", "openai", "zod", "tsx", "typescript", "@types/node"];
/** Only checks load it, and they stay behind. */
const LEFT_OUT = "fast-check.js";

const versionOf = (name: string): string =>
  JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8")).version;

// Steps run in the order of their names, so the runner and the libraries are there by now.
export default {
  name: "take-home",
  inputs: ["src", "!src/player", "dist/node", "dist/assets/lib"],
  async run() {
    await bundleAsset("src/cli/home/start.ts", "home/start.js", {
      platform: "node",
      output: { format: "esm", codeSplitting: false },
    });
    copyFileSync("dist/node/worker.cjs", "dist/assets/home/worker.js");
    copyFileSync("dist/node/runner.js", "dist/assets/home/runner.js");
    // The sandbox finds its parts through `#dist`, so the runner's folder is laid out like `dist`.
    const scope = { type: "module", imports: { "#dist/*": "./*" } };
    writeFileSync("dist/assets/home/scope.json", JSON.stringify(scope));

    const libraries = readdirSync("dist/assets/lib").filter((name) => name !== LEFT_OUT);
    const kit: Kit = {
      files: {
        [RUNNER_ENTRY]: "home/start.js",
        [`${RUNNER_FOLDER}/package.json`]: "home/scope.json",
        [`${RUNNER_FOLDER}/licenses.txt`]: "licenses.txt",
        [`${RUNNER_FOLDER}/node/worker.cjs`]: "home/worker.js",
        [`${RUNNER_FOLDER}/node/runner.js`]: "home/runner.js",
        ...Object.fromEntries(
          libraries.map((name) => [`${RUNNER_FOLDER}/assets/lib/${name}`, `lib/${name}`]),
        ),
      },
      versions: Object.fromEntries(PACKAGES.map((name) => [name, versionOf(name)])),
    };
    writeFileSync(`dist/assets/${KIT_ASSET}`, JSON.stringify(kit));
  },
} satisfies Step;

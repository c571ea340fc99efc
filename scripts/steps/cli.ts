import { chmodSync } from "node:fs";
import { build } from "rolldown";
import type { Step } from "../step";

export default {
  name: "cli",
  inputs: ["src", "!src/player", "package.json"],
  async run() {
    await build({
      input: { main: "src/cli/main.ts", "type-worker": "src/course/prove/type-worker.ts" },
      platform: "node",
      external: ["typescript"],
      output: { dir: "dist/cli", cleanDir: true },
    });
    chmodSync("dist/cli/main.js", 0o755);
  },
} satisfies Step;
